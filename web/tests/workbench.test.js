import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import {
  box,
  browser,
  download,
  onWorkbench,
  openFiles,
  panel,
  pick,
  press,
  says,
  settled,
  showCurve,
  slider,
} from "./driving.js";
import { PHONE, drawn, folder, open, overflows, wargauge } from "./support.js";

onWorkbench(
  "a slider moves by the keyboard, is marked, and ends on its last value's results",
  async (page) => {
    assert.equal(await page.locator(".group summary").first().textContent(), "Main rules");
    await slider(page, "morale.failed_attack").focus();
    for (const key of ["Left", "Left", "Right", "Right", "Right", "Right"])
      await page.keyboard.press(`Arrow${key}`);
    await settled(page);
    assert.match(await panel(page).textContent(), /1,000,000 campaigns.*fairly harsh.*6\.0% of the time/);
    assert.equal(await page.evaluate(() => document.activeElement.type), "range");
    assert.equal(await box(page, "morale.failed_attack").inputValue(), "0");
    assert.match(await page.locator(".changed").textContent(), /was -2/);
    await press(page, "Undo the change to morale.failed_attack");
    await says(page, "The morale rules are harsh.");
    assert.equal(await page.locator(".changed").count(), 0);
  },
);

onWorkbench("a pinned baseline gives the differences of compare, and the downloads work", async (page) => {
  await press(page, "Pin as baseline");
  await says(page, "These rules are the baseline.");
  await slider(page, "morale.loss_scale").fill("0.5");
  await says(page, "Against the baseline, this cures the harshness.");
  await settled(page);
  await says(page, 'The baseline is "hott".');
  assert.match(
    await panel(page).locator("tr", { hasText: "mean_break_point" }).first().textContent(),
    /\+\d.*higher/,
  );
  wargauge("compare", "hott", await download(page, "Download the rule file"), "--out", "out");
  const figures = (path) =>
    readFileSync(path, "utf8")
      .split("\n")
      .map((line) => line.split(",").slice(-8).join());
  assert.deepEqual(
    figures(await download(page, "Download the CSV")),
    figures(join(folder, "out", "compare.csv")),
  );
  const report = await open(browser, `file://${await download(page, "Download the report")}`);
  await report.page.getByRole("heading", { name: "These rules, less the baseline" }).waitFor();
  assert.deepEqual(report.troubles, []);
});

onWorkbench("mistakes are shown in place, until they are mended", async (page) => {
  const mistake = (key) => page.locator(`[data-key="${key}"] .mistake`);
  await box(page, "players").fill("many");
  await mistake("players").getByText("must be a whole number from 2 to 16").waitFor();
  await box(page, "players").fill("6");
  await box(page, "morale.min").fill("20");
  await mistake("morale.min").getByText("morale.").waitFor();
  await press(page, "Reset all");
  await page.getByRole("searchbox").fill("Formulas winter");
  await box(page, "formulas.winter").waitFor();
  await page.getByRole("searchbox").fill("winter");
  await box(page, "formulas.winter").fill("2 + provnces");
  await mistake("formulas.winter").getByText('"provnces" means nothing').waitFor();
  await box(page, "formulas.winter").fill("12");
  await mistake("formulas.winter").waitFor({ state: "hidden" });
  await page.locator('[data-key="winter.flat"]').getByText("formulas.winter takes its place").waitFor();
});

onWorkbench("a search goes on showing what it finds when other rules are picked", async (page) => {
  await page.getByRole("searchbox").fill("measure spiral");
  await pick(page, "warmaster");
  await says(page, "2 sides");
  assert.ok(await box(page, "measure.spiral").isVisible());
});

onWorkbench("a curve, a replay and the cause follow the sliders", async (page) => {
  await showCurve(page, "morale.failed_attack");
  await says(page, "250,000 campaigns at each value");
  await panel(page).getByText("Numbers").first().press("Enter");
  await says(page, "18.6");
  assert.deepEqual(await panel(page).locator("tbody th").allTextContents(), ["-4", "-3", "-2", "-1", "0"]);

  await page.getByRole("tab", { name: "Curve" }).press("ArrowRight");
  await says(page, "none is more extreme for how often one defeat");
  await press(page, "Next →");
  await slider(page, "players").fill("4");
  await says(page, "played again on the same luck");
  const part = await panel(page).locator("pre").textContent();
  assert.match(part, /^Year 1, season 2/);
  assert.ok(
    wargauge(
      "replay",
      "hott",
      "--set",
      "players=4",
      "--campaign",
      await page.getByLabel("Or its number").inputValue(),
    ).includes(part),
  );

  await page.getByRole("tab", { name: "Replay" }).press("ArrowRight");
  await says(page, 'beaten as attacker" does most to raise');
});

onWorkbench("the smallest fix is found, and can be made", async (page) => {
  await page.getByRole("tab", { name: "Fix" }).click();
  await box(page, "Target").fill("8");
  await page.keyboard.press("Enter");
  await says(page, "write 0.08 or 8%");
  await box(page, "Target").fill("8%");
  await page.keyboard.press("Enter");
  await says(page, "Change morale.loss_scale from 1.0 to 0.75.");
  await press(page, "Make this change");
  await page.locator('.changed[data-key="morale.loss_scale"]').waitFor();
  assert.equal(await slider(page, "morale.loss_scale").inputValue(), "0.75");
  await says(page, "The change is made.");
  await page.getByPlaceholder(/^now [0-7]\.\d%/).waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Find the smallest fix");
});

onWorkbench("a trick is found, and its answer stays only with its own rules", async (page) => {
  await openFiles(page, {
    "dice.toml": `system = "recipe"
players = 2
rounds = 1
choices.dice = { default = 1, min = 1, max = 2, doc = "<b>Dice</b> rolled." }
tracks.score = 0
rules.roll = { at = "round_start", set = { score = "roll(dice, 1000, 1)" } }
standings.by = ["score"]
[[player]]
name = "Ann"
[[player]]
name = "Bo"`,
  });
  await page.locator('[data-key="choices.dice"]').waitFor();
  await page.getByRole("tab", { name: "Tricks" }).click();
  await page.locator("select[name=player]").selectOption({ label: "Bo" });
  await page.locator("select[name=effort]").selectOption("quick");
  await press(page, "Look for tricks");
  await says(page, "A player who sets dice to 2 gains 1");
  await says(page, 'dice is 1 ("<b>Dice</b> rolled")');
  await says(page, "Bo then wins 6");
  await says(page, "one strategy dominates");
  await page.locator("summary", { hasText: "sharp.toml" }).waitFor();

  await slider(page, "choices.dice").fill("2");
  await page.getByText("one strategy dominates").waitFor({ state: "hidden" });
  await press(page, "Look for tricks");
  await says(page, "No trick was found");
});

onWorkbench("a pasted table is forecast, and its position can be played on from", async (page) => {
  await page.getByRole("tab", { name: "Forecast" }).click();
  await says(page, "These rules also take: morale, provinces");
  const table = page.locator("textarea[name=standings]");
  await table.fill("Player\tMorale\tProvinces\n<b>Ann</b>\t12\t10\nBo\tlow\t0\nCy\t9\t2\nDi\t12\t4");
  await page.getByLabel("Rounds played").fill("4");
  await page.getByRole("button", { name: "Forecast", exact: true }).click();
  await says(page, 'morale must be a number, not "low"');

  await table.fill((await table.inputValue()).replace("low", "4"));
  await page.getByRole("button", { name: "Forecast", exact: true }).click();
  await says(page, "It is as good as over: <b>Ann</b> wins.");
  await page.getByRole("button", { name: "Download report.html" }).waitFor();
  await press(page, "Try changes from here");
  await says(page, "<b>Ann</b> wins most campaigns, 100%");
  await says(page, "from the end of season 4");
});

onWorkbench("a file opens with its own numbers, and its names stay text", async (page) => {
  await openFiles(page, {
    "club.toml":
      '\uFEFFextends = "hott"\nplayer = [{ name = "<script>" }, { name = "<img src=x>" }]\n[custom]\nrest = 3\n[formulas]\nwinter = "custom.rest"',
  });
  await says(page, "<img src=x>");
  await page.getByRole("searchbox").fill("rest");
  await showCurve(page, "custom.rest");
  await says(page, "at each value");
  await page.getByRole("tab", { name: "Replay" }).click();
  await panel(page).locator("svg text", { hasText: "<script>" }).waitFor();
  assert.equal(await page.locator("script, img").count(), 1);

  await openFiles(page, { "bad.toml": 'extends = "hott"\nplayers = 99' });
  await says(page, "bad.toml:2: players must be");
  await openFiles(page, { "old.toml": [0xf6] });
  await says(page, "old.toml:1: this is not UTF-8 text");
});

onWorkbench("every system plays", async (page) => {
  for (const [name, word] of [
    ["warmaster", "2 sides"],
    ["blood-in-the-sand", "4 factions"],
    ["total-war", "members"],
    ["script", "6 players;"],
  ]) {
    await pick(page, name);
    await panel(page).locator(".status", { hasText: word }).waitFor();
    await drawn(page);
  }
});

onWorkbench("a recipe's numbers slide, and a mistake in its formula is marked", async (page) => {
  await pick(page, "recipe");
  await says(page, "Share of players who end with no town: 2");
  await slider(page, "custom.levy").fill("8");
  await says(page, "Share of players who end with no town: 1");
  await page.getByRole("searchbox").fill("strength");
  await box(page, "battle.strength").fill("levy + twons");
  const mistake = page.locator('[data-key="battle.strength"] .mistake');
  await mistake.getByText('The nearest is "towns"').waitFor();
  assert.equal(await mistake.locator("mark").textContent(), "twons");
});

onWorkbench(
  "it fits a phone, where the verdict stays in view of the sliders",
  async (page) => {
    await slider(page, "morale.loss_scale").fill("0.5");
    const glance = page.locator(".glance", { hasText: "mild" });
    await glance.waitFor();
    const { y, height } = await glance.boundingBox();
    assert.ok(y >= 0 && y + height <= PHONE.viewport.height + 1);
    assert.match(await glance.textContent(), /\d%/);
    assert.ok(await glance.evaluate((line) => line.scrollHeight <= line.clientHeight));
    for (const name of [
      "Curve",
      "Replay",
      "Cause",
      "Fix",
      "Tricks",
      "Forecast",
      "Compare",
      "Sweep",
      "Edit",
      "Results",
    ]) {
      await page.getByRole("tab", { name }).click();
      await settled(page);
      assert.equal(await overflows(page), false, name);
    }
  },
  PHONE,
);
