// No work is lost, and no answer passes for one to another question.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  box,
  browser,
  download,
  drop,
  editor,
  isServed,
  onWorkbench,
  openFiles,
  panel,
  pick,
  press,
  retype,
  says,
  settled,
  showCurve,
  slider,
  textInEditor,
  tick,
  url,
  visit,
} from "./driving.js";
import { checkout, filesAt, folder, open, serve, wargauge } from "./support.js";

const LEAGUE = ["shop.toml", "shop-map.toml", "shop-members.csv"].map(
  (name) => `experiments/leagues/${name}`,
);
const FAILING = `parameters = { { key = "risk", default = 1, min = 0, max = 4 } }
function play(c)
  c:battle(1, 2)
  c:end_round { holdings = { 1, 1 } }
  if c.params.risk == 3 then error("three is too many") end
end`;

const choice = (page, name) => panel(page).getByRole("combobox", { name, exact: true });
const isKept = (page) => page.waitForFunction(() => sessionStorage.length > 0);

onWorkbench(
  "a reload, and Back, restore the rules, the baseline, the tab and the steps to undo",
  async (page) => {
    await slider(page, "years").fill("2");
    await press(page, "Pin as baseline");
    await openFiles(page, { "club.toml": 'extends = "hott"\nplayers = 4' });
    await says(page, "4 players");
    await visit(page, "Fix");
    await box(page, "Target").fill("8%");
    await box(page, "morale.victory").fill("3");
    for (const leave of [() => page.reload(), () => page.goto("about:blank").then(() => page.goBack())]) {
      await leave();
      await page.locator('.changed[data-key="morale.victory"]').waitFor();
      assert.equal(await page.locator("header option:checked").textContent(), "club.toml");
      assert.match(await page.locator(".baseline").textContent(), /hott \(years = 2\)$/);
      assert.equal(await box(page, "Target").inputValue(), "8%");
    }
    await press(page, "Undo");
    await page.locator(".changed").waitFor({ state: "detached" });
    await pick(page, "hott");
    await page.locator('.changed[data-key="years"]').waitFor();
  },
);

test("work is offered again in a new tab, and two tabs keep their own", async () => {
  const context = await browser.newContext();
  const begin = async () => {
    const page = await context.newPage();
    await page.goto(url);
    if (isServed) await press(page, "New…");
    return page;
  };
  const first = await begin();
  await press(first, "Try an example");
  await slider(first, "players").fill("4");
  await says(first, "4 players");
  const second = await begin();
  await second.getByText(": hott (players = 4)").waitFor();
  await press(second, "Carry on");
  await slider(second, "players").fill("8");
  await slider(first, "years").fill("2");
  await Promise.all([isKept(first), isKept(second), says(second, "8 players")]);
  await Promise.all([first.reload(), second.reload()]);
  await Promise.all([says(first, "4 players, 2 years"), says(second, "8 players, 3 years")]);
  await context.close();
});

test("a browser that will keep nothing says so", async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new Error("storage is off");
    };
  });
  await page.goto(url);
  if (!isServed) await press(page, "Try an example");
  await page.getByText("This browser is not keeping your work (storage is off)").waitFor();
  await says(page, "The morale rules are harsh.");
  await page.close();
});

onWorkbench("a player's settings wait while there are fewer players", async (page) => {
  await box(page, "players").fill("10");
  await page.getByRole("searchbox").fill("player 9 name");
  await box(page, "player.9.name").fill("Nine");
  await page.getByRole("searchbox").fill("");
  for (const raise of [() => press(page, "Undo"), () => slider(page, "players").fill("10")]) {
    await slider(page, "players").fill("4");
    await says(page, "4 players");
    await raise();
    await says(page, "10 players");
    await says(page, "Nine");
  }
});

onWorkbench("every edit can be undone and done again, and broken text can be saved", async (page) => {
  await pick(page, "script");
  await slider(page, "levy").fill("5");
  await press(page, "Reset all");
  await press(page, "Undo");
  assert.equal(await slider(page, "levy").inputValue(), "5");
  await box(page, "towns").fill("7");
  await page.keyboard.press("ControlOrMeta+z");
  assert.equal(await box(page, "towns").inputValue(), "3");

  await visit(page, "Edit");
  await retype(page, "function play( -- é");
  await page.locator(".editor .mistake").waitFor();
  assert.equal(await textInEditor(page), "function play( -- é");
  await editor(page).press("ControlOrMeta+z");
  await editor(page).getByText("A border war").waitFor();
  await editor(page).press("ControlOrMeta+Shift+z");
  await page.reload();
  await editor(page).getByText("-- é").waitFor();

  await openFiles(page, { "half.toml": 'extends = "hott"\nplayers = ' });
  await says(page, "half.toml:2");
  assert.equal(
    readFileSync(await download(page, "Download the rule file"), "utf8"),
    'extends = "hott"\nplayers = ',
  );
});

onWorkbench("a second file leaves the first, and a broken script opens to be mended", async (page) => {
  await openFiles(page, { "one.toml": 'extends = "hott"\nplayers = 4' });
  await says(page, "4 players");
  await openFiles(page, { "two.lua": "function play(c)\n  c:end_round { holdings = c:each(1) \nend" });
  await page.locator(".editor .mistake").waitFor();
  await retype(page, "function play(c)\n  c:end_round { holdings = c:each(1) }\nend");
  await says(page, "2 players;");
  await pick(page, { label: "one.toml" });
  await says(page, "4 players");

  await openFiles(page, { "one.toml": 'extends = "hott"\nplayers = 8' });
  await page.getByText("This replaces what was here of one.toml.").waitFor();
  await press(page, "Undo");
  await says(page, "4 players");
  await press(page, "Remove this file");
  await page.locator("header option", { hasText: "one.toml" }).waitFor({ state: "detached" });
});

// In a folder with nothing else in it.
function playAlone(path, ...words) {
  const alone = join(folder, `alone-${path.length}-${words[0]}`);
  mkdirSync(alone, { recursive: true });
  renameSync(path, join(alone, "rules.toml"));
  const text = readFileSync(join(alone, "rules.toml"), "utf8");
  assert.doesNotMatch(text, /= "(\/|\.\.)/);
  wargauge(
    words[0],
    join(alone, "rules.toml"),
    ...words.slice(1),
    "--campaigns",
    "20",
    "--out",
    join(alone, "out"),
  );
  return { text, out: join(alone, "out") };
}

onWorkbench("rules travel whole, from the page and from its report", async (page) => {
  const study =
    'extends = "shop.toml"\nname = "Ours"\ndescription = "For Fridays."\n[vary]\ncampaign.weeks = [2, 3]';
  await drop(page, { ...filesAt(...LEAGUE), "study.toml": study });
  await page.getByRole("searchbox").fill("weeks");
  await box(page, "campaign.weeks").fill("1");
  await says(page, "1 week");
  const { text, out } = playAlone(await download(page, "Download the rule file"), "sweep");
  assert.match(text, /^name = "Ours"\ndescription = "For Fridays."$/m);
  assert.equal(readFileSync(join(out, "points.csv"), "utf8").trim().split("\n").length, 3);

  const report = await open(browser, `file://${await download(page, "Download the report")}`);
  await report.page.getByText("resolved.toml", { exact: true }).click();
  const saved = playAlone(await download(report.page, "Save resolved.toml"), "run");
  assert.match(readFileSync(join(saved.out, "seats.csv"), "utf8"), /Khador/);
  await report.page.close();
});

onWorkbench("a CSV that is asked for at once has the final figures", async (page) => {
  await pick(page, "script");
  await box(page, "seasons").fill("1");
  const csv = readFileSync(await download(page, "Download the CSV"), "utf8");
  wargauge(
    "run",
    "script",
    "--set",
    "seasons=1",
    "--set",
    "name=script, changed",
    "--no-report",
    "--out",
    "final",
  );
  assert.equal(csv, readFileSync(join(folder, "final", "summary.csv"), "utf8"));
});

// Only a server reads a file again.
if (isServed) {
  onWorkbench(
    "a served file's CSV and baseline are of what was shown, whatever becomes of it",
    async (page) => {
      const save = (years) => writeFileSync(join(folder, "ours.toml"), `extends = "hott"\nyears = ${years}`);
      save(2);
      wargauge("run", "ours.toml", "--no-report", "--out", "shown");
      await pick(page, "ours.toml");
      await says(page, "2 years");
      save(1);
      assert.equal(
        readFileSync(await download(page, "Download the CSV"), "utf8"),
        readFileSync(join(folder, "shown", "summary.csv"), "utf8"),
      );
      await press(page, "Pin as baseline");
      await says(page, "years from 2 to 1");
      save(4);
      await page.evaluate(() => dispatchEvent(new Event("focus")));
      await says(page, "years from 2 to 4");
      await showCurve(page, "years");
      await says(page, "at each value");
      save("");
      await page.evaluate(() => dispatchEvent(new Event("focus")));
      await says(page, "ours.toml:2");
      await visit(page, "Edit");
      await page.locator(".editor .mistake").waitFor();
      save(3);
    },
  );

  test("the rules in any command's report travel whole", () => {
    mkdirSync(join(folder, "maps"));
    writeFileSync(
      join(folder, "maps/isles.toml"),
      readFileSync(join(checkout, "experiments/maps/the-mere.toml")),
    );
    writeFileSync(
      join(folder, "war.toml"),
      'extends = "warmaster"\ncampaign.years = 1\nmap.file = "maps/isles.toml"',
    );
    writeFileSync(
      join(folder, "log.csv"),
      `attacker,defender,winner\n${"Blue,Red,Blue\nRed,Blue,Red\nBlue,Red,Red\nRed,Blue,Blue\n".repeat(3)}`,
    );
    for (const command of [
      "sweep war.toml --vary setup.town_fort=1,2 --campaigns 20",
      "tune war.toml --vary campaign.years=1,2 --goal rounds>=6 --campaigns 200",
      "fit log.csv --rules war.toml",
    ]) {
      wargauge(...command.split(" "), "--out", "told");
      const json = readFileSync(join(folder, "told/report.html"), "utf8").match(
        /application\/json">(.*?)<\/script>/s,
      )[1];
      const files = JSON.parse(json).sections.flatMap(({ files }) => files);
      assert.ok(files.length > 0);
      for (const { text } of files) {
        writeFileSync(join(folder, "moved.toml"), text);
        playAlone(join(folder, "moved.toml"), "run");
      }
    }
  });

  test("served rules travel with no folder of the designer's", async () => {
    const own = await serve(join(checkout, LEAGUE[0]));
    for (const file of ["rules", "source"]) {
      const { text } = (await own.ask("download", { rules: { name: join(checkout, LEAGUE[0]) }, file })).last
        .file;
      assert.ok(!text.includes(checkout));
      writeFileSync(join(folder, "moved.toml"), text);
      playAlone(join(folder, "moved.toml"), "run");
    }
    own.child.kill();
  });

  // The server's own limit is two minutes, so its last line is put in place of the last ranking.
  onWorkbench(
    "at the time limit the best ranking so far stands, and can be tried for again",
    async (page) => {
      await page.route("**/api/explain", async (route) => {
        if (route.request().postDataJSON().unhurried) return route.continue();
        const lines = (await (await route.fetch()).text()).split("\n");
        const limit = JSON.stringify({ mistakes: [{ key: "", message: "This stopped at the limit." }] });
        return route.fulfill({ body: `${lines.find((line) => line.startsWith('{"page"'))}\n${limit}\n` });
      });
      await visit(page, "Cause");
      await says(page, "Below is the best answer so far");
      await says(page, "does most to raise");
      assert.equal(await panel(page).locator(".stale").count(), 0);
      await press(page, "Try again");
      await settled(page);
      assert.equal(await panel(page).getByRole("alert").textContent(), "");
    },
  );
}

onWorkbench("a fix can be made only while it answers the question on show", async (page) => {
  const apply = page.getByRole("button", { name: "Make this change" });
  await visit(page, "Fix");
  await box(page, "Target").fill("8%");
  const measure = await choice(page, "Measure").inputValue();
  await page.keyboard.press("Enter");
  await says(page, "Change morale.loss_scale from 1.0 to 0.75.");
  for (const [change, changeBack] of [
    [() => box(page, "Target").fill("2%"), () => box(page, "Target").fill("8%")],
    [() => tick(page, "morale.loss_scale").uncheck(), () => tick(page, "morale.loss_scale").check()],
    [() => slider(page, "years").fill("2"), () => press(page, "Undo")],
  ]) {
    await change();
    await says(page, "Out of date");
    assert.ok(await apply.isDisabled());
    await changeBack();
    await apply.and(page.locator(":enabled")).waitFor();
  }
  await press(page, "Pin as baseline");
  await pick(page, "recipe");
  await choice(page, "Measure").getByText("not in these rules").waitFor({ state: "attached" });
  assert.ok(await apply.isHidden());
  await pick(page, "hott");
  await says(page, "Change morale.loss_scale from 1.0 to 0.75.");
  assert.equal(await choice(page, "Measure").inputValue(), measure);
  await apply.click();
  await says(page, "The change is made.");
});

onWorkbench("a sweep is marked once the rules have moved on", async (page) => {
  await visit(page, "Sweep");
  await page.getByLabel("Campaigns at each").fill("100");
  await press(page, "Start the sweep");
  await says(page, /Done: \d+ of/);
  await slider(page, "years").fill("2");
  await says(page, "This sweep is of hott as it was then");
  await press(page, "Undo");
  await panel(page).locator(".caveat").waitFor({ state: "hidden" });
});

onWorkbench("a value that is typed stays with its own rules", async (page) => {
  await box(page, "players").evaluate((input) => {
    input.value = "4";
    input.dispatchEvent(new Event("input"));
    const list = document.querySelector("header select");
    list.value = "hott/gentle";
    list.dispatchEvent(new Event("change"));
  });
  await says(page, "6 players, 3 years of 2 seasons; 1,000,000");
  assert.equal(await page.locator(".changed").count(), 0);
  await pick(page, "hott");
  await says(page, "4 players");
});

onWorkbench("a curve leaves out a value that fails, and a replay shows the failure", async (page) => {
  await openFiles(page, { "risk.lua": FAILING });
  await showCurve(page, "risk");
  await says(page, /3 is left out: .*three is too many/);
  await settled(page);
  await panel(page).getByText("Numbers").first().press("Enter");
  await panel(page).locator("tbody th").first().waitFor();
  assert.deepEqual(await panel(page).locator("tbody th").allTextContents(), ["0", "1", "2", "4"]);
  await visit(page, "Replay");
  await settled(page);
  await slider(page, "risk").fill("3");
  await panel(page).locator(":not(pre)", { hasText: "three is too many" }).last().waitFor();
});

onWorkbench("a curve shows where the rules stand when their value is none", async (page) => {
  await openFiles(page, {
    "zeal.toml": 'extends = "recipe"\nrounds = 2\nchoices.zeal = 1\nbattle.edge = "zeal / 2"',
  });
  await says(page, "2 rounds");
  await page.getByRole("searchbox").fill("player 1 zeal");
  await showCurve(page, "player.1.zeal");
  await says(page, "It is now none");
  await panel(page).locator("svg text", { hasText: /^now$/ }).first().waitFor();
});

onWorkbench("a replay no longer claims to show a measure once the rules have changed", async (page) => {
  const shows = choice(page, "Find a campaign that shows");
  await visit(page, "Replay");
  await says(page, "none is more extreme");
  const measure = await shows.inputValue();
  await slider(page, "morale.loss_scale").fill("0.25");
  await says(page, "played again on the same luck");
  assert.equal(await shows.inputValue(), "");
  await slider(page, "morale.loss_scale").fill("1.5");
  await shows.selectOption(measure);
  await says(page, "none is more extreme");
});

onWorkbench("a slider can go back to the rules' own value", async (page) => {
  await pick(page, "warmaster");
  await slider(page, "campaign.years").press("ArrowRight");
  await page.locator(".changed").waitFor();
  await page.keyboard.press("ArrowLeft");
  await page.locator(".changed").waitFor({ state: "detached" });
});
