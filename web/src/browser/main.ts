// The workbench as one file, with the engine inside it.
import { streamOf } from "../bytes";
import { element, scrolling } from "../dom";
import type { Message } from "../workbench/api";
import { start } from "../workbench/start";
import { inWorkers } from "./workers";

const MOST_WORKERS = 16;
const SHARED = "shared"; // the id of the element in which a saved copy has its link

const untouched = document.documentElement.cloneNode(true) as HTMLElement;

function take(id: string): string {
  const found = document.getElementById(id);
  found?.remove();
  return found?.textContent ?? "";
}

async function compile(): Promise<WebAssembly.Module> {
  try {
    const bytes = streamOf(atob(take("engine"))).pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compileStreaming(
      new Response(bytes, { headers: { "Content-Type": "application/wasm" } }),
    );
  } catch (cause) {
    throw new Error(
      `This browser cannot run the engine (${String(cause)}). It needs WebAssembly, in a Chrome, Edge, Firefox or Safari from 2024 or later.`,
      { cause },
    );
  }
}

function copyHolding(link: string): string {
  const copy = untouched.cloneNode(true) as HTMLElement;
  copy.querySelector(`#${SHARED}`)?.remove();
  copy.querySelector("body")?.prepend(element("script", { id: SHARED, type: "text/plain" }, link));
  return `<!doctype html>\n${copy.outerHTML}`;
}

const asked = Math.floor(Number(new URLSearchParams(location.search).get("workers")));
const workers = Math.min(asked >= 1 ? asked : navigator.hardwareConcurrency || 2, MOST_WORKERS);

const transport = inWorkers(compile(), workers);

// The routes of `serve`, for a program that drives this page.
async function ask(route: string, request: object): Promise<Message[]> {
  const messages: Message[] = [];
  await transport(route, request, new AbortController().signal, (message) => messages.push(message));
  return messages;
}

Object.assign(globalThis, { wargauge: { ask } });
start({
  transport,
  copyHolding,
  heldLink: take(SHARED),
  footer: element(
    "details",
    { class: "group licences" },
    element("summary", {}, element("span", {}, "Licences")),
    scrolling("Licences", element("pre", {}, take("licences"))),
  ),
});
