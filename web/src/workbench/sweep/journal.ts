// The last few sweeps and their points, kept in the browser's own storage so that they outlast a reload.
import type { Plan, PlayedPoint, Variant } from "../api";
import { Database, done } from "../storage";

const MOST_KEPT = 5;

export interface Study {
  rules: Variant;
  vary: string[]; // as KEY=SPAN
  sample: number; // its points, or 0 for every combination
  campaigns: number; // at each, or 0 for the usual number
}

export interface Entry extends Plan {
  study: Study;
  begun: number;
}

// A point's key is its sweep's signature and its place in the order of play, so two pages may play the same sweep.
function pointsOf(signature: string): IDBKeyRange {
  return IDBKeyRange.bound([signature, 0], [signature, Infinity]);
}

export class Journal {
  private readonly database = new Database("wargauge-sweeps", ["sweeps", "points"]);

  // The latest comes first.
  async entries(): Promise<Entry[]> {
    const all = (await done((await this.database.store("sweeps")).getAll())) as Entry[];
    return all.sort((one, other) => other.begun - one.begun);
  }

  async points({ signature }: Entry): Promise<PlayedPoint[]> {
    const kept = (await done((await this.database.store("points")).getAll(pointsOf(signature)))) as [
      number,
      PlayedPoint,
    ][];
    return kept.filter(([place], count) => place === count).map(([, point]) => point);
  }

  async begin(entry: Entry): Promise<void> {
    await this.database.write("sweeps", (store) => store.put(entry, entry.signature));
    for (const { signature } of (await this.entries()).slice(MOST_KEPT)) {
      await this.database.write("points", (store) => store.delete(pointsOf(signature)));
      await this.database.write("sweeps", (store) => store.delete(signature));
    }
  }

  add({ signature }: Entry, from: number, points: PlayedPoint[]): Promise<void> {
    return this.database.write("points", (store) =>
      points.forEach((point, count) => store.put([from + count, point], [signature, from + count])),
    );
  }
}
