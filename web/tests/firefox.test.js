// The main job, on the page of ./bundle, in Firefox. FIREFOX may name another.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { firefox } from "playwright-core";
import { folder, oneFile, wargauge } from "./support.js";

test("Firefox judges rules from a disk, with the command line's bytes", async (context) => {
  const executablePath =
    process.env.FIREFOX ?? execFileSync("sh", ["-c", "command -v firefox-esr"], { encoding: "utf8" }).trim();
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  const says = (text) => page.getByRole("tabpanel").getByText(text).first().waitFor({ timeout: 120_000 });
  await page.goto(`${pathToFileURL(oneFile)}?workers=3`);
  await page.getByRole("button", { name: "Try an example" }).click();
  await says("The morale rules are harsh.");
  await page.getByRole("slider", { name: "morale.loss_scale" }).fill("0.5");
  await says("The morale rules are mild.");
  await says("1,000,000 campaigns");

  for (const rules of [{ name: "hott" }, { name: "recipe" }, { name: "warmaster" }, { name: "script" }]) {
    wargauge("run", rules.name, "--campaigns", "3001", "--no-report", "--out", "native");
    const request = { rules, file: "csv", campaigns: 3001 };
    const [{ file }] = await page.evaluate(
      (request) => globalThis.wargauge.ask("download", request),
      request,
    );
    assert.equal(file.text, readFileSync(join(folder, "native", "summary.csv"), "utf8"), rules.name);
  }

  await page.getByRole("tab", { name: "Sweep" }).click();
  await page.getByRole("button", { name: "Start the sweep" }).click();
  await page.locator("[data-sweep=over]").waitFor({ timeout: 120_000 });
  await page.reload();
  await page.getByRole("tab", { name: "Sweep" }).click();
  await says(/Done: (\d+) of \1 points/);
  assert.equal(await page.getByRole("slider", { name: "morale.loss_scale" }).inputValue(), "0.5");
  assert.deepEqual(errors, []);
});
