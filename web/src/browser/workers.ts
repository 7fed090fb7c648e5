// The transport of the one-file page: each request is answered by a crew of workers.
import type { Message, Transport } from "../workbench/api";
import { CAN_PAUSE } from "./pausing";
import { Member } from "./member";

// The others are quick, or cannot be shared.
const SHARED_ROUTES = new Set(["play", "curve", "explain", "tune", "download", "compare", "sweep"]);

// In milliseconds. A worker that has not stopped by then, as in a script's endless loop, is ended. That loses the
// battles that it has worked out, and Chrome lets it run on for two seconds.
const TIME_TO_STOP = CAN_PAUSE ? 400 : 20;
const SPARE_CREW_LIFE = 20_000;

class Crew {
  private readonly members: Member[];
  private signal?: AbortSignal; // of the last request that it was given
  private queue: Promise<unknown> = Promise.resolve();
  private timer = 0;

  constructor(
    module: WebAssembly.Module,
    size: number,
    private readonly isSpare: boolean,
  ) {
    this.members = Array.from({ length: size }, () => new Member(module));
  }

  // Or it will be in a moment.
  get isFree(): boolean {
    return this.signal?.aborted ?? true;
  }

  answer(
    route: string,
    json: string,
    signal: AbortSignal,
    onMessage: (message: Message) => void,
  ): Promise<void> {
    clearTimeout(this.timer);
    this.signal = signal;
    const answered = this.queue
      .then(() => this.work(route, json, signal, onMessage))
      .finally(() => {
        if (this.signal !== signal) return;
        this.signal = undefined;
        if (this.isSpare)
          this.timer = setTimeout(() => this.members.forEach((member) => member.end()), SPARE_CREW_LIFE);
      });
    this.queue = answered.catch(() => {});
    return answered;
  }

  private async work(
    route: string,
    json: string,
    signal: AbortSignal,
    onMessage: (message: Message) => void,
  ): Promise<void> {
    if (signal.aborted) return;
    let members = this.members.slice(0, SHARED_ROUTES.has(route) ? undefined : 1);

    const hear = (line: Uint8Array): void => {
      if (!signal.aborted) onMessage(JSON.parse(new TextDecoder().decode(line)) as Message);
    };
    let deadline = 0;
    const stop = (): void => {
      for (const member of members) member.stop();
      deadline ||= setTimeout(() => members.forEach((member) => member.endIfBusy()), TIME_TO_STOP);
    };
    signal.addEventListener("abort", stop);
    let runs: Promise<Uint8Array | undefined>[] = [];
    try {
      for (let shares: Uint8Array[] | undefined; !signal.aborted;) {
        runs = members.map((one, member) =>
          one.run(
            shares ? { shares } : { job: { route, json, member, members: members.length } },
            member === 0 ? hear : () => {},
          ),
        );
        // The first member's is the answer, so the others are not waited for once it has ended.
        const all = Promise.all(runs);
        if (!(await Promise.race([runs[0], all]))) break;
        const given = await all;
        shares = given.filter((share) => share !== undefined);
        members = members.filter((_, member) => given[member]); // one that has left the job stays out of it
      }
    } finally {
      signal.removeEventListener("abort", stop);
      stop();
      await Promise.allSettled(runs);
      clearTimeout(deadline);
    }
  }
}

// Requests that overlap have a crew each, so that a slider need not wait for a sweep.
export function inWorkers(compiled: Promise<WebAssembly.Module>, workers: number): Transport {
  const crews: Crew[] = [];
  return async (route, request, signal, onMessage) => {
    const module = await compiled;
    let crew = crews.find(({ isFree }) => isFree);
    if (!crew) crews.push((crew = new Crew(module, workers, crews.length > 0)));
    await crew.answer(route, JSON.stringify(request), signal, onMessage);
  };
}
