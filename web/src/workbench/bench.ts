import type { Measure, Parameter, Variant } from "./api";

// What is on the workbench.
export class Bench {
  rules: Variant = { name: "", settings: {} };
  baseline?: Variant;
  parameters: Parameter[] = [];
  measures: Measure[] = [];
  campaigns = 0; // behind the results that are shown
  onChange = (): void => {};

  open(name: string, text?: string): void {
    this.rules = { name, text, settings: {} };
    this.onChange();
  }

  // A value that is the original again is no setting.
  set(values: Record<string, string>): void {
    const settings = { ...this.rules.settings, ...values };
    for (const { key, original } of this.parameters) if (settings[key] === original) delete settings[key];
    this.rules = { ...this.rules, settings };
    this.onChange();
  }

  reset(): void {
    this.open(this.rules.name, this.rules.text);
  }

  pin(baseline?: Variant): void {
    this.baseline = baseline;
    this.onChange();
  }
}
