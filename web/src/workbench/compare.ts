import { button, element, fill, option } from "../dom";
import { type Variant, asMistake } from "./api";
import type { Bench } from "./bench";
import { Panel, type Tab } from "./panel";

import { onChoosing, ruleOptions } from "./rule-list";

function labelFor({ name, settings }: Variant): string {
  const changes = Object.entries(settings).map(([key, value]) => `${key} = ${value}`);
  const listed = changes.join(", ");
  const stem = name.replace(/\.(toml|lua|txt)$/i, "");
  if (changes.length === 0) return stem;
  return `${stem} (${listed.length <= 60 ? listed : `${changes.length} changed`})`;
}

// Variants that the user has gathered. Each is a copy, so the sliders are free to make the next.
export class CompareTab implements Tab {
  readonly name = "Compare";
  readonly panel: Panel;
  private readonly rows = element("div");
  private readonly add = button("Add the present rules", () => this.take(this.bench.rules), {
    class: "primary",
  });
  private readonly other = element("select", { "aria-label": "Add other rules" });
  private gathered: Variant[] = [];
  private adding = Promise.resolve();

  constructor(private readonly bench: Bench) {
    const legend = element("legend", {}, "The variants");
    this.panel = new Panel(
      bench.transport,
      element("fieldset", {}, legend, this.rows, element("div", { class: "row" }, this.add, this.other)),
    );
    onChoosing(bench, this.other, (rules) => {
      this.take(rules);
      this.other.value = "";
    });
  }

  list(): void {
    fill(this.other, option("", "Add other rules…"), ...ruleOptions(this.bench));
  }

  refresh(): void {
    const variants = this.gathered;
    if (variants.length === 0)
      return this.panel.clear("Add two or more variants. The others are measured against the first.");
    if (variants.length === 1)
      return this.panel.clear("Now change some rules and add them again, or add other rules.");
    this.panel.ask("compare", { variants, decimal_commas: this.bench.decimalCommas });
  }

  variants(): Variant[] {
    return this.gathered;
  }

  restore(_inputs: unknown, variants: Variant[]): void {
    this.change(variants);
  }

  // In the order that they were asked for.
  private take(rules: Variant): void {
    this.adding = this.adding
      .then(() => this.bench.pack(rules))
      .then(
        (copy) => this.change([...this.gathered, { ...copy, label: this.unusedLabel(labelFor(copy)) }]),
        (error) => this.panel.show(asMistake(error)),
      );
  }

  private unusedLabel(wanted: string, copy = 1): string {
    const label = copy === 1 ? wanted : `${wanted} (${copy})`;
    return this.gathered.some((one) => one.label === label) ? this.unusedLabel(wanted, copy + 1) : label;
  }

  private change(variants: Variant[]): void {
    const hadFocus = this.rows.contains(document.activeElement);
    this.gathered = variants;
    fill(this.rows, ...variants.map((variant, place) => this.rowFor(variant, place)));
    if (hadFocus) this.add.focus();
    this.refresh();
  }

  private rowFor(variant: Variant, place: number): HTMLElement {
    const others = this.gathered.filter((one) => one !== variant);
    const name = element("input", {
      type: "text",
      value: variant.label ?? "",
      "aria-label": `Name of variant ${place + 1}`,
    });
    name.addEventListener("change", () => {
      variant.label = name.value;
      this.refresh();
    });
    return element(
      "div",
      { class: "row item variant" },
      name,
      button("Remove", () => this.change(others), { "aria-label": `Remove variant ${place + 1}` }),
      place === 0
        ? element("span", { class: "tag" }, "baseline")
        : button("Put first", () => this.change([variant, ...others]), {
            "aria-label": `Put first variant ${place + 1}`,
          }),
    );
  }
}
