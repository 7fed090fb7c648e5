// A busy worker hears no messages, and a page on a disk may share no memory with it. So the engine pauses to listen,
// by JavaScript Promise Integration. In a browser without that, a worker can be stopped only by ending it.

const { Suspending, promising } = (globalThis.WebAssembly ?? {}) as unknown as {
  Suspending?: new (step: () => Promise<boolean>) => () => boolean;
  promising?: <Given>(step: (given: Given) => void) => (given: Given) => Promise<void>;
};

export const CAN_PAUSE = promising !== undefined;

// For WebAssembly to call. Any messages that are waiting are heard first.
export function afterListening(ask: () => boolean): () => boolean {
  if (!Suspending) return ask;
  const { port1, port2 } = new MessageChannel();
  return new Suspending(
    () =>
      new Promise((resolve) => {
        port1.onmessage = () => resolve(ask());
        port2.postMessage(null);
      }),
  );
}

// For a function of WebAssembly's that calls one of those.
export function pausable<Given>(step: (given: Given) => void): (given: Given) => Promise<void> | void {
  return promising?.(step) ?? step;
}
