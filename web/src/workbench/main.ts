// The workbench that `serve` shows, whose transport is HTTP.
import type { Message, Transport } from "./api";
import { start } from "./start";

async function* linesOf(route: string, request: object, signal: AbortSignal): AsyncGenerator<string> {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`/api/${route}`, {
      method: "POST",
      headers,
      body: JSON.stringify(request),
      signal,
    });
    const reader = reply.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
      const [first, ...others] = piece.value.split("\n");
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? "";
      yield* lines;
    }
  } catch (cause) {
    throw new Error(`The workbench got no answer (${String(cause)}). Is wargauge serve still running?`, {
      cause,
    });
  }
}

const transport: Transport = async (route, request, signal, onMessage) => {
  for await (const line of linesOf(route, request, signal))
    if (!signal.aborted) onMessage(JSON.parse(line) as Message);
};

start({ transport });
