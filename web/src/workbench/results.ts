// Plays the bench's rules whenever they change, and tells the rest of the page what the engine says of them.
import type { Message } from "./api";
import type { Bench, Manner } from "./bench";
import { Panel, type Tab } from "./panel";

const PAUSE = 250; // milliseconds without typing

interface Listeners {
  onOtherRules(): void; // another draft has been chosen
  onStale(): void; // the rules have changed, and not just the baseline
  onMessage(message: Message): void;
  onAnswered(): void; // changed rules now have their parameters and measures, or their mistakes
}

export class Results implements Tab {
  readonly name = "Results";
  readonly panel: Panel;
  private asked?: { id: string; settings: string; files?: object; baseline?: object };
  private isAwaited = false;
  private hasLoaded = false;
  private timer = 0;

  constructor(
    private readonly bench: Bench,
    private readonly listeners: Listeners,
  ) {
    this.panel = new Panel(bench.transport);
    bench.listen((manner) => this.follow(manner));
    addEventListener("focus", () => void this.lookForEdits());
  }

  refresh(): void {} // it is always kept up to date

  private follow(manner: Manner): void {
    const { asked } = this;
    const { draft, latest, work } = this.bench;
    const now = {
      id: draft.id,
      settings: JSON.stringify(draft.settings),
      files: latest.files,
      baseline: work.baseline,
    };
    this.asked = now;
    if (now.id !== asked?.id) {
      this.panel.clear("Working out the battles…");
      this.listeners.onOtherRules();
    }
    if (now.id !== asked?.id || now.settings !== asked.settings || now.files !== asked.files)
      this.markStale();
    else if (now.baseline === asked.baseline) return;
    this.panel.wait();
    clearTimeout(this.timer);
    if (manner === "typed") this.timer = setTimeout(() => this.play(), PAUSE);
    else this.play();
  }

  private markStale(): void {
    this.isAwaited = true;
    this.listeners.onStale();
  }

  private play(): void {
    const { latest, work } = this.bench;
    this.hasLoaded = false;
    this.panel.ask("play", { rules: latest, baseline: work.baseline }, (message) => this.hear(message));
  }

  private hear(message: Message): void {
    const { bench } = this;
    const { parameters, mistakes, page } = message;
    // A served file that no longer loads must not be stood in for by its last copy.
    if (mistakes && !this.hasLoaded && bench.copy) {
      bench.copy = undefined;
      this.markStale();
    }
    if (parameters) {
      this.hasLoaded = true;
      if (JSON.stringify(bench.copy?.files) !== JSON.stringify(message.rules?.files)) this.markStale();
      bench.copy = message.rules;
      bench.system = message.system ?? "";
      if (bench.learn(parameters)) return this.play();
    }
    bench.measures = message.measures ?? bench.measures;
    this.listeners.onMessage(message);
    if (!this.isAwaited || !(mistakes ?? page)) return;
    this.isAwaited = false;
    this.listeners.onAnswered();
  }

  // A served file may have been edited while the user was in another window.
  private async lookForEdits(): Promise<void> {
    const { bench } = this;
    const { id } = bench.draft;
    if (!bench.served.includes(id)) return;
    const now = await bench.pack(bench.latest).catch(() => undefined);
    const isBroken = this.panel.root.dataset.state === "failed";
    if (
      id !== bench.draft.id ||
      (!isBroken && JSON.stringify(now?.files) === JSON.stringify(bench.copy?.files))
    )
      return;
    this.markStale();
    this.play();
  }
}
