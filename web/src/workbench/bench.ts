import type { Measure, Message, Offer, Parameter, Settings, Transport, Variant } from "./api";
import { History } from "./history";
import { type Draft, NO_WORK, type Work, draftOf, rulesOf, withSettings, without } from "./work";

// How a change was made. Typing is played once it pauses; it and a drag are one step to undo.
export type Manner = "at once" | "dragged" | "typed";

export function isOriginal({ kind, original }: Parameter, typed?: string): boolean {
  const isNumber = (kind === "whole" || kind === "real") && Boolean(typed?.trim());
  return typed === original || (isNumber && Number(typed) === Number(original));
}

// What is on the workbench: the work, and what the engine has said of its current rules.
export class Bench {
  work = NO_WORK;
  history = new History();
  decimalCommas = false;
  offered: Offer[] = [];
  served: string[] = []; // those of them that the user named to `serve`

  system = "";
  parameters: Parameter[] = [];
  measures: Measure[] = [];
  copy?: Variant; // of a served file, as it was when it was played
  dormant: string[] = []; // settings that these rules have no place for just now, such as an absent player's

  private readonly listeners: ((manner: Manner) => void)[] = [];
  onCsvStyle = (): void => {};

  constructor(readonly transport: Transport) {}

  get draft(): Draft {
    return draftOf(this.work, this.work.current);
  }

  // To play. A served file is read again.
  get latest(): Variant {
    return { ...rulesOf(this.work, this.draft), settings: without(this.draft.settings, this.dormant) };
  }

  // Those whose figures are shown, for any other question.
  get rules(): Variant {
    return { ...this.latest, ...this.copy, settings: this.latest.settings };
  }

  // The designer's own come first.
  drafts(): Draft[] {
    const offered = this.offered.map(({ name }) => draftOf(this.work, name));
    const others = [...this.work.drafts, this.draft].filter(
      ({ id }) => !offered.some((one) => one.id === id),
    );
    return [...new Map([...others, ...offered].map((draft) => [draft.id, draft])).values()];
  }

  // Whether these rules say how a campaign stands.
  isUnderWay(): boolean {
    return this.parameters.some(
      ({ role, value }) => role === "position" && !["", "0", "none", "false"].includes(value),
    );
  }

  isOwn(): boolean {
    return this.latest.files !== undefined;
  }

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
    return { ...((await this.request("pack", { rules })).rules ?? rules), label: rules.label };
  }

  listen(listener: (manner: Manner) => void): void {
    this.listeners.push(listener);
  }

  // `what` completes "Undo ...".
  change(what: string, after: Work, manner: Manner = "at once"): void {
    this.history.record({ what, before: this.work, after }, manner !== "at once");
    this.show(after, manner);
  }

  // With nothing to undo.
  show(work: Work | undefined, manner: Manner = "at once"): void {
    if (!work) return;
    if (work.current !== this.work.current) {
      this.system = "";
      this.parameters = [];
      this.measures = [];
      this.dormant = [];
      this.copy = undefined;
    }
    this.work = work;
    for (const listener of this.listeners) listener(manner);
  }

  choose(id: string): void {
    this.show({ ...this.work, current: id });
  }

  useDecimalCommas(wanted: boolean): void {
    this.decimalCommas = wanted;
    this.onCsvStyle();
  }

  // A value that is the original again is no setting.
  set(values: Settings, manner?: Manner): void {
    const settings = { ...this.draft.settings, ...values };
    const regained = this.parameters.filter((one) => isOriginal(one, values[one.key])).map(({ key }) => key);
    const what = `the change to ${Object.keys(values).join(", ")}`;
    this.change(what, withSettings(this.work, without(settings, regained)), manner);
  }

  // True if other settings are now in play, so that the rules must be played again.
  learn(parameters: Parameter[]): boolean {
    const before = this.dormant.join();
    this.parameters = parameters;
    this.dormant = Object.keys(this.draft.settings).filter(
      (key) => !parameters.some((one) => one.key === key),
    );
    return this.dormant.join() !== before;
  }
}
