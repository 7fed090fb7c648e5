import { button, element, fill, labelled, option } from "../dom";
import type { Bench } from "./bench";
import { Panel, type Tab } from "./panel";
import { measureOptions, offer, preset } from "./questions";

class GoalRow {
  private readonly measure = element("select");
  private readonly less = element("select");
  private readonly sign = element("select", {}, option("<=", "at most"), option(">=", "at least"));
  private readonly target = element("input", { type: "text", size: "6", required: "" });
  private readonly meaning = element("p", { class: "doc" });
  readonly root: HTMLElement;

  constructor(
    private readonly bench: Bench,
    onRemove: () => void,
  ) {
    this.root = element(
      "div",
      { class: "row goal" },
      labelled("Measure", this.measure),
      labelled("Minus", this.less),
      labelled("Must be", this.sign),
      labelled("Target", this.target),
      button("Remove", onRemove),
      this.meaning,
    );
    this.list();
    for (const select of [this.measure, this.less]) select.addEventListener("change", () => this.suggest());
  }

  list(): void {
    offer(this.measure, measureOptions(this.bench));
    offer(this.less, [option("", "nothing"), ...measureOptions(this.bench)]);
    this.suggest();
  }

  inputs(): string {
    return [this.measure, this.less, this.sign, this.target].map(({ value }) => value).join("\t");
  }

  restore(inputs: string): void {
    const [measure, less, sign, target] = inputs.split("\t");
    preset(this.measure, measure);
    preset(this.less, less);
    preset(this.target, target);
    this.sign.value = sign === ">=" ? sign : "<=";
  }

  text(): string {
    return `${this.measure.value}${this.less.value && "-"}${this.less.value}${this.sign.value}${this.target.value}`;
  }

  // The present figure, as a hint of the units.
  suggest(): void {
    const [first, second] = [this.measure, this.less].map(({ value }) =>
      this.bench.measures.find(({ key }) => key === value),
    );
    const now = (first?.value ?? 0) - (second?.value ?? 0);
    this.target.placeholder = `now ${first?.rate ? `${(100 * now).toFixed(1)}%` : now.toPrecision(3)}`;
    fill(this.meaning, first?.sentence, second && ` Minus: ${second.sentence}`);
  }
}

export class FixTab implements Tab {
  readonly name = "Fix";
  readonly panel: Panel;
  private readonly goalList = element("div");
  private readonly keyList = element("div", { class: "keys" });
  private readonly add = button("Add a goal", () => this.addGoal());
  private readonly find = element("button", { class: "primary" }, "Find the smallest fix");
  private readonly apply = button("Make this change", () => this.makeChange(), {
    class: "primary",
    hidden: "",
  });
  private readonly goals = new Set<GoalRow>();
  private readonly ticked = new Map<string, boolean>();
  private edit?: Record<string, string>;
  private news = "";

  constructor(private readonly bench: Bench) {
    const form = element(
      "form",
      {},
      element("fieldset", {}, element("legend", {}, "What you want"), this.goalList, this.add),
      element("fieldset", {}, element("legend", {}, "What may change, up to three at once"), this.keyList),
      element(
        "div",
        { class: "row" },
        this.find,

        this.apply,
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.search();
    });
    this.panel = new Panel(bench.transport, form);
  }

  refresh(): void {
    if (this.goals.size === 0) this.addGoal();
    for (const goal of this.goals) goal.list();
    const rules = this.bench.parameters.filter(
      ({ varies, inactive, assumed, key }) =>
        varies && !inactive && !assumed && !/^(measure\.|player\.|carry_over$)/.test(key),
    );
    rules.sort((one, other) => Number(other.main && other.rule) - Number(one.main && one.rule));
    const boxes = rules.map(({ key, main, rule, doc }) => {
      const box = element("input", { type: "checkbox", value: key });
      box.checked = this.ticked.get(key) ?? (main && rule);
      box.addEventListener("change", () => this.ticked.set(key, box.checked));
      return element("label", { title: doc }, box, key);
    });
    fill(this.keyList, ...boxes);
    this.apply.hidden = true;
    this.panel.clear(this.news);
    this.news = "";
  }

  suggest(): void {
    for (const goal of this.goals) goal.suggest();
  }

  inputs(): Record<string, string> {
    return {
      goals: [...this.goals].map((goal) => goal.inputs()).join("\n"),
      vary: this.tickedKeys().join("\n"),
    };
  }

  restore({ goals = "", vary = "" }: Record<string, string>): void {
    this.goals.clear();
    fill(this.goalList);
    for (const inputs of goals.split("\n", 10)) this.addGoal().restore(inputs);
    const keys = vary.split("\n");
    for (const { key } of vary === "" ? [] : this.bench.parameters) this.ticked.set(key, keys.includes(key));
  }

  private tickedKeys(): string[] {
    return [...this.keyList.querySelectorAll<HTMLInputElement>(":checked")].map(({ value }) => value);
  }

  private makeChange(): void {
    this.news = "The change is made. Results has the new figures.";
    this.find.focus();
    this.bench.set(this.edit ?? {});
  }

  private addGoal(): GoalRow {
    const goal = new GoalRow(this.bench, () => {
      this.goals.delete(goal);
      goal.root.remove();
      this.add.focus();
    });
    this.goals.add(goal);
    this.goalList.append(goal.root);
    return goal;
  }

  private search(): void {
    const vary = this.tickedKeys();
    this.apply.hidden = true;
    this.panel.clear("Searching…");
    this.panel.ask(
      "tune",
      { rules: this.bench.rules, vary, goals: [...this.goals].map((goal) => goal.text()) },
      ({ page, edit }) => {
        if (!page) return;
        this.edit = edit;
        this.apply.hidden = Object.keys(edit ?? {}).length === 0;
        this.panel.root.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
      },
    );
  }
}
