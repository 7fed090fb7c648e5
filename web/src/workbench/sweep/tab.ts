// The page asks for a few points at a time, and keeps them. workbench/sweep.cpp is the other side of it.
import { button, element, fill, labelled, onSubmit, option } from "../../dom";
import { type PlayedPoint, type Variant, asMistake, causeOf } from "../api";
import type { Bench } from "../bench";
import { Panel, type Tab } from "../panel";
import { measureOptions, offer } from "../options";
import { labelFor } from "../work";
import { SweepForm } from "./form";
import { type Entry, Journal, type Study } from "./journal";

// In milliseconds.
const SHORT_REQUEST = 500; // after which the next asks for twice as many points
const BETWEEN_DIGESTS = 2000;
const LONG_SWEEP = 600_000;

function inWords(milliseconds: number): string {
  const seconds = Math.max(1, milliseconds / 1000);
  const [unit, count] =
    seconds < 90 ? ["second", seconds] : seconds < 5400 ? ["minute", seconds / 60] : ["hour", seconds / 3600];
  return new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" }).format(Math.round(count));
}

function nameOf({ study, begun }: Entry): string {
  const time = new Date(begun).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
  return `${time}, ${study.rules.name}: ${study.vary.join("; ")}`;
}

// The rules may have other files, which they do not need.
function areAlike(packed: Variant, rules: Variant): boolean {
  const has = (all: Record<string, string> = {}, some: Record<string, string> = {}): boolean =>
    Object.entries(some).every(([key, value]) => all[key] === value);
  return (
    packed.name === rules.name &&
    has(rules.files, packed.files) &&
    has(rules.settings, packed.settings) &&
    has(packed.settings, rules.settings)
  );
}

export class SweepTab implements Tab {
  readonly name = "Sweep";
  readonly panel: Panel;
  readonly form: SweepForm;
  private readonly journal = new Journal();
  private readonly choice = element("select");
  private readonly kept = element(
    "div",
    { class: "kept", hidden: "" },
    labelled("Kept in this browser, with the rules as they were then", this.choice),
  );
  private readonly measure = element("select", {}, option("", "the main ones"));
  private readonly showing = labelled("Measure", this.measure);
  private readonly toggle = button("", () => this.stopOrCarryOn(), { hidden: "" });
  private readonly pace = element("span", { class: "pace", role: "status" });
  private readonly unkept = element("p", { class: "mistake" });
  private readonly caveat = element("p", { class: "caveat printed" });
  private entries: Entry[] = [];
  private sweep?: { entry: Entry; played: PlayedPoint[] }; // on show
  private running?: AbortController;
  private digesting?: AbortController;

  constructor(private readonly bench: Bench) {
    this.form = new SweepForm(bench);
    const running = element("div", { class: "row running" }, this.toggle, this.pace);
    this.panel = new Panel(
      bench.transport,
      this.form.root,
      element("div", { class: "row" }, this.kept, this.showing),
      running,
      this.unkept,
      this.caveat,
    );
    bench.listen(() => this.mark());
    onSubmit(this.form.root, () => void this.run(this.form.study()));
    this.showing.hidden = true;
    this.measure.addEventListener("change", () => void this.digest());
    this.choice.addEventListener("change", () => void this.recall(this.entries[this.choice.selectedIndex]));
  }

  // Whether the sweep on show is still of the present rules.
  mark(): void {
    const swept = this.sweep?.entry.study.rules;
    const isStale = swept !== undefined && !areAlike(swept, this.bench.rules);
    fill(
      this.caveat,
      isStale && `This sweep is of ${labelFor(swept)} as it was then, and not of the rules as they are now.`,
    );
  }

  refresh(): void {
    if (this.sweep) void this.digest();
    else if (!this.running)
      void this.listKept().then(() => this.recall(this.running ? undefined : this.entries[0]));
  }

  inputs(): Record<string, string> {
    return this.form.inputs();
  }

  restore(inputs: Record<string, string>): void {
    this.form.restore(inputs);
  }

  // A browser may refuse to store anything. The sweep then goes on in memory.
  private async stored<Result>(step: Promise<Result>): Promise<Result | undefined> {
    try {
      return await step;
    } catch (error) {
      fill(
        this.unkept,
        `This browser is not keeping the points, so a reload would lose them (${causeOf(error)}).`,
      );
      return undefined;
    }
  }

  private async listKept(): Promise<void> {
    this.entries = (await this.stored(this.journal.entries())) ?? [];
    fill(this.choice, ...this.entries.map((entry) => option(entry.signature, nameOf(entry))));
    this.kept.hidden = this.entries.length === 0;
  }

  private async recall(entry?: Entry): Promise<void> {
    if (!entry) return;
    this.halt();
    const played = (await this.stored(this.journal.points(entry))) ?? [];
    if (this.running) return; // another was started meanwhile
    this.sweep = { entry, played };
    this.measure.value = "";
    this.showStanding();
    await this.digest();
  }

  private halt(): void {
    this.running?.abort();
    this.running = undefined;
    this.digesting?.abort();
  }

  private stopOrCarryOn(): void {
    if (this.running) this.running.abort();
    else if (this.sweep) void this.run(this.sweep.entry.study, this.sweep.entry);
  }

  private showStanding(news = ""): void {
    const done = this.sweep?.played.length ?? 0;
    const points = this.sweep?.entry.points ?? 0;
    const state = this.running ? "running" : done < points ? "stopped" : "over";
    this.panel.root.dataset.sweep = state;
    this.mark();
    this.choice.value = this.sweep?.entry.signature ?? "";
    this.showing.hidden = !this.sweep;
    this.toggle.hidden = state === "over";
    this.toggle.textContent = this.running ? "Stop" : "Carry on";
    const count = `${done.toLocaleString("en")} of ${points.toLocaleString("en")} points`;
    fill(
      this.pace,
      state === "stopped" && `Stopped at ${count}.`,
      state === "running" && this.sweep && `${count}. `,
      news,
    );
  }

  // The same sweep as one that is kept takes up its points.
  private async run(wanted: Study, before?: Entry): Promise<void> {
    this.halt();
    const running = (this.running = new AbortController());
    let failure: unknown;
    try {
      if (!before) {
        this.sweep = undefined;
        this.measure.value = "";
        this.panel.clear("");
      }
      this.showStanding("Checking the points…");
      const study = { ...wanted, rules: await this.bench.pack(wanted.rules) };
      const answer = await this.bench.request("plan", study, running.signal);
      if (!answer.plan) return this.panel.show(answer);
      if (before && before.signature !== answer.plan.signature)
        throw new Error(
          "This sweep was begun with another seed, or by a version that played it otherwise. Start it afresh.",
        );
      const entry = { ...answer.plan, study, begun: before?.begun ?? Date.now() };
      await this.stored(this.journal.begin(entry));
      const played = (await this.stored(this.journal.points(entry))) ?? [];
      await this.listKept();
      running.signal.throwIfAborted();
      const held = this.sweep?.entry.signature === entry.signature ? this.sweep.played : [];
      this.sweep = { entry, played: held.length > played.length ? held : played };
      await this.play(entry, this.sweep.played, running.signal);
    } catch (error) {
      if (!running.signal.aborted) failure = error;
    } finally {
      if (this.running === running) await this.finish(failure);
    }
  }

  private async finish(failure: unknown): Promise<void> {
    this.running = undefined;
    this.showStanding();
    if (this.sweep) await this.digest();
    if (failure) this.panel.show(asMistake(failure));
  }

  private async play(entry: Entry, played: PlayedPoint[], signal: AbortSignal): Promise<void> {
    const [began, doneBefore] = [performance.now(), played.length];
    let digested = -Infinity;
    this.showStanding("The time to go will be known once the next few are played.");
    for (let each = 1; played.length < entry.points;) {
      const [asked, from] = [performance.now(), played.length];
      if (!this.digesting && asked - digested > BETWEEN_DIGESTS) {
        digested = asked;
        void this.digest();
      }
      const more = (await this.bench.request("sweep", { ...entry.study, from, each }, signal)).played;
      if (!more) throw new Error("The sweep's answer was cut short.");
      await this.stored(this.journal.add(entry, from, more));
      played.push(...more);
      signal.throwIfAborted();
      if (performance.now() - asked < SHORT_REQUEST) each *= 2;
      const left =
        ((performance.now() - began) / (played.length - doneBefore)) * (entry.points - played.length);
      const advice = " That is long: the command line can play study.toml overnight.";
      this.showStanding(
        `About ${inWords(left)} to go, at this pace. The figures catch up every few seconds.${left > LONG_SWEEP ? advice : ""}`,
      );
    }
  }

  // The CSV files are made only of a sweep that stands still.
  private async digest(): Promise<void> {
    if (!this.sweep) return;
    const { entry, played } = this.sweep;
    this.digesting?.abort();
    const digesting = (this.digesting = new AbortController());
    const request = {
      ...entry.study,
      played,
      assumptions: entry.assumptions,
      measure: this.measure.value,
      file: this.running ? "" : "csv",
      decimal_commas: this.bench.decimalCommas,
    };
    const answer = await this.bench.request("digest", request, digesting.signal).catch(asMistake);
    if (this.digesting === digesting) this.digesting = undefined;
    if (digesting.signal.aborted) return;
    if (answer.measures) offer(this.measure, [option("", "the main ones"), ...measureOptions(answer)]);
    this.panel.show(answer);
  }
}
