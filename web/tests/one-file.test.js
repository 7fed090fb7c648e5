// What only the page of ./bundle has. The other tests of the workbench are run on it too.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { test } from "node:test";
import { box, browser, onWorkbench, pick, press, says, slider, url } from "./driving.js";
import { checkout, filesAt, folder, oneFile, open, openOneFile, serve, wargauge } from "./support.js";

const crews = { 1: await openOneFile(browser, 1), 3: await openOneFile(browser, 3) };

async function assertSameCsv(rules, source, campaigns, ...options) {
  wargauge("run", source, "--campaigns", String(campaigns), "--no-report", "--out", "native", ...options);
  const native = readFileSync(join(folder, "native", "summary.csv"), "utf8");
  for (const [workers, { ask }] of Object.entries(crews)) {
    const { last, refusal } = await ask("download", { rules, file: "csv", campaigns });
    assert.equal(last.file?.text ?? refusal, native, `${rules.name} on ${workers}`);
  }
}

test("every built-in gives the command line's bytes, on one worker and on three", async () => {
  const names = (await crews[1].ask("offered", {})).last.offered.map(({ name }) => name);
  assert.deepEqual(
    [...names].sort(),
    wargauge("rules")
      .match(/^[a-z][\w/-]+(?= {2})/gm)
      .sort(),
  );
  for (const name of names) {
    // Some are past the campaigns that are spliced, and none is a whole number of blocks.
    const campaigns = /^(hott|recipe)$/.test(name)
      ? 300_001
      : /^(hott|recipe)/.test(name)
        ? 9001
        : name.includes("/")
          ? 301
          : 2601;
    await assertSameCsv({ name }, name, campaigns);
  }
  assert.equal(crews[3].page.workers().length, 3);
});

test("so do the examples, and what users of 1.0.0 stored", async () => {
  const stored = "tests/release/1.0.0/stored/";
  for (const paths of [
    [
      "experiments/leagues/shop.toml",
      "experiments/leagues/shop-map.toml",
      "experiments/leagues/shop-members.csv",
    ],
    ["experiments/scripts/tug-of-war.toml", "experiments/scripts/tug-of-war.lua"],
    ["experiments/scripts/growth-league.lua"],
    ...[["tuned.toml"], ["fitted.toml"], ["table.toml", "outcomes.csv"], ["field.toml", "facts.toml"]].map(
      (names) => names.map((name) => stored + name),
    ),
  ])
    await assertSameCsv(
      { name: basename(paths[0]), files: filesAt(...paths) },
      join(checkout, paths[0]),
      700,
    );
});

test("a map's figures are the command line's, on one worker and on three", async () => {
  const mapsIn = (html) =>
    JSON.parse(html.match(/application\/json">(.*?)<\/script>/s)[1]).sections.flatMap(({ maps }) => maps);
  wargauge("run", "recipe/hex-map", "--campaigns", "700", "--out", "mapped");
  const native = mapsIn(readFileSync(join(folder, "mapped", "report.html"), "utf8"));
  assert.equal(native.length, 2);
  for (const { ask } of Object.values(crews)) {
    const { last } = await ask("download", {
      rules: { name: "recipe/hex-map" },
      file: "report",
      campaigns: 700,
    });
    assert.deepEqual(mapsIn(last.file.text), native);
  }
});

test("a large league of no fixed length, with fractions, fits a worker's memory", async () => {
  const text =
    "function play(c) local h = {} for i = 1, 64 do h[i] = c:roll('d6') / 2 end c:end_round { holdings = h } end";
  writeFileSync(join(folder, "large.lua"), text);
  await assertSameCsv(
    { name: "large.lua", text, settings: { players: "64" } },
    "large.lua",
    700,
    "--set",
    "players=64",
    "--set",
    "name=large, changed",
  );
});

test("three workers answer every other question in the server's words", async (context) => {
  const server = await serve();
  context.after(() => server.child.kill());
  const rules = { name: "hott", settings: { years: "2" } };
  const failing =
    "function play(c) c:end_round { holdings = { 1, 1 } } if c:roll('d1000') == 1 then error('rare') end end";
  // Without the charts' own numbers, which are written to the last bit.
  const wordsOf = ({ last }) =>
    JSON.stringify(last, (key, value) => (typeof value === "number" ? value.toPrecision(8) : value));
  for (const question of [
    ["play", { rules, baseline: { name: "hott/gentle" } }],
    ["play", { rules: { name: "recipe" } }],
    ["curve", { rules, key: "morale.victory" }],
    ["replay", { rules: { name: "warmaster" }, campaign: 2 ** 33 }],
    ["replay", { rules, measure: "spiral_rate" }],
    ["explain", { rules }],
    [
      "tune",
      {
        rules,
        vary: ["morale.victory", "morale.failed_attack", "winter.flat"],
        goals: ["one_defeat_brittle_rate<=5%"],
      },
    ],
    ["tune", { rules, vary: ["morale.victory", "winter.flat"], goals: ["one_defeat_brittle_rate<=0.1%"] }],
    ["plan", { rules: { name: "total-war" }, vary: ["campaign.weeks=2,3"], campaigns: 50 }],
  ]) {
    const served = await server.ask(...question);
    assert.equal(served.refusal, undefined);
    assert.equal(wordsOf(await crews[3].ask(...question)), wordsOf(served), question[0]);
  }
  for (const typed of ["+.5", "5e-1", "0,5", "0x1", "1e999", "1e-999", "nan", "+-1", "1e", " 1. "]) {
    const question = [
      "download",
      { rules: { name: "hott", settings: { "morale.loss_scale": typed } }, file: "rules" },
    ];
    assert.deepEqual((await crews[1].ask(...question)).last, (await server.ask(...question)).last, typed);
  }
  const failure = ["play", { rules: { name: "a.lua", text: failing, settings: { players: "2" } } }];
  const { refusal } = await crews[3].ask(...failure);
  assert.match(refusal, /rare/);
  assert.equal(refusal, (await server.ask(...failure)).refusal);
  assert.deepEqual([...crews[1].troubles, ...crews[3].troubles], []);
});

test("from a static host it asks for nothing more, and shares a link", async (context) => {
  const asked = [];
  const host = createServer((request, reply) => {
    asked.push(request.url);
    reply.setHeader("Content-Type", "text/html").end(readFileSync(oneFile));
  });
  context.after(() => host.close());
  await once(host.listen(0, "127.0.0.1"), "listening");
  const { page, troubles } = await open(browser, `http://127.0.0.1:${host.address().port}/club/`);
  await press(page, "Try an example");
  await slider(page, "players").fill("4");
  await press(page, "Share");
  const theirs = await open(browser, await box(page, "The link").inputValue());
  await says(theirs.page, "4 players");
  assert.deepEqual(asked, ["/club/", "/club/"]);
  assert.deepEqual([...troubles, ...theirs.troubles], []);
  await Promise.all([page.close(), theirs.page.close()]);
});

// In the page, and in the source of its workers.
function forgetHowToPause() {
  const forget = "delete WebAssembly.promising; delete WebAssembly.Suspending;";
  delete WebAssembly.promising;
  globalThis.Blob = class extends Blob {
    constructor(parts, options) {
      super(options?.type === "text/javascript" ? [forget, ...parts] : parts, options);
    }
  };
}

// The slow rules would take minutes.
for (const canPause of [true, false]) {
  test(
    `stale work stops, in a browser that ${canPause ? "can" : "cannot"} pause WebAssembly`,
    { timeout: 60_000 },
    async () => {
      const page = await browser.newPage();
      if (!canPause) await page.addInitScript(forgetHowToPause);
      await page.goto(`${url}?workers=1`);
      await press(page, "Try an example");
      await pick(page, "total-war");
      await page.getByRole("searchbox").fill("weeks");
      await box(page, "campaign.weeks").fill("100");
      await says(page, "100 weeks");
      const [before] = page.workers();
      await pick(page, "hott");
      await says(page, "1,000,000 campaigns");
      assert.equal(page.workers().at(-1) === before, canPause);
      await page.close();
    },
  );
}

test("a browser that cannot run the engine says so", async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.goto(url);
  await says(page, "This browser cannot run the engine");
  await page.close();
});

onWorkbench("it carries its libraries' licences", async (page) => {
  await page.getByText("Licences", { exact: true }).click();
  const text = await page.locator(".licences pre").innerText();
  for (const words of [
    "PUC-Rio",
    "Robert Gamble",
    "GNU LESSER GENERAL",
    "Mozilla Public License",
    "Boost Software License",
    "Victor Zverovich",
    "Google LLC",
    "Niels Lohmann",
    "Mark Gillard",
    "Mark Adler",
    "Rich Felker",
    "Emscripten authors",
    "LLVM Exceptions",
    "Mike Bostock",
    "Observable",
    "Marijn Haverbeke",
  ])
    assert.ok(text.includes(words), words);
  assert.ok(!readFileSync(oneFile, "utf8").includes(checkout));
});
