import { button, element, fill, option } from "../dom";
import { type Variant, asMistake } from "./api";
import type { Bench } from "./bench";
import { Panel, type Tab } from "./panel";
import { ruleOptions } from "./rule-list";
import { draftOf, isOnOffer, labelFor, ownLabel, rulesOf, unusedLabel } from "./work";

// Variants that the user has gathered. Each is a copy, so the sliders are free to make the next.
export class CompareTab implements Tab {
  readonly name = "Compare";
  readonly panel: Panel;
  private readonly rows = element("div");
  private readonly add = button(
    "Add the present rules",
    () => this.take({ ...this.bench.rules, label: ownLabel(this.bench.draft) }),
    {
      class: "primary",
    },
  );
  private readonly other = element("select", { "aria-label": "Add other rules" });
  private listed: Variant[] = [];
  private adding = Promise.resolve();

  constructor(
    private readonly bench: Bench,
    onStale: () => void,
  ) {
    const legend = element("legend", {}, "The variants");
    this.panel = new Panel(
      bench.transport,
      element("fieldset", {}, legend, this.rows, element("div", { class: "row" }, this.add, this.other)),
    );
    this.other.addEventListener("change", () => {
      const draft = draftOf(bench.work, this.other.value);
      const rules = { ...rulesOf(bench.work, draft), label: ownLabel(draft) };
      // They are taken as they are written. A link to a built-in is written as its changes.
      this.take(isOnOffer(draft) || rules.files ? { ...rules, settings: {} } : rules);
      this.other.value = "";
    });
    bench.listen(() => {
      fill(this.other, option("", "Add other rules…"), ...ruleOptions(bench));
      if (bench.work.variants === this.listed) return;
      this.list();
      this.panel.wait();
      onStale();
    });
  }

  refresh(): void {
    const { variants } = this.bench.work;
    if (variants.length === 0)
      return this.panel.clear("Add two or more variants. The others are measured against the first.");
    if (variants.length === 1)
      return this.panel.clear("Now change some rules and add them again, or add other rules.");
    this.panel.ask("compare", { variants, decimal_commas: this.bench.decimalCommas });
  }

  // In the order that they were asked for.
  private take(rules: Variant): void {
    this.adding = this.adding
      .then(() => this.bench.pack(rules))
      .then(
        (copy) => {
          const { variants } = this.bench.work;
          const used = variants.map(({ label }) => label);
          this.change([...variants, { ...copy, label: unusedLabel(used, labelFor(copy)) }]);
        },
        (error) => this.panel.show(asMistake(error)),
      );
  }

  private change(variants: Variant[]): void {
    this.bench.change("the change to the comparison", { ...this.bench.work, variants });
  }

  // Rows stay where they can, and so does the focus.
  private list(): void {
    const hadFocus = this.rows.contains(document.activeElement);
    this.listed = this.bench.work.variants;
    while (this.rows.children.length > this.listed.length) this.rows.lastChild?.remove();
    while (this.rows.children.length < this.listed.length)
      this.rows.append(this.rowFor(this.rows.children.length));
    this.rows
      .querySelectorAll("input")
      .forEach((name, place) => (name.value = this.listed[place]?.label ?? ""));
    if (hadFocus && !this.rows.contains(document.activeElement)) this.add.focus();
  }

  private rowFor(place: number): HTMLElement {
    const others = (): Variant[] => this.listed.filter((_, other) => other !== place);
    const name = element("input", { type: "text", "aria-label": `Name of variant ${place + 1}` });
    name.addEventListener("change", () =>
      this.change(this.listed.map((one, other) => (other === place ? { ...one, label: name.value } : one))),
    );
    return element(
      "div",
      { class: "row item variant" },
      name,
      button("Remove", () => this.change(others()), { "aria-label": `Remove variant ${place + 1}` }),
      place === 0
        ? element("span", { class: "tag" }, "baseline")
        : button("Put first", () => this.change([...this.listed.slice(place, place + 1), ...others()]), {
            "aria-label": `Put first variant ${place + 1}`,
          }),
    );
  }
}
