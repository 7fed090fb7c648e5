// One copy of the engine. sim/crew.hpp says how several share a request.
import { type Engine, startEngine } from "./engine";

interface Job {
  route: string;
  json: string;
  member: number;
  members: number;
}

// A job is begun by one run, and carried on by others, each of which is given all the members' shares.
export type Run = { job: Job } | { shares: Uint8Array[] };

// The first has the module. Only a stop may come during a run.
export type Order = { module: WebAssembly.Module } | Run | { stop: true };

// A run sends any number of lines, and ends with one of the others.
export type Report = { line: Uint8Array } | { share?: Uint8Array } | { crash: string };

let started: Promise<Engine>;
let isUnwanted = false;
let share: Uint8Array<ArrayBuffer> | undefined;

function report(what: Report, bytes?: Uint8Array<ArrayBuffer>): void {
  postMessage(what, { transfer: bytes ? [bytes.buffer] : [] });
}

async function run(order: Run): Promise<void> {
  isUnwanted = false;
  share = undefined;
  const engine = await started;
  if ("job" in order) engine.begin(order.job.route, order.job.json, order.job.member, order.job.members);
  else for (const one of order.shares) engine.learn(one);
  await engine.run();
  report({ share }, share);
}

onmessage = ({ data: order }: MessageEvent<Order>) => {
  if ("module" in order) {
    started = startEngine(order.module, {
      send: (line) => report({ line }, line),
      share: (own) => (share = own),
      isUnwanted: () => isUnwanted,
    });
  } else if ("stop" in order) {
    isUnwanted = true;
  } else {
    run(order).catch((error) => report({ crash: String(error) }));
  }
};
