import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, drawn, folder, launch, open, overflows, wargauge } from "./support.js";

const browser = await launch();
after(() => browser.close());

const ROGUE = "<script>alert(1)</script><!--<img src=x onerror=alert(2)>";
writeFileSync(
  join(folder, "games.csv"),
  `attacker,defender,winner,count\n${ROGUE},Elves,attacker,9\nElves,${ROGUE},attacker,4\n`,
);
writeFileSync(
  join(folder, "rogue.toml"),
  `extends = "hott"\nname = "${ROGUE}"\nplayer = [{ name = "${ROGUE}" }, { name = "<script>" }]`,
);

async function report(command, options) {
  const printed = wargauge(...command.split(" "), "--out", "out");
  const path = join(folder, "out", "report.html");
  const opened = await open(browser, pathToFileURL(path).href, options);
  if (options?.javaScriptEnabled !== false) await drawn(opened.page);
  return { ...opened, printed: printed.replace(/\s+/g, " "), bytes: statSync(path).size };
}

async function numbersOf(page, title) {
  const figure = page.locator("figure", { has: page.getByRole("heading", { name: title }) }).first();
  await figure.getByText("Numbers").press("Enter");
  await figure.locator("tbody").waitFor();
  return figure
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

function csv(name) {
  const [heading, ...rows] = readFileSync(join(folder, "out", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(heading.map((column, place) => [column, row[place]])));
}

// The words in charts that overprint others, or leave their chart's card.
function misplacedWords(page) {
  return page.locator("figure:has(.picture)").evaluateAll((figures) =>
    figures.flatMap((figure) => {
      const card = figure.getBoundingClientRect();
      const texts = [...figure.querySelectorAll("svg text")].filter((text) => text.textContent);
      const boxes = texts.map((text) => text.getBoundingClientRect());
      const isLevel = (place) => texts[place].getCTM().b === 0;
      const meet = (a, b) =>
        a.left + 1 < b.right && b.left + 1 < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
      return texts
        .filter(
          (_, place) =>
            boxes[place].left < card.left ||
            boxes[place].right > card.right ||
            (isLevel(place) &&
              boxes.some((box, other) => other < place && isLevel(other) && meet(box, boxes[place]))),
        )
        .map((text) => text.textContent);
    }),
  );
}

// What would be cut off at the edge of an A4 sheet, or of a box that scrolls. It leaves the page laid out for paper.
async function cutOffOnPaper(page) {
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  return page.locator(".page").evaluate((root) => {
    const edge = root.getBoundingClientRect().left + (180 / 25.4) * 96 + 1;
    return [...root.querySelectorAll("th, td, pre, svg, .ramp, .legend")]
      .filter(
        (one) =>
          one.getBoundingClientRect().right > edge ||
          (one.matches("pre") && one.scrollWidth > one.clientWidth),
      )
      .map((one) => one.textContent.slice(0, 40));
  });
}

// The lines of a name are joined, with no spaces.
async function wordsIn(figure) {
  return (await figure.locator("svg text").allTextContents()).map((text) => text.replaceAll(" ", ""));
}

const TUNE =
  "tune hott --campaigns 1e4 --vary morale.failed_attack --vary winter.flat --goal one_defeat_brittle_rate";
const COMMANDS = {
  "run hott --campaigns 1e4": "fan curves bars intervals heat",
  "run warmaster --campaigns 1": "fan curves bars intervals map map intervals heat",
  "run blood-in-the-sand --campaigns 20 --no-control": "fan curves bars map map intervals heat",
  "run total-war --campaigns 20": "fan curves bars map map intervals heat",
  "compare hott hott/gentle --campaigns 1e4 --across battle.momentum=0 --across battle.attacker_edge=0.3 --across targeting=weakest":
    "intervals intervals",
  "sweep hott --campaigns 1e4 --vary morale.failed_attack --vary break_point.rule --measure brittle_rate --replace":
    "intervals curves curves heat",
  "explain hott --campaigns 2000": "intervals intervals curves curves",
  [`${TUNE}<=0.08`]: "intervals",
  "fit games.csv": "intervals",
  "battle hott": "heat",
  "battle hott/field --set battle.samples=1 --set battle.army=raiders --set player.1.army=undead --set provinces.terrain=arable,fens":
    "heat heat heat",
  "battle warmaster": "intervals",
  "battle hott/field --worth --set battle.samples=1": "intervals intervals",
  "battle hott/field --house --set battle.samples=1": "intervals",
};

for (const [command, charts] of Object.entries(COMMANDS)) {
  test(`the report of ${command} is whole, on a phone, on a desk and on paper`, async () => {
    const { page, troubles, printed, bytes } = await report(command, PHONE);
    assert.ok(bytes < 1e6);
    const verdict = await page.locator(".verdict p").first().textContent();
    if (!command.startsWith("battle")) assert.ok(printed.includes(verdict), verdict);
    assert.equal(
      await page.locator("figure:has(svg)").evaluateAll((all) => all.map((one) => one.className).join(" ")),
      charts,
    );
    assert.deepEqual((await page.locator("h2").allTextContents()).slice(-3), [
      "The rules",
      "The assumptions",
      "To repeat this",
    ]);
    assert.equal(
      await page.locator("pre").last().textContent(),
      readFileSync(join(folder, "out", "repeat.txt"), "utf8").trim(),
    );
    assert.equal(await overflows(page), false);
    assert.deepEqual(await misplacedWords(page), []);

    await page.setViewportSize({ width: 1280, height: 900 });
    await page.waitForFunction(
      () =>
        document.querySelector("figure svg").getAttribute("width") > 400 ||
        document.querySelector("figure").className === "curves",
    );
    await drawn(page);
    assert.doesNotMatch(await page.locator("main").innerHTML(), /NaN|undefined/);
    assert.deepEqual(await misplacedWords(page), []);
    assert.deepEqual(await cutOffOnPaper(page), []);
    assert.deepEqual(troubles, []);
    await page.close();
  });
}

test("a run's charts show the figures of its CSV files, against the control", async () => {
  const { page } = await report("run hott --campaigns 2e4");
  const fan = await numbersOf(page, "Morale at the start");
  const rounds = csv("rounds.csv");
  assert.equal(fan.length, 12);
  rounds.forEach((round, place) => {
    assert.deepEqual(fan[place].slice(0, 2), [place < 6 ? "these rules" : "control", round.round]);
    assert.ok(Math.abs(parseFloat(fan[place][2]) - round.condition_mean) < 0.01);
    assert.ok(fan[place][2].endsWith(`from ${round.condition_p05} to ${round.condition_p95}`));
  });
  const landless = csv("summary.csv").find(({ metric }) => metric === "eliminated_at_end_rate");
  assert.equal(
    (await numbersOf(page, "Provinces at the end"))[0][2],
    `about ${(100 * landless.estimate).toPrecision(2)}%`,
  );
});

test("every variant is drawn to one scale, and every column of theirs is printed", async () => {
  const variants = Array.from({ length: 13 }, (_, place) => `v${place}.toml`);
  variants.forEach((name, place) =>
    writeFileSync(join(folder, name), `extends = "hott"\nmorale.loss_scale = ${place / 10}`),
  );
  const { page } = await report(`compare hott ${variants.join(" ")} --campaigns 2000`, {
    colorScheme: "dark",
  });
  const scales = await page
    .locator("figure svg")
    .evaluateAll((all) => all.map((svg) => [0, 0.1].map(svg.scale("x").apply).join()));
  assert.equal(scales.length, 13);
  assert.equal(new Set(scales).size, 1);

  const headings = () =>
    page.locator("section", { hasText: "Every measure" }).locator("thead th:visible").allTextContents();
  const onScreen = await headings();
  assert.deepEqual(await cutOffOnPaper(page), []);
  assert.deepEqual([...new Set(await headings())], onScreen);
  assert.deepEqual(
    await page
      .locator("figure")
      .first()
      .evaluate((one) => {
        const { printColorAdjust, backgroundColor } = getComputedStyle(one);
        return [printColorAdjust, backgroundColor];
      }),
    ["exact", "rgb(255, 255, 255)"],
  );
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  assert.deepEqual(await headings(), onScreen);
});

test("on a phone, long names and choices are written in full, and a tip stays on the screen", async () => {
  const names = ["North", "South"].map((end) => `The Most Honourable Order of Knights of the ${end}`);
  writeFileSync(join(folder, "long.csv"), `attacker,defender,winner\n${names},attacker\n${names},defender\n`);
  writeFileSync(
    join(folder, "long.toml"),
    `extends = "hott"\nplayer = [${names.map((name) => `{ name = "${name}" }`)}]`,
  );
  const hasAll = async (figure, wanted) => {
    const words = await wordsIn(figure);
    for (const name of wanted) assert.ok(words.includes(name.replaceAll(" ", "")), name);
  };
  const fit = await report("fit long.csv", PHONE);
  await hasAll(fit.page.locator("figure"), names);
  const run = await report("run long.toml --campaigns 500", { ...PHONE, hasTouch: true });
  for (const { page, printed } of [fit, run]) {
    for (const name of names) await page.getByRole("rowheader", { name }).first().waitFor();
    assert.ok(names.every((name) => printed.includes(name)));
  }

  for (const picture of await run.page.locator(":is(.fan, .intervals) .picture").all()) {
    const { width, height } = await picture.boundingBox();
    for (const x of [45, width - 15]) {
      await picture.tap({ position: { x, y: Math.min(40, height) } });
      const tip = await picture.locator(".tip:visible").boundingBox();
      assert.ok(tip.x >= 0 && tip.y >= 0 && tip.x + tip.width <= PHONE.viewport.width);
    }
  }

  const sweep = await report(
    "sweep warmaster --campaigns 2 --vary policy.strategy --vary elimination.rule --measure rounds --replace",
    PHONE,
  );
  const strategies = csv("points.csv").map((point) => point["policy.strategy"]);
  for (const title of [/^By policy.strategy$/, /^By \S+ and/])
    await hasAll(sweep.page.locator("figure", { has: sweep.page.getByText(title) }), strategies);
  assert.deepEqual(await misplacedWords(sweep.page), []);
});

test("large and small figures have no exponent, in words or on axes", async () => {
  for (const start of ["2000000..6000000:2000000", "0.0000002..0.0000006:0.0000002"]) {
    writeFileSync(
      join(folder, "gold.toml"),
      'extends = "recipe"\ntracks.gold.start = 1.5\nmeasures.hoard = { doc = "Gold.", at = "end", value = "gold" }',
    );
    const { page, printed } = await report(
      `sweep gold.toml --campaigns 64 --vary tracks.gold.start=${start} --vary rounds=2,3 --measure hoard --replace`,
      PHONE,
    );
    for (const summary of await page.getByText("Numbers").all()) await summary.press("Enter");
    await page.locator("figure.heat tbody").waitFor();
    const shown = await page.locator("svg text, td, th, .ramp, .answer").allTextContents();
    assert.ok(shown.includes(start.split(":")[1]));
    assert.doesNotMatch(shown.join(" ") + printed.slice(printed.indexOf("Done:")), /\de[+-]\d/);
    assert.deepEqual(await misplacedWords(page), []);
  }
});

test("the starter script's fan opens with everyone equal", async () => {
  const { page } = await report("run script --campaigns 100");
  assert.match((await numbersOf(page, "Towns at the start"))[0].at(-1), /nine in ten from 3 to 3$/);
});

test("a campaign can be stepped through from the keyboard", async () => {
  const { page } = await report("run hott --campaigns 100");
  const number = (await page.getByText("This is campaign").textContent()).match(/\d+/)[0];
  await page.getByRole("button", { name: "Next" }).press("Enter");
  await page.keyboard.press("Space");
  const part = await page.locator(".story pre").textContent();
  assert.match(part, /^Year 1, winter/);
  assert.ok(wargauge("replay", "hott", "--campaign", number).includes(part));
});

test("names stay text, with scripts and without", async () => {
  for (const [command, javaScriptEnabled] of [
    ["run rogue.toml --campaigns 500", true],
    ["run rogue.toml --campaigns 500", false],
    ["explain rogue.toml --campaigns 500", true],
  ]) {
    const { page, troubles } = await report(command, { javaScriptEnabled });
    assert.ok((await page.locator("h1").textContent()).startsWith(ROGUE));
    assert.ok((await page.title()).startsWith(ROGUE));
    assert.match(await page.locator("main").textContent(), /morale/);
    assert.equal(await page.locator("script").count(), 2);
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual(troubles, []);
  }
  const { page } = await report("run rogue.toml --campaigns 500");
  assert.equal(await page.locator("svg text", { hasText: /^<script>$/ }).count(), 1);
});

test("a sweep's page names its rules, as does that of an export", async () => {
  wargauge(..."sweep hott --set years=2 --vary winter.flat --campaigns 256 --out swept".split(" "));
  const { page } = await report("export swept");
  assert.match(await page.locator("main").textContent(), /It has years = 2\.The sweep varies winter\.flat/);
});

test("a sweep's page does not grow with its points", async () => {
  const sweep =
    "sweep hott --campaigns 256 --vary morale.loss_scale=0..2 --vary morale.victory --design lhs --replace --points";
  const small = await report(`${sweep} 800`);
  const large = await report(`${sweep} 3200`);
  assert.ok(large.bytes < 1.2 * small.bytes);
  assert.deepEqual(large.troubles, []);
});

test("text and lines stand out from the page, in light and dark", async () => {
  const brightness = (colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const grounds = [];
  for (const colorScheme of ["light", "dark"]) {
    const { page } = await report("run hott --campaigns 100", { colorScheme });
    const of = async (name) =>
      brightness(
        await page.evaluate((name) => {
          document.body.style.color = `var(--${name})`;
          return getComputedStyle(document.body).color;
        }, name),
      );
    const least = { ink: 7, muted: 4.5, accent: 4.5, warning: 4.5, control: 3, "series-0": 3, "series-1": 3 };
    for (const [name, wanted] of Object.entries(least)) {
      for (const ground of ["paper", "card", "tint"]) {
        const ratio = (await of(name)) / (await of(ground));
        assert.ok(Math.max(ratio, 1 / ratio) >= wanted, `${name} on ${ground}, ${colorScheme}`);
      }
    }
    grounds.push(await of("paper"));
  }
  assert.ok(grounds[0] > 10 * grounds[1]);
});
