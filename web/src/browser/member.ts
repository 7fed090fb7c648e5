import type { Order, Report, Run } from "./worker";

declare const WORKER_SOURCE: string; // worker.ts, bundled
const source = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

// A worker, as the page sees it. One that has been ended is started afresh when it is next wanted.
export class Member {
  private worker?: Worker;
  private finish?: (share?: Uint8Array) => void;

  constructor(private readonly module: WebAssembly.Module) {}

  // Gives its share of the work, or nothing if its job is over.
  run(order: Run, onLine: (line: Uint8Array) => void): Promise<Uint8Array | undefined> {
    const worker = (this.worker ??= this.start());
    return new Promise<Uint8Array | undefined>((resolve, reject) => {
      this.finish = resolve;
      const crash = (cause: string): void => {
        reject(new Error(`The engine failed (${cause}). Download the rule file, and try the command line.`));
        this.end();
      };
      worker.onerror = ({ message }) => crash(message || "a worker could not be started");
      worker.onmessage = ({ data }: MessageEvent<Report>) => {
        if ("line" in data) return onLine(data.line);
        if ("crash" in data) return crash(data.crash);
        resolve(data.share);
      };
      worker.postMessage(order);
    }).finally(() => (this.finish = undefined));
  }

  stop(): void {
    if (this.finish) this.worker?.postMessage({ stop: true } satisfies Order);
  }

  endIfBusy(): void {
    if (this.finish) this.end();
  }

  end(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.finish?.();
  }

  private start(): Worker {
    const worker = new Worker(source);
    worker.postMessage({ module: this.module } satisfies Order);
    return worker;
  }
}
