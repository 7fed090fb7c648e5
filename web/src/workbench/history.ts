// Undo and redo, for every change to the work.
import type { Work } from "./work";

const MOST_STEPS = 500;
const PAUSE = 1000; // milliseconds, within which a drag or some typing is still one step

export interface Step {
  what: string; // "the change to years"
  before: Work;
  after: Work;
}

export class History {
  private latest = -Infinity;

  constructor(
    public past: Step[] = [],
    public future: Step[] = [],
  ) {}

  record(step: Step, mayRunOn: boolean): void {
    const last = this.past.at(-1);
    const now = performance.now();
    const runsOn =
      mayRunOn && last?.what === step.what && last.after === step.before && now - this.latest < PAUSE;
    this.past = runsOn
      ? [...this.past.slice(0, -1), { ...last, after: step.after }]
      : [...this.past.slice(1 - MOST_STEPS), step];
    this.future = [];
    this.latest = mayRunOn ? now : -Infinity;
  }

  undo(): Work | undefined {
    return this.move(this.past, this.future)?.before;
  }

  redo(): Work | undefined {
    return this.move(this.future, this.past)?.after;
  }

  private move(from: Step[], to: Step[]): Step | undefined {
    const step = from.pop();
    if (step) to.push(step);
    this.latest = -Infinity;
    return step;
  }
}
