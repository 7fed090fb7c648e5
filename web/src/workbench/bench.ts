import type { Measure, Parameter, Variant } from "./api";

function isOriginal({ kind, original }: Parameter, typed?: string): boolean {
  const isNumber = (kind === "whole" || kind === "real") && Boolean(typed?.trim());
  return typed === original || (isNumber && Number(typed) === Number(original));
}

// What is on the workbench.
export class Bench {
  rules: Variant = { name: "", settings: {} };
  baseline?: Variant;
  parameters: Parameter[] = [];
  measures: Measure[] = [];
  campaigns = 0; // behind the results that are shown
  onChange = (): void => {};
  private readonly setAside = new Map<string, Variant["settings"]>();

  // Rules that were open before have their changes still.
  open(name: string, text?: string): void {
    this.setAside.set(JSON.stringify([this.rules.name, this.rules.text]), this.rules.settings);
    this.rules = { name, text, settings: this.setAside.get(JSON.stringify([name, text])) ?? {} };
    this.onChange();
  }

  // A value that is the original again is no setting.
  set(values: Record<string, string>): void {
    const settings = { ...this.rules.settings, ...values };
    for (const parameter of this.parameters)
      if (isOriginal(parameter, settings[parameter.key])) delete settings[parameter.key];
    this.replace(settings);
  }

  // An edited script may have lost a parameter, whose setting then goes too.
  learn(parameters: Parameter[]): void {
    this.parameters = parameters;
    const all = Object.entries(this.rules.settings);
    const kept = all.filter(([key]) => parameters.some((parameter) => parameter.key === key));
    if (kept.length < all.length) this.replace(Object.fromEntries(kept));
  }

  replace(settings: Variant["settings"]): void {
    this.rules = { ...this.rules, settings };
    this.onChange();
  }

  pin(baseline?: Variant): void {
    this.baseline = baseline && { ...baseline };
    this.onChange();
  }
}
