// One goal of a fix.
import { button, element, fill, labelled, option } from "../dom";
import type { Bench } from "./bench";
import { measureOptions, offer, preset, withChoiceOf } from "./options";

export class GoalRow {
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
    // With no target it is not yet a goal, and may follow the rules.
    const kept = (select: HTMLSelectElement, options: HTMLOptionElement[]): void =>
      offer(select, this.target.value === "" ? options : withChoiceOf(select, options));
    kept(this.measure, measureOptions(this.bench));
    kept(this.less, [option("", "nothing"), ...measureOptions(this.bench)]);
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
