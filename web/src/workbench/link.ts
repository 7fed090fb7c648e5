// What is on the workbench, as the fragment of an address: a version, a full stop, and deflated JSON in base64url.
// A link is somebody else's input, so unpacking takes only what is known, and no more than a limit.
import { lettersOf, streamOf } from "../bytes";
import type { Variant } from "./api";

const VERSION = "1";
const MOST_BYTES = 8 << 20; // unpacked

export interface Shared {
  rules: Variant;
  baseline?: Variant;
  tab: string;
  inputs: Record<string, string>; // of that tab
  variants: Variant[]; // that it compares
}

export async function packLink(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES)
    throw new Error("These rules and their files are over the limit of 8 MB for sharing.");
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const text = btoa(lettersOf(new Uint8Array(packed)));
  return `${VERSION}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

// Nothing, if it is over the limit.
async function inflated(packed: string): Promise<string | undefined> {
  const bytes = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  // A little at a time, since a browser may inflate a whole piece before it gives any of it.
  const inflater = new DecompressionStream("deflate");
  const feed = async (): Promise<void> => {
    for (let start = 0; start < bytes.length; start += 4096)
      await streamOf(bytes.slice(start, start + 4096)).pipeTo(inflater.writable, { preventClose: true });
    await inflater.writable.close();
  };
  feed().catch(() => {}); // the reader is told too
  const reader = inflater.readable.getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  for (let size = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if ((size += piece.value.length) > MOST_BYTES) return reader.cancel().then(() => undefined);
    pieces.push(piece.value);
  }
  return new Blob(pieces).text();
}

function text(given: unknown): string {
  if (typeof given !== "string") throw new TypeError("text was expected");
  return given;
}

function texts(given: unknown = {}, most = 10_000): Record<string, string> {
  const entries = Object.entries(given as object);
  if (typeof given !== "object" || entries.length > most) throw new TypeError("a table was expected");
  return Object.fromEntries(entries.map(([key, value]) => [key, text(value)]));
}

function variant(given: unknown): Variant {
  const { name, settings, files, label = "" } = given as Record<string, unknown>;
  return {
    name: text(name),
    settings: texts(settings),
    files: files === undefined ? undefined : texts(files),
    label: text(label),
  };
}

function checked(given: unknown): Shared {
  const { rules, baseline, tab = "", inputs, variants = [] } = given as Record<string, unknown>;
  if (!Array.isArray(variants) || variants.length > 100) throw new TypeError("a short list was expected");
  return {
    rules: variant(rules),
    baseline: baseline === undefined ? undefined : variant(baseline),
    tab: text(tab),
    inputs: texts(inputs, 200),
    variants: variants.map(variant),
  };
}

// Nothing, for a fragment that is no link of ours.
export async function unpackLink(link: string): Promise<Shared | undefined> {
  const [, version, packed = ""] = /^(\d{1,9})\.([\w-]*)/.exec(link) ?? [];
  if (version === undefined) return undefined;
  if (version !== VERSION)
    throw new Error(`This link is of version ${version}, so it needs a later wargauge.`);
  try {
    const json = await inflated(packed);
    if (json !== undefined) return checked(JSON.parse(json));
  } catch (cause) {
    throw new Error("This link is damaged, or has been cut short. Ask for it again, and copy all of it.", {
      cause,
    });
  }
  throw new Error("This link unpacks to over the limit of 8 MB, so it was not opened.");
}
