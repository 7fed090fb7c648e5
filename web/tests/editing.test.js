// From nothing to a campaign of one's own, by forms and as text.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import {
  box,
  download,
  editor,
  onWorkbench,
  openFiles,
  panel,
  pick,
  press,
  retype,
  says,
  settled,
  slider,
  textInEditor,
  visit,
} from "./driving.js";
import { PHONE, overflows, wargauge } from "./support.js";

const part = (page, name) => page.getByRole("group", { name, exact: true });
const unfold = (page, title) => page.locator(".forms summary").getByText(title, { exact: true }).click();

function paste(input, text) {
  return input.evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    target.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

async function beginOwn(page) {
  await press(page, "New…");
  await press(page, "Start my own campaign");
  await says(page, "8 players, 7 rounds");
}

onWorkbench(
  "a league is made by forms alone, and its file gives the command line the same verdict",
  async (page) => {
    await beginOwn(page);
    await box(page, "Its name").fill("Tuesday <b>night</b>");
    await box(page, "Players").fill("3");
    await box(page, "Rounds").fill("5");
    await page.getByLabel("Who meets whom", { exact: true }).selectOption("swiss");
    await unfold(page, "Players");
    await press(page, "Name the players");
    await press(page, "Add a player");
    await box(page, "Player 4").fill('Zoë "the Red"');
    await box(page, "Skill of player 4").fill("1");
    await box(page, "Draw rate").fill("20%");
    await box(part(page, "track 2"), "Name").selectText();
    await page.keyboard.type("Army size", { delay: 80 }); // while the last edit is being played
    await page.keyboard.press("Tab");
    await page.keyboard.type("500");
    assert.equal(await box(page, "Strength").inputValue(), "army_size");

    await unfold(page, "Tables");
    await press(page, "Add a table");
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.type("injury\n");
    await paste(box(page, "Row 1 gives"), "D6\tResult\n1-4\t0\n5-6\t-100\n");
    await press(page, "Add a rule");
    const rule = part(page, "rule 3");
    await rule.getByLabel("Only if").fill("lost");
    await rule.getByLabel("Track").selectOption("army_size");
    await box(rule, "Amount").fill("injry(d6)");
    await rule.getByText('The nearest is "injury"').waitFor();
    assert.equal(await rule.locator("mark").textContent(), "injry");
    await box(rule, "Amount").fill("injury(d6)");
    await says(page, 'Zoë "the Red"');
    await settled(page);

    const path = await download(page, "Download the rule file");
    assert.match(readFileSync(path, "utf8"), /^# A club league.*army_size = 500\n.*5-6 = -100\n/s);
    const printed = wargauge("run", path, "--no-report").replace(/\s+/g, " ");
    assert.match(printed, /Tuesday <b>night<\/b>.*4 players, 5 rounds/);
    for (const sentence of await panel(page).locator(".verdict p").allTextContents())
      assert.ok(printed.includes(sentence), sentence);
  },
);

onWorkbench(
  "the forms begin from the values that are played, and a league goes by its name",
  async (page) => {
    await openFiles(page, { "plain.toml": 'system = "recipe"\nrounds = 2' });
    await says(page, "2 rounds");
    await visit(page, "Edit");
    assert.equal(await page.getByLabel("Who meets whom", { exact: true }).inputValue(), "random");
    await beginOwn(page);
    await visit(page, "Controls");
    await slider(page, "custom.prize").fill("150");
    await slider(page, "players").fill("4");
    await visit(page, "Edit");
    await box(part(page, "number 1"), "Name").fill("bounty");
    await page.keyboard.press("Enter");
    await unfold(page, "Players");
    await press(page, "Name the players");
    await paste(box(page, "Player 3"), "Ann\nBob\t0.5\nCat\n");
    await says(page, "5 players");
    await box(page, "Its name").fill("Summer Cup");
    await press(page, "Pin as baseline");
    assert.equal(await page.locator(".baseline b").textContent(), "Summer Cup");
    assert.match(await textInEditor(page), /bounty = \{ default = 150.*name = "Bob"\nskill = 0.5/s);
  },
);

onWorkbench("a name that cannot be had is refused, with the reason", async (page) => {
  await beginOwn(page);
  for (const [name, reason] of [
    ["prize", "Something else is called prize already."],
    ["Round", "round means something already"],
    ["D6", "would be read as dice"],
    ["2nd", "begins with a letter"],
  ]) {
    await box(part(page, "track 1"), "Name").fill(name);
    await page.keyboard.press("Enter");
    await part(page, "track 1").getByText(reason).waitFor();
    assert.equal(await box(part(page, "track 1"), "Name").inputValue(), "points");
  }
});

onWorkbench(
  "the editor completes headings, keys, choices and names, and marks a mistake at its place",
  async (page) => {
    await pick(page, "recipe");
    await visit(page, "Edit");
    await box(page, "Strength").waitFor();
    await press(page, "Text");
    await editor(page).press("ControlOrMeta+End");
    for (const [typed, offered] of [
      ["\n[rul", "rules"],
      ['.tax]\nat = "round_e', "round_end"],
      ['"\nad', "add"],
      ["tow", "towns"],
      ['"lev', "levy"],
      [" - twons + high", "highest("],
    ]) {
      await page.keyboard.type(typed);
      await page
        .locator(".cm-tooltip-autocomplete [aria-selected]")
        .getByText(offered, { exact: true })
        .waitFor();
      await page.waitForTimeout(100); // a list that has only just opened takes no key
      await page.keyboard.press("Tab");
    }
    await page.keyboard.type('towns)" }');
    await page.locator(".editor .mistake").getByText('The nearest is "towns"').waitFor();
    assert.equal(await page.locator(".fault").textContent(), "twons");
    assert.match(
      await textInEditor(page),
      /\[rules.tax]\nat = "round_end"\nadd = \{ towns = "levy - twons \+ highest\(towns\)" }$/,
    );
    assert.equal(await page.locator("header option:checked").textContent(), "my-recipe.toml");
    await pick(page, "recipe");
    await says(page, "6 players, 8 rounds");
  },
);

onWorkbench("a script's controls follow its edits, and its mistakes are marked", async (page) => {
  await pick(page, "script");
  await slider(page, "levy").fill("5");
  await visit(page, "Edit");
  await editor(page).waitFor();
  const code = await textInEditor(page);
  await retype(page, code.replace("local before = {", "local before = oops.x or {"));
  await page.locator(".editor .mistake").getByText("oops").waitFor();
  assert.match(
    await page
      .locator(".fault")
      .allTextContents()
      .then((all) => all.join("")),
    /^local before = oops/,
  );
  await retype(page, code.replaceAll("levy", "militia").replace("default = 3,", "default = 5,"));
  await visit(page, "Controls");
  await slider(page, "militia").waitFor();
  await page.getByText("Kept for when these rules have them again: levy.").waitFor();
  await box(page, "towns").fill("3");
  await page.locator('.changed[data-key="towns"]').getByText("was 5").waitFor();
  const printed = wargauge("rules", await download(page, "Download the rule file"));
  assert.match(printed, /^towns = 3$/m);
  assert.match(printed, /militia/);
});

onWorkbench(
  "a slider's value is written into the text on request, and an edit of it takes its place",
  async (page) => {
    await openFiles(page, { "mine.toml": 'extends = "hott"\nyears = 2 # for now\n' });
    await says(page, "2 years");
    await slider(page, "years").fill("4");
    await slider(page, "morale.victory").fill("3");
    await visit(page, "Edit");
    await editor(page).getByText("for now").waitFor();
    await retype(page, 'extends = "hott"\nyears = 5 # for now\n');
    await says(page, "5 years");
    await page.getByText("you have changed morale.victory.").waitFor();
    await press(page, "Write it in");
    assert.equal(
      await textInEditor(page),
      'extends = "hott"\nyears = 5 # for now\n\n[morale]\nvictory = 3\n',
    );
  },
);

onWorkbench(
  "the first choices and the forms fit a phone",
  async (page) => {
    await press(page, "New…");
    await page.getByText("Begin with another kind").click();
    assert.equal(await overflows(page), false);
    await page
      .getByRole("button", { name: /^An escalation league/ })
      .last()
      .click();
    await box(page, "Row 3 gives").waitFor();
    assert.equal(await overflows(page), false);
  },
  PHONE,
);
