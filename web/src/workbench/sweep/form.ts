import { button, element, fill, labelled } from "../../dom";
import type { Message, Parameter } from "../api";
import type { Bench } from "../bench";
import { keyOptions, offer, preset, withChoiceOf } from "../options";
import type { Study } from "./journal";

function canVary({ varies, kind, role }: Parameter): boolean {
  return role !== "sample_size" && (varies || kind === "whole" || kind === "real" || kind === "dice");
}

function usualSpan({ kind, choices, span, value }: Parameter): string {
  if (span) return `${span[0]}..${span[1]}${span[2] === 1 ? "" : `:${span[2]}`}`;
  return kind === "flag" ? "false, true" : choices.join(", ") || value;
}

class AxisRow {
  readonly key = element("select");
  readonly span = element("input", { type: "text", spellcheck: "false", required: "" });
  private readonly meaning = element("p", { class: "doc" });
  readonly root: HTMLElement;

  constructor(
    private readonly bench: Bench,
    text: string,
    onRemove: () => void,
  ) {
    const [key, ...span] = text.split("=");
    preset(this.key, key);
    this.span.value = span.join("=");
    this.root = element(
      "div",
      { class: "row item" },
      labelled("Rule", this.key),
      labelled("Values", this.span),
      button("Remove", onRemove),
      this.meaning,
    );
    this.key.addEventListener("change", () => {
      this.span.value = "";
      this.list();
    });
    this.list();
  }

  list(): void {
    const chosen = this.key.value;
    const options = keyOptions(this.bench, (parameter) => canVary(parameter) || parameter.key === chosen);
    offer(this.key, withChoiceOf(this.key, options));
    const parameter = this.bench.parameters.find(({ key }) => key === this.key.value);
    if (parameter && (this.key.value !== chosen || this.span.value === ""))
      this.span.value = usualSpan(parameter);
    fill(this.meaning, parameter?.doc.replaceAll("`", ""), parameter?.inactive && ` ${parameter.inactive}.`);
  }
}

// What to sweep, of the present rules.
export class SweepForm {
  private readonly rows = new Set<AxisRow>();
  private readonly axes = element("div");
  private readonly add = button("Add a rule", () => this.addRow(this.unusedKey()));
  private readonly sample = element("input", {
    type: "number",
    min: "1",
    class: "amount",
    placeholder: "every combination",
  });
  private readonly campaigns = element("input", {
    type: "number",
    min: "1",
    class: "amount",
  });
  private usual = ""; // the study that the rules themselves have
  private owner = "";
  readonly root: HTMLFormElement;

  constructor(private readonly bench: Bench) {
    const hint = element(
      "p",
      { class: "doc" },
      "Values are a list, as 1, 2, 4; a range, as 0..4; or a range in steps, as 0..1:0.25.",
    );
    this.root = element(
      "form",
      {},
      element("fieldset", {}, element("legend", {}, "What to vary"), this.axes, this.add, hint),
      element(
        "div",
        { class: "row" },
        labelled("Points to sample", this.sample),
        labelled("Campaigns at each", this.campaigns),

        element("button", { class: "primary" }, "Start the sweep"),
      ),
    );
  }

  study(): Study {
    const vary = [...this.rows].map(({ key, span }) => `${key.value}=${span.value}`);
    return {
      rules: this.bench.rules,
      vary,
      sample: Number(this.sample.value),
      campaigns: Number(this.campaigns.value),
    };
  }

  inputs(): Record<string, string> {
    return {
      vary: this.study().vary.join("\n"),
      sample: this.sample.value,
      campaigns: this.campaigns.value,
      study: this.usual,
    };
  }

  // A form that was filled in for another study than the rules now have gives way to theirs.
  restore({ vary = "", sample = "", campaigns = "", study = this.usual }: Record<string, string>): void {
    if (study !== this.usual) return;
    this.rows.clear();
    fill(this.axes);
    for (const text of vary.split("\n", 100).filter(Boolean)) this.addRow(text);
    while (vary === "" && this.rows.size < 2 && this.unusedKey() !== "") this.addRow(this.unusedKey());
    this.sample.value = sample;
    this.campaigns.value = campaigns;
  }

  // Other rules, or a new study in them, begin with that study, or else with their two main numbers.
  suit({ vary, sample, campaigns }: NonNullable<Message["usual_sweep"]>): void {
    this.campaigns.placeholder = campaigns > 0 ? campaigns.toLocaleString("en") : "to the study's precision";
    const [owner, usual] = [this.bench.draft.id, JSON.stringify([vary, sample])];
    if (owner === this.owner && usual === this.usual) return this.rows.forEach((row) => row.list());
    [this.owner, this.usual] = [owner, usual];
    this.restore({ vary: vary.join("\n"), sample: sample > 0 ? String(sample) : "" });
  }

  private unusedKey(): string {
    const used = [...this.rows].map(({ key }) => key.value);
    return (
      keyOptions(
        this.bench,
        ({ key, slider, inactive }) => slider !== undefined && !inactive && !used.includes(key),
      )[0]?.value ?? ""
    );
  }

  private addRow(text: string): void {
    const row = new AxisRow(this.bench, text, () => {
      this.rows.delete(row);
      row.root.remove();
      this.add.focus();
    });
    this.rows.add(row);
    this.axes.append(row.root);
  }
}
