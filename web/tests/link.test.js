import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import {
  box,
  browser,
  download,
  drop,
  isServed,
  onWorkbench,
  openFiles,
  panel,
  pick,
  press,
  says,
  settled,
  slider,
  tick,
  url,
  visit,
} from "./driving.js";
import { filesAt, open } from "./support.js";

const linkTo = (shared) =>
  `1.${deflateSync(typeof shared === "string" ? shared : JSON.stringify(shared)).toString("base64url")}`;

// In a browser that has never seen them. From a disk they are in a copy of the page.
async function shareAndOpen(page) {
  let address, link;
  if (isServed) {
    await press(page, "Share");
    address = await box(page, "The link").inputValue();
    assert.equal(page.url(), address);
    link = address.split("#")[1];
  } else {
    address = `file://${await download(page, "Share")}`;
    link = readFileSync(new URL(address), "utf8").match(/<script id="shared".*?>(.*?)</)[1];
  }
  return {
    ...(await open(browser, address)),
    json: inflateSync(Buffer.from(link.slice(2), "base64url")).toString(),
  };
}

onWorkbench(
  "a link holds the rules, their files and changes, the baseline and the tab, and nothing else",
  async (page) => {
    await pick(page, "script");
    await press(page, "Pin as baseline");
    await openFiles(page, { "private.csv": "not for the club" });
    await page.getByText("Opened private.csv").waitFor();
    await drop(page, filesAt("experiments/scripts/tug-of-war.toml", "experiments/scripts/tug-of-war.lua"));
    await page
      .locator("header option:checked", { hasText: "tug-of-war.toml" })
      .waitFor({ state: "attached" });
    await page.getByRole("searchbox").fill("spiral");
    await box(page, "measure.spiral").fill("2");
    await page.locator(".changed").waitFor({ state: "attached" });
    await visit(page, "Replay");
    await page.getByLabel("Or its number").fill("77");
    await page.keyboard.press("Enter");
    await says(page, "Campaign 77");

    const theirs = await shareAndOpen(page);
    assert.doesNotMatch(theirs.json, /private/);
    await says(theirs.page, "Campaign 77");
    await Promise.all([settled(theirs.page), settled(page)]);
    assert.equal(await panel(theirs.page).textContent(), await panel(page).textContent());
    await theirs.page.getByRole("button", { name: "Unpin the baseline" }).waitFor();
    assert.equal(
      await theirs.page.locator('.changed[data-key="measure.spiral"] input').last().inputValue(),
      "2",
    );

    await pick(page, "hott");
    assert.doesNotMatch(page.url(), /#/);

    // They pass on a comparison of their own.
    await pick(theirs.page, "recipe");
    await visit(theirs.page, "Compare");
    for (const name of ["hott", "hott/gentle"])
      await theirs.page.getByLabel("Add other rules").selectOption(name);
    await box(theirs.page, "Name of variant 2").waitFor();
    const third = await shareAndOpen(theirs.page);
    await says(third.page, "hott/gentle cures the harshness");
    assert.deepEqual([...theirs.troubles, ...third.troubles], []);
    await Promise.all([theirs.page.close(), third.page.close()]);
  },
);

onWorkbench("a link to a fix has its goals and its ticks", async (page) => {
  await visit(page, "Fix");
  await panel(page).getByRole("combobox", { name: "Measure" }).selectOption("repeat_loss_rate");
  await box(page, "Target").fill("52%");
  await tick(page, "morale.victory").uncheck();
  const theirs = (await shareAndOpen(page)).page;
  await theirs.getByRole("button", { name: "Find the smallest fix" }).waitFor();
  assert.equal(
    await panel(theirs).getByRole("combobox", { name: "Measure" }).inputValue(),
    "repeat_loss_rate",
  );
  assert.equal(await box(theirs, "Target").inputValue(), "52%");
  const ticks = (page) => page.locator(".keys :checked").evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(await ticks(theirs), await ticks(page));
  await theirs.close();
});

// It was made by the first version that had links, so it must always open.
test("a link of version 1 opens", async () => {
  const { page } = await open(
    browser,
    `${url}#1.eJwdjEsKAjEMhu_yr0uZjZtuPYYMEiVqMW0lSUdk6N2ls_4eO7QLG9KOSoWR8GruCDB2z_V5kNKUhKM0s6vdSaa2xBPGCHC6IeHcdWME5PrpfjRv_iHhm6uzxofQfBYm6zprjICNNFOd9mUdfz3qLYw`,
  );
  await says(page, "at each value");
  assert.equal(await slider(page, "morale.loss_scale").inputValue(), "0.5");
  assert.equal(await panel(page).getByLabel("Parameter").inputValue(), "winter.flat");
  await page.close();
});

onWorkbench("a bad link is named for what it is, and the rules on show stay", async (page) => {
  await slider(page, "years").fill("2");
  const good = linkTo({ rules: { name: "hott/gentle", settings: { players: "4" } } });
  for (const [link, cause] of [
    [good.slice(0, -9), "has been cut short"],
    [`7${good.slice(1)}`, "of version 7, so it needs a later wargauge"],
    [linkTo({ rules: { name: "hott", settings: { years: { deep: 1 } } } }), "is damaged"],
    [linkTo(" ".repeat(3e8)), "over the limit of 8 MB"],
    [linkTo("null"), "is damaged"],
  ]) {
    await page.evaluate((link) => (location.hash = link), link);
    await page.locator(".notice").getByText(cause).waitFor();
  }
  assert.equal(await slider(page, "years").inputValue(), "2");
  await page.evaluate((link) => (location.hash = link), good);
  await says(page, "4 players");
  await slider(page, "players").fill("8");
  await says(page, "8 players");
  await page.goBack();
  await says(page, "4 players");
  await page.goForward();
  await says(page, "8 players");
  await page.evaluate(
    (link) => (location.hash = link),
    linkTo({ rules: { name: "hott", settings: { luck: "1" } } }),
  );
  await page.getByText("The link sets luck, which these rules do not have.").waitFor();
});

onWorkbench("a link's files stay apart from the user's own", async (page) => {
  const mine = 'extends = "base.toml"';
  await openFiles(page, { "mine.toml": mine, "base.toml": 'extends = "hott"\nplayers = 4' });
  await says(page, "4 players");
  const files = { "mine.toml": mine, "base.toml": 'extends = "hott"\nplayers = 8' };
  await page.evaluate((link) => (location.hash = link), linkTo({ rules: { name: "mine.toml", files } }));
  await says(page, "8 players");
  await pick(page, { label: "mine.toml" });
  await says(page, "4 players");
  await pick(page, { label: "mine.toml, from the link" });
  await says(page, "8 players");
});

test("a link's text stays text, and its script is contained and can be stopped", async () => {
  const name = "<img src=x onerror=alert(1)>.lua";
  const linkFor = (script) =>
    linkTo({ rules: { name, files: { [name]: script }, settings: { players: "2" } }, tab: "<b>" });
  const slow = "function play(c) for i = 1, 2e7 do end c:end_round { holdings = { 1, 1 } } end";
  const { page, troubles } = await open(browser, `${url}#${linkFor(slow)}`);
  await page.locator('.changed[data-key="players"]').waitFor({ state: "attached" });
  await press(page, "Stop");
  await says(page, "Stopped.");
  for (const [script, cause] of [
    ["function play(c) while true do end end", "Is there a loop that never ends?"],
    ["function play(c) io.open('x') end", "That part of Lua is left out"],
    ["function play(c) local t = 'x' while true do t = t .. t end end", "MB of memory"],
    ["function play(c) local function f() return 1 + f() end f() end", /stack overflow|MB of memory/],
    ["function play(c) error('<script>alert(1)</script>') end", "<script>alert(1)</script>"],
  ]) {
    await page.evaluate((link) => (location.hash = link), linkFor(script));
    await says(page, cause);
  }
  await pick(page, "hott");
  await says(page, "The morale rules are harsh.");
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(troubles, []);
  await page.close();
});
