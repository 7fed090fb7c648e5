// The program and a browser, as a user has them. WARGAUGE names the program.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const program =
  process.env.WARGAUGE ?? fileURLToPath(new URL("../../build/release/wargauge", import.meta.url));

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const oneFile = join(checkout, "build/browser/wargauge.html");

export const folder = mkdtempSync(join(tmpdir(), "wargauge-web-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export function wargauge(...words) {
  return execFileSync(program, words, { cwd: folder, encoding: "utf8" });
}

function answerOf(messages) {
  return { messages, last: messages.at(-1), refusal: messages.at(-1).mistakes?.[0].message };
}

export async function serve(...words) {
  const child = spawn(program, ["serve", "--port", "0", ...words], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill());
  const [line] = await once(child.stdout, "data");
  const url = String(line).match(/http:\S+/)[0];

  async function begin(route, body, headers = {}) {
    const sent = typeof body === "string" ? body : JSON.stringify(body);
    const asking = request(`${url}api/${route}`, {
      method: "POST",
      agent: false,
      headers: { "Content-Type": "application/json", ...headers },
    });
    const [reply] = await once(asking.end(sent), "response");
    return reply;
  }

  async function ask(...question) {
    const reply = await begin(...question);
    const messages = (await text(reply)).trim().split("\n").map(JSON.parse);
    return { status: reply.statusCode, ...answerOf(messages) };
  }

  return { child, url, begin, ask };
}

// The place and type of everything in some JSON, as in ".page.title: string".
export function partsOf(value, place = "") {
  if (typeof value !== "object" || value === null) return [`${place}: ${typeof value}`];
  const parts = Object.entries(value).flatMap(([key, inner]) =>
    partsOf(inner, Array.isArray(value) ? `${place}[]` : `${place}.${key}`),
  );
  return [...new Set(parts)].sort();
}

// CHROMIUM may name another.
export function launch() {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

export const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

// `troubles` gains every error, warning, dialog, and request to anywhere else.
export async function open(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
  page.setDefaultTimeout(Number(process.env.WARGAUGE_PATIENCE_MS ?? 120_000));
  const troubles = [];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && troubles.push(message.text()),
  );
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  page.on(
    "request",
    (request) =>
      /^blob:/.test(request.url()) ||
      request.url().startsWith(url.replace(/[?#].*/, "")) ||
      troubles.push(request.url()),
  );
  await page.goto(url);
  return { page, troubles };
}

// The one-file page, with `ask` as `serve` has it.
export async function openOneFile(browser, workers) {
  const { page, troubles } = await open(browser, `${pathToFileURL(oneFile)}?workers=${workers}`);
  await page.getByRole("button", { name: "Try an example" }).click();
  await page.locator("[role=tabpanel][data-state=done] figure").first().waitFor();
  async function ask(...question) {
    return answerOf(await page.evaluate((given) => globalThis.wargauge.ask(...given), question));
  }
  return { page, troubles, ask };
}

// As a request has them.
export function filesAt(...paths) {
  return Object.fromEntries(
    paths.map((path) => [basename(path), readFileSync(resolve(checkout, path), "latin1")]),
  );
}

export function drawn(page) {
  return page.waitForFunction(() => !document.querySelector("[aria-busy]"));
}

export function overflows(page) {
  return page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
}
