// Puts the workbench together. Each of the two pages calls this with what is its own.
import { button, element, fill } from "../dom";
import { Answers } from "./answers";
import { type Message, type Transport, asMistake } from "./api";
import { Bench } from "./bench";
import { CompareTab } from "./compare";
import { Controls } from "./controls";
import { EditPane } from "./edit/pane";
import { FixTab } from "./fix";
import { ForecastTab } from "./forecast";
import { marked } from "./marked";
import { openFiles } from "./opening";
import { causeTab, curveTab, replayTab } from "./questions";
import { Results } from "./results";
import { share } from "./share";
import { SweepTab } from "./sweep/tab";
import { TabRow } from "./tabs";
import { Toolbar } from "./toolbar";
import { TricksTab } from "./tricks";
import { Visitor } from "./visitor";
import { Welcome } from "./welcome";
import { labelFor } from "./work";

interface Host {
  transport: Transport;
  copyHolding?: (link: string) => string; // a copy of the page, in HTML
  heldLink?: string; // if this is such a copy
  footer?: HTMLElement;
}

export function start(host: Host): void {
  const bench = new Bench(host.transport);
  const curve = curveTab(bench);
  const fix = new FixTab(bench);
  const forecast = new ForecastTab(bench, (file) =>
    toolbar.tell(openFiles(bench, [file]).then((news) => (answers.row.select(results.name), news))),
  );
  // Of the present rules.
  const followers = [curve, replayTab(bench), causeTab(bench), fix, new TricksTab(bench), forecast];
  const compare = new CompareTab(bench, () => answers.refresh(compare));
  const sweep = new SweepTab(bench);
  const results = new Results(bench, {
    onOtherRules: () => {
      answers.setAside();
      controls.clear();
      edit.blame([]);
      fill(glance);
      for (const { panel } of followers) panel.clear("Working out the battles…");
    },
    onStale: () => answers.hold(...followers),
    onMessage: hear,
    onAnswered: () => answers.refresh(...followers),
  });
  const answers = new Answers([results, ...followers, compare, sweep]);
  const title = element("h2", { class: "printed" });
  const main = element("main", { tabindex: "-1" }, title, answers.row.root);
  const controls = new Controls(bench, (key) => {
    curve.choose(key);
    answers.row.select(curve.name);
    answers.refresh(curve);
    main.scrollIntoView({ block: "start" });
  });
  const edit = new EditPane(bench);
  const sides = [
    { name: "Controls", root: controls.root },
    { name: "Edit", root: edit.root },
  ];
  const side = new TabRow("Ways to change the rules", sides, () => edit.show());
  // On a phone the results are out of sight of the sliders, so this line stays in view.
  const glance = element("p", { class: "glance", "aria-hidden": "true" });
  const toolbar = new Toolbar(bench, {
    share: () => share(bench, answers.current ?? results, host.copyHolding),
    onOpened: () => welcome.close(),
    onHome: () => void visitor.showWelcome(),
  });
  const welcome = new Welcome(bench, {
    onExample: (id) => {
      bench.choose(id);
      side.select("Controls");
    },
    onOwn: (name) => toolbar.tell(edit.begin(name).then(() => (side.select("Edit"), []))),
    onOpen: () => toolbar.pickFiles(),
  });
  const visitor = new Visitor(bench, { answers, side, toolbar, welcome });

  function hear(message: Message): void {
    const { parameters, usual_sweep, mistakes, places, page } = message;
    if (usual_sweep) sweep.form.suit(usual_sweep);
    if (parameters ?? mistakes) answers.take(bench.draft.id);
    if (parameters) {
      controls.show();
      edit.show();
      sweep.mark();
      visitor.checkLink();
    }
    if (mistakes ?? page) {
      controls.blame(mistakes ?? []);
      edit.blame(places ?? []);
    }
    // Rules that do not load have no controls to mend them by.
    if (mistakes && bench.parameters.length === 0 && bench.isOwn()) side.select("Edit");
    if (mistakes) fill(glance, ...marked(mistakes[0]?.message ?? ""));
    if (!page) return;
    fill(glance, element("b", {}, page.verdict[0]?.conclusion), " ", page.verdict[0]?.evidence[0]);
    fix.suggest();
    welcome.tease(page);
  }

  bench.listen(() => {
    fill(title, labelFor(bench.draft));
    controls.show();
    edit.show();
  });
  // Results plays on behind the other tabs, so their Stop is its Stop too.
  for (const { panel } of [...followers, compare]) panel.onStop = () => results.panel.halt();
  bench.onCsvStyle = () => answers.refresh(compare, sweep);

  answers.row.select(results.name);
  side.select("Controls");
  results.panel.clear("Starting…");
  document.body.append(
    button("Skip to the results", () => main.focus(), { class: "skip" }),
    toolbar.root,
    welcome.root,
    element("aside", { "aria-label": "Rules" }, side.root, host.footer, glance),
    main,
  );
  visitor.arrive(host.heldLink ?? "").catch((error) => {
    welcome.close();
    results.panel.show(asMistake(error));
  });
}
