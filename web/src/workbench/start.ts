// Puts the workbench together. Each of the two pages calls this with what is its own.
import { button, element, fill } from "../dom";
import { type Message, type Transport, asMistake } from "./api";
import { Bench, identityOf } from "./bench";
import { CompareTab } from "./compare";
import { Controls } from "./controls";
import { FixTab } from "./fix";
import { type Shared, unpackLink } from "./link";
import { marked } from "./marked";
import { Panel, type Tab } from "./panel";
import { causeTab, curveTab, replayTab } from "./questions";
import { share } from "./share";
import { SweepTab } from "./sweep/tab";
import { Tabs } from "./tabs";
import { Toolbar } from "./toolbar";

export interface Host {
  transport: Transport;
  copyHolding?: (link: string) => string; // a copy of the page, in HTML
  heldLink?: string; // if this is such a copy
  footer?: HTMLElement;
}

export function start(host: Host): void {
  const bench = new Bench(host.transport);
  const results: Tab = { name: "Results", panel: new Panel(host.transport), refresh: () => {} }; // it is always kept up to date
  const curve = curveTab(bench);
  const fix = new FixTab(bench);
  const followers: Tab[] = [curve, replayTab(bench), causeTab(bench), fix]; // of the present rules
  const compare = new CompareTab(bench);
  const sweep = new SweepTab(bench);
  const all: Tab[] = [results, ...followers, compare, sweep];
  const tabs = new Tabs(all);
  const toolbar = new Toolbar(bench, () => share(bench, tabs.current ?? results, host.copyHolding));
  const main = element("main", { tabindex: "-1" }, tabs.root);
  const controls = new Controls(bench, (key) => {
    curve.choose(key);
    tabs.current = curve;
    tabs.refresh(curve);
    main.scrollIntoView({ block: "start" });
  });
  // On a phone the results are out of sight of the sliders, so this line stays in view.
  const glance = element("p", { class: "glance", "aria-hidden": "true" });
  let shown = "";
  let followersAreStale = false;
  let linked: Shared | undefined; // whose tab waits for its rules

  function hear({ parameters, usual_sweep, mistakes, measures, campaigns, page, edition }: Message): void {
    if (parameters) {
      const lost = bench.learn(parameters);
      if (linked && lost.length > 0)
        toolbar.warn(`The link sets ${lost.join(", ")}, which these rules do not have.`);
      controls.show();
    }
    if (usual_sweep) sweep.form.suit(usual_sweep);
    if (mistakes || page) controls.blame(mistakes ?? []);
    if (mistakes) fill(glance, ...marked(mistakes[0]?.message ?? ""));
    if (page)
      fill(glance, element("b", {}, page.verdict[0]?.conclusion), " ", page.verdict[0]?.evidence.join(" "));
    bench.measures = measures ?? bench.measures;
    bench.campaigns = campaigns ?? bench.campaigns;
    if (bench.baseline) bench.baseline.edition ??= edition;
    if (measures) fix.suggest();
    // They need the new parameters and measures.
    if (followersAreStale && (mistakes || page)) {
      followersAreStale = false;
      const tab = all.find(({ name }) => name === linked?.tab);
      if (linked) tab?.restore?.(linked.inputs, linked.variants);
      tabs.current = tab ?? tabs.current;
      linked = undefined;
      tabs.refresh(...followers);
    }
  }

  bench.onChange = () => {
    const { rules, baseline } = bench;
    const isFirst = shown === "";
    if (identityOf(rules) !== shown) {
      bench.parameters = [];
      bench.measures = [];
      controls.clear();
      for (const tab of [results, ...followers]) tab.panel.clear("Working out the battles…");
      for (const tab of followers) tab.forget?.();
    }
    shown = identityOf(rules);
    followersAreStale = true;
    // The address must not seem to hold rules that it does not. Back returns to them.
    if (location.hash && !linked && !isFirst) history.pushState(null, "", location.href.replace(/#.*/, ""));
    for (const tab of followers) tab.panel.stop();
    results.panel.ask("play", { rules, baseline }, hear);
    controls.show();
    toolbar.show();
    compare.list();
  };
  // Results plays on behind the other tabs, so their Stop is its Stop too.
  for (const { panel } of [...followers, compare]) panel.onStop = () => results.panel.halt();
  bench.onCsvStyle = () => tabs.refresh(compare, sweep);

  async function follow(link: string): Promise<[]> {
    try {
      linked = await unpackLink(link);
      if (!linked) return [];
      tabs.select(results); // where it can be stopped
      bench.adopt(linked.rules, linked.baseline);
      return [];
    } finally {
      if (shown === "") bench.open({ name: bench.offered[0]?.name ?? "", settings: {} });
    }
  }

  tabs.select(results);
  results.panel.clear("Starting…");
  document.body.append(
    button("Skip to the results", () => main.focus(), { class: "skip" }),
    toolbar.root,
    element("aside", { "aria-label": "Rules" }, glance, controls.root, host.footer),
    main,
  );
  bench.request("offered", {}).then(
    ({ offered = [] }) => {
      bench.offered = offered;
      toolbar.tell(follow(location.hash.slice(1) || (host.heldLink ?? "")));
      addEventListener("hashchange", () => toolbar.tell(follow(location.hash.slice(1))));
    },
    (error) => results.panel.show(asMistake(error)),
  );
}
