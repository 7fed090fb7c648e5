import { button, element, fill } from "../dom";
import type { Message, Variant } from "./api";
import { Bench } from "./bench";
import { Controls } from "./controls";
import { FixTab } from "./fix";
import { marked } from "./marked";
import { Panel, type Tab } from "./panel";
import { causeTab, curveTab, replayTab } from "./questions";
import { Tabs } from "./tabs";
import { Toolbar } from "./toolbar";

const bench = new Bench();
const results: Tab = { name: "Results", panel: new Panel(), refresh: () => {} }; // it is always kept up to date
const curve = curveTab(bench);
const fix = new FixTab(bench);
const others: Tab[] = [curve, replayTab(bench), causeTab(bench), fix];
const tabs = new Tabs([results, ...others]);
const toolbar = new Toolbar(bench);
const main = element("main", { tabindex: "-1" }, tabs.root);
const controls = new Controls(bench, (key) => {
  curve.choose(key);
  tabs.current = curve;
  tabs.refresh(curve);
  main.scrollIntoView({ block: "start" });
});
// On a phone the results are out of sight of the sliders, so this line stays in view.
const glance = element("p", { class: "glance", "aria-hidden": "true" });
let shown: Variant | undefined;
let othersAreStale = false;

function hear({ parameters, mistakes, measures, campaigns, page, edition }: Message): void {
  if (parameters) {
    bench.learn(parameters);
    controls.show();
  }
  if (mistakes || page) controls.blame(mistakes ?? []);
  if (mistakes) fill(glance, ...marked(mistakes[0]?.message ?? ""));
  if (page)
    fill(glance, element("b", {}, page.verdict[0]?.conclusion), " ", page.verdict[0]?.evidence.join(" "));
  bench.measures = measures ?? bench.measures;
  bench.campaigns = campaigns ?? bench.campaigns;
  if (bench.baseline) bench.baseline.edition ??= edition;
  if (measures) fix.suggest();
  // They need the new parameters and measures.
  if (othersAreStale && (mistakes || page)) {
    othersAreStale = false;
    tabs.refresh(...others);
  }
}

bench.onChange = () => {
  const { rules, baseline } = bench;
  if (rules.name !== shown?.name || rules.text !== shown.text) {
    bench.parameters = [];
    bench.measures = [];
    controls.clear();
    for (const tab of [results, ...others]) tab.panel.clear("Working out the battles…");
    for (const tab of others) tab.forget?.();
  }
  shown = rules;
  othersAreStale = true;
  results.panel.ask("play", { rules, baseline }, hear);
  for (const tab of others) tab.panel.stop();
  controls.show();
  toolbar.show();
};

tabs.select(results);
document.body.append(
  button("Skip to the results", () => main.focus(), { class: "skip" }),
  toolbar.root,
  element("aside", { "aria-label": "Rules" }, glance, controls.root),
  main,
);
