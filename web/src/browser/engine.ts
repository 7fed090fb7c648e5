// The compiled workbench. browser/engine.cpp is the other side of it.
import load from "emscripten";
import { afterListening, pausable } from "./pausing";

type Bytes = Uint8Array<ArrayBuffer>;

interface Exports {
  memory: WebAssembly.Memory;
  create: () => number;
  inbox: (engine: number, size: number) => number;
  begin: (engine: number, member: number, members: number) => void;
  learn: (engine: number) => void;
  run: (engine: number) => void;
}

interface Listener {
  send(line: Bytes): void; // of JSON
  share(share: Bytes): void;
  isUnwanted: () => boolean;
}

export interface Engine {
  begin(route: string, json: string, member: number, members: number): void;
  learn(share: Uint8Array): void;
  run(): Promise<void> | void;
}

export async function startEngine(module: WebAssembly.Module, listener: Listener): Promise<Engine> {
  let exports!: Exports;
  const bytesAt = (start: number, size: number): Bytes => new Uint8Array(exports.memory.buffer, start, size);
  const provided = {
    send_line: (start: number, size: number) => listener.send(bytesAt(start, size).slice()),
    send_share: (start: number, size: number) => listener.share(bytesAt(start, size).slice()),
    is_unwanted: afterListening(listener.isUnwanted),
  };
  await load({
    instantiateWasm(imports, done) {
      const instance = new WebAssembly.Instance(module, { ...imports, env: { ...imports.env, ...provided } });
      exports = instance.exports as unknown as Exports;
      done(instance);
    },
  });
  const engine = exports.create();
  const hand = (bytes: Uint8Array): void =>
    bytesAt(exports.inbox(engine, bytes.length), bytes.length).set(bytes);
  const run = pausable(exports.run);
  return {
    begin(route, json, member, members) {
      hand(new TextEncoder().encode(`${route}\n${json}`));
      exports.begin(engine, member, members);
    },
    learn(share) {
      hand(share);
      exports.learn(engine);
    },
    run: () => run(engine),
  };
}
