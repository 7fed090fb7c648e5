// The workbench as a user has it: under `serve`, or as the one file if WARGAUGE_ONE_FILE is set.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { drawn, folder, launch, oneFile, open, serve } from "./support.js";

export const isServed = !process.env.WARGAUGE_ONE_FILE;
export const browser = await launch();
writeFileSync(join(folder, "ours.toml"), 'extends = "hott"');
const server = isServed ? await serve("hott", "ours.toml") : undefined;
export const url = server?.url ?? pathToFileURL(oneFile).href;
after(() => browser.close().then(() => server?.child.kill()));

export const panel = (page) => page.getByRole("main").getByRole("tabpanel");

// Its whole name; or for a control, the key that ends it.
const called = (name) => ({ name: new RegExp(`^(.* \\()?${name.replace(/[^\w ]/g, "\\$&")}\\)?$`) });
export const slider = (page, name) => page.getByRole("slider", called(name));
export const box = (page, name) => page.getByRole("textbox", called(name));
export const tick = (page, name) => page.getByRole("checkbox", called(name));
export const press = (page, name) => page.getByRole("button", { name, exact: true }).press("Enter");
export const showCurve = (page, key) => page.locator(`[data-key="${key}"] .name`).press("Enter");
export const editor = (page) => page.getByRole("textbox", { name: /^Text of / });
export const says = (page, text) => panel(page).getByText(text).first().waitFor();
export const visit = (page, name) => page.getByRole("tab", { name, exact: true }).click();
export const pick = (page, name) =>
  page.getByRole("combobox", { name: "Rules", exact: true }).selectOption(name);

export async function settled(page) {
  await panel(page).and(page.locator("[data-state=done]")).waitFor();
  await drawn(page);
}

// All of it, though only what is in view is drawn.
export async function textInEditor(page) {
  return readFileSync(await download(page, "Save this file"), "utf8");
}

export async function retype(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

// Every test ends with no errors in the console.
export function onWorkbench(name, steps, options) {
  test(name, async () => {
    const { page, troubles } = await open(browser, url, options);
    try {
      if (!isServed) await press(page, "Try an example");
      await says(page, "The morale rules are harsh.");
      await steps(page);
      assert.deepEqual(troubles, []);
    } finally {
      await page.close();
    }
  });
}

// By that button. It gives the file's path.
export async function download(page, button) {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  const path = join(folder, saved.suggestedFilename());
  await saved.saveAs(path);
  return path;
}

export async function assertSameFile(page, name, nativeFolder) {
  assert.equal(
    readFileSync(await download(page, `Download ${name}`), "utf8"),
    readFileSync(join(folder, nativeFolder, name), "utf8"),
  );
}

// Contents by name.
export function openFiles(page, files) {
  const given = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return page.locator("[type=file]").setInputFiles(given);
}

// As a request has them.
export function drop(page, files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(files))
      dataTransfer.items.add(new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}
