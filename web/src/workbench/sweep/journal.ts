// The last few sweeps and their points, kept in the browser's own storage so that they outlast a reload.
import type { Plan, PlayedPoint, Variant } from "../api";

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

function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

// A point's key is its sweep's signature and its place in the order of play, so two pages may play the same sweep.
function pointsOf(signature: string): IDBKeyRange {
  return IDBKeyRange.bound([signature, 0], [signature, Infinity]);
}

export class Journal {
  private database?: Promise<IDBDatabase>;

  // The latest comes first.
  async entries(): Promise<Entry[]> {
    const all = (await done((await this.store("sweeps")).getAll())) as Entry[];
    return all.sort((one, other) => other.begun - one.begun);
  }

  async points({ signature }: Entry): Promise<PlayedPoint[]> {
    const kept = (await done((await this.store("points")).getAll(pointsOf(signature)))) as [
      number,
      PlayedPoint,
    ][];
    return kept.filter(([place], count) => place === count).map(([, point]) => point);
  }

  async begin(entry: Entry): Promise<void> {
    await this.write("sweeps", (store) => store.put(entry, entry.signature));
    for (const { signature } of (await this.entries()).slice(MOST_KEPT)) {
      await this.write("points", (store) => store.delete(pointsOf(signature)));
      await this.write("sweeps", (store) => store.delete(signature));
    }
  }

  add({ signature }: Entry, from: number, points: PlayedPoint[]): Promise<void> {
    return this.write("points", (store) =>
      points.forEach((point, count) => store.put([from + count, point], [signature, from + count])),
    );
  }

  private async write(name: string, change: (store: IDBObjectStore) => void): Promise<void> {
    const store = await this.store(name, "readwrite");
    change(store);
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () =>
        reject(store.transaction.error ?? new Error("the browser's storage failed"));
    });
  }

  private async store(name: string, mode?: IDBTransactionMode): Promise<IDBObjectStore> {
    if (!this.database) {
      const opening = indexedDB.open("wargauge-sweeps", 1);
      opening.onupgradeneeded = () =>
        ["sweeps", "points"].forEach((one) => opening.result.createObjectStore(one));
      this.database = done(opening);
    }
    return (await this.database).transaction(name, mode).objectStore(name);
  }
}
