// One of the browser's own databases. A browser may refuse it, so whatever uses it must allow for that.

export function done<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser's storage failed"));
  });
}

export class Database {
  private opened?: Promise<IDBDatabase>;

  constructor(
    private readonly name: string,
    private readonly stores: string[],
  ) {}

  // It is committed at once, so that it outlasts a page that is closing.
  async write(name: string, change: (store: IDBObjectStore) => void): Promise<void> {
    const store = await this.store(name, "readwrite");
    change(store);
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () =>
        reject(store.transaction.error ?? new Error("the browser's storage failed"));
      store.transaction.commit();
    });
  }

  async store(name: string, mode?: IDBTransactionMode): Promise<IDBObjectStore> {
    if (!this.opened) {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => this.stores.forEach((one) => opening.result.createObjectStore(one));
      this.opened = done(opening);
    }
    return (await this.opened).transaction(name, mode).objectStore(name);
  }
}
