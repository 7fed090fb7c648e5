import type { Files, Measure, Message, Offer, Parameter, Transport, Variant } from "./api";

function isOriginal({ kind, original }: Parameter, typed?: string): boolean {
  const isNumber = (kind === "whole" || kind === "real") && Boolean(typed?.trim());
  return typed === original || (isNumber && Number(typed) === Number(original));
}

export interface Choice {
  id: string;
  label: string;
  title: string;
  rules: Variant;
}

// A long path would hide the file's name.
function shortened(name: string): string {
  return /\.(toml|lua)$/i.test(name) && name.length > 20 ? name.replace(/^.*\//, "…/") : name;
}

// It stays the same as the rules' settings and other files change.
export function identityOf({ name, files }: Variant): string {
  return JSON.stringify([name, files?.[name]]);
}

// What is on the workbench.
export class Bench {
  rules: Variant = { name: "", settings: {} };
  baseline?: Variant;
  parameters: Parameter[] = [];
  measures: Measure[] = [];
  campaigns = 0; // behind the results that are shown
  decimalCommas = false;
  offered: Offer[] = [];
  files: Files = {}; // all that were opened
  opened: string[] = []; // those of them that are rules
  private linked?: Variant;
  onChange = (): void => {};
  onCsvStyle = (): void => {};
  private readonly setAside = new Map<string, Variant["settings"]>();

  constructor(readonly transport: Transport) {}

  // All the messages of its answer, as one. It fails if any has a mistake, or it is stopped.
  async request(route: string, request: object, signal = new AbortController().signal): Promise<Message> {
    const whole: Message = {};
    await this.transport(route, request, signal, (message) => Object.assign(whole, message));
    signal.throwIfAborted();
    if (whole.mistakes) throw new Error(whole.mistakes.map(({ message }) => message).join("\n"));
    return whole;
  }

  // A copy that stays as it is, whatever becomes of its files.
  async pack(rules: Variant): Promise<Variant> {
    return (await this.request("pack", { rules })).rules ?? rules;
  }

  // Those of a link, those that were opened, and those on offer. A link's files stay apart from the user's own.
  choices(): Choice[] {
    const { linked, files } = this;
    const choice = (id: string, label: string, name: string, files?: Files, title = label): Choice => ({
      id,
      label,
      title,
      rules: { name, files, settings: {} },
    });
    return [
      ...(linked ? [choice("\nlinked", `${linked.name}, from the link`, linked.name, linked.files)] : []),
      ...this.opened.map((name) => choice(`\nopened ${name}`, name, name, files)),
      ...this.offered.map(({ name, description }) =>
        choice(name, shortened(name), name, undefined, description || name),
      ),
    ];
  }

  // Rules that were open before have their changes still.
  open(rules: Variant): void {
    this.setAside.set(identityOf(this.rules), this.rules.settings);
    this.rules = { ...rules, settings: this.setAside.get(identityOf(rules)) ?? rules.settings };
    this.onChange();
  }

  // The changes that go on to a new edition of the file: all but an edited script, which would hide it.
  lastingSettings(): Variant["settings"] {
    const code = this.parameters.find(({ role }) => role === "script_code");
    return Object.fromEntries(Object.entries(this.rules.settings).filter(([key]) => key !== code?.key));
  }

  // Those of a link.
  adopt(rules: Variant, baseline?: Variant): void {
    this.setAside.set(identityOf(this.rules), this.rules.settings);
    if (rules.files) this.linked = rules;
    this.rules = rules;
    this.pin(baseline);
  }

  useDecimalCommas(wanted: boolean): void {
    this.decimalCommas = wanted;
    this.onCsvStyle();
  }

  // A value that is the original again is no setting.
  set(values: Record<string, string>): void {
    const settings = { ...this.rules.settings, ...values };
    for (const parameter of this.parameters)
      if (isOriginal(parameter, settings[parameter.key])) delete settings[parameter.key];
    this.replace(settings);
  }

  // An edited script may have lost a parameter, whose setting then goes too. It gives their keys.
  learn(parameters: Parameter[]): string[] {
    this.parameters = parameters;
    const all = Object.entries(this.rules.settings);
    const kept = all.filter(([key]) => parameters.some((parameter) => parameter.key === key));
    if (kept.length < all.length) this.replace(Object.fromEntries(kept));
    return all.filter((setting) => !kept.includes(setting)).map(([key]) => key);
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
