// Keeps the workbench in the browser as it changes. Each visit writes a record of its own, so that two tabs never
// overwrite one another; a tab remembers its latest, and a reload takes that up.
import { causeOf } from "./api";
import type { Step } from "./history";
import type { Inputs } from "./panel";
import { Database, done } from "./storage";
import { type Work, summaryOf } from "./work";

const STORE = "visits";
const LATEST = "wargauge-visit"; // in the tab's own storage
const MOST_SPARE = 10; // records that hold nothing, or that a later one has taken up
const MOST_STEP_BYTES = 1e6; // of the files in steps that are kept to undo

// Format 1. Later versions must open it.
export interface Kept {
  work: Work;
  past: Step[];
  future: Step[];
  tab: string;
  side: string;
  inputs: Record<string, Record<string, Inputs>>; // by draft, and then by tab
  decimalCommas: boolean;
  link: string; // the last that was opened, which a reload must not open again
}

export interface Visit extends Kept {
  id: string;
  saved: number;
  isSpare: boolean;
}

// The latest, for as long as their files are few. Those that the work itself has cost nothing.
function affordable(steps: Step[], work: Work): Step[] {
  const foldersOf = ({ opened, drafts }: Work): object[] => [
    opened,
    ...drafts.map(({ files }) => files ?? {}),
  ];
  const counted = new Set(foldersOf(work));
  let bytes = 0;
  const kept: Step[] = [];
  for (const step of [...steps].reverse()) {
    for (const folder of [...foldersOf(step.before), ...foldersOf(step.after)]) {
      if (!counted.has(folder)) for (const text of Object.values(folder) as string[]) bytes += text.length;
      counted.add(folder);
    }
    if (bytes > MOST_STEP_BYTES) break;
    kept.unshift(step);
  }
  return kept;
}

export class Keeper {
  private readonly database = new Database("wargauge-work", [STORE]);
  private id = "";
  private forerunner?: Visit;

  // `onRisk` is told why the work is not being kept; or nothing, once it is.
  constructor(private readonly onRisk: (cause?: string) => void) {
    this.begin();
  }

  // What this tab had before a reload.
  async latest(): Promise<Visit | undefined> {
    return this.attempt(async () => {
      const id = sessionStorage.getItem(LATEST);
      return id === null ? undefined : ((await done((await this.database.store(STORE)).get(id))) as Visit);
    });
  }

  // Other visits that have work in them, the latest first.
  async others(): Promise<Visit[]> {
    const visits = await this.attempt(async () => {
      const all = (await done((await this.database.store(STORE)).getAll())) as Visit[];
      all.sort((one, other) => other.saved - one.saved);
      for (const spare of all.filter(({ isSpare }) => isSpare).slice(MOST_SPARE)) await this.forget(spare);
      return all;
    });
    return (visits ?? []).filter(({ id, isSpare }) => !isSpare && id !== this.id);
  }

  forget({ id }: Visit): Promise<void> {
    return this.database.write(STORE, (store) => store.delete(id));
  }

  // A new record, which takes the place of any `forerunner` in the list.
  begin(forerunner?: Visit): void {
    this.id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    this.forerunner = forerunner;
  }

  save(kept: Kept): void {
    const { id, forerunner } = this;
    const visit: Visit = {
      ...kept,
      past: affordable(kept.past, kept.work),
      future: affordable(kept.future, kept.work),
      id,
      saved: Date.now(),
      isSpare: summaryOf(kept.work) === "",
    };
    void this.attempt(async () => {
      // A reload that comes before the first record is written finds the one before.
      await this.database.write(STORE, (store) => {
        store.put(visit, id);
        if (forerunner) store.put({ ...forerunner, isSpare: true }, forerunner.id);
      });
      if (id !== this.id) return;
      this.forerunner = undefined;
      sessionStorage.setItem(LATEST, id);
      this.onRisk();
    });
  }

  private async attempt<Result>(step: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      this.onRisk(causeOf(error));
      return undefined;
    }
  }
}
