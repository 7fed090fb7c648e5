// Changes to a rule file's text, with the engine to say what the result means.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { buildSync } from "esbuild";
import { checkout, filesAt, serve } from "./support.js";

const load = (file) => {
  const entryPoints = [`${checkout}/web/src/workbench/edit/${file}`];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
};
const { TomlText } = await load("toml-text.ts");
const { renamePart, withSettingsWrittenIn, writeField } = await load("fields.ts");
const { withPasted } = await load("recipe-tables.ts");
const { child, ask, begin } = await serve();
after(() => child.kill());

async function parametersOf(rules) {
  let first = "";
  for await (const piece of await begin("play", { rules })) if ((first += piece).includes("\n")) break;
  return JSON.parse(first.split("\n")[0]).parameters;
}

const valuesOf = async (rules) =>
  Object.fromEntries((await parametersOf(rules)).map(({ key, value }) => [key, value]));

test("a value is changed wherever and however it is written, and nothing else is", () => {
  for (const [before, key, after] of [
    ["a = 1 # one\n", "a", "a = 7 # one\n"],
    ["# top\n[b]\nc = 1\n", "a", "a = 7\n# top\n[b]\nc = 1\n"],
    ["[B]\nC = 1 # one\n\n[d]\n", "b.e", "[B]\nC = 1 # one\ne = 7\n\n[d]\n"],
    ["b.c = 1\nz = 2", "b.e", "b.c = 1\nb.e = 7\nz = 2"],
    ["b = { c = 1 }", "b.e", "b = { c = 1, e = 7 }"],
    ["a = 1\n", "b.e", "a = 1\n\n[b]\ne = 7\n"],
    ["[rules.x]\n[z]", "rules.y.add.gold", "[rules.x]\n\n[rules.y]\nadd.gold = 7\n[z]"],
    ["[tracks]\ngold = 5", "tracks.gold.start", "[tracks]\ngold = 7"],
    ["[tracks]\ngold = 5", "tracks.gold.min", "[tracks]\ngold = { start = 5, min = 7 }"],
    ["[custom]\nx = { default = 1 }", "custom.x", "[custom]\nx = { default = 7 }"],
    ["[[player]]\n[[player]]\n", "player.2.skill", "[[player]]\n[[player]]\nskill = 7\n"],
    ["[tables.t]", "tables.t.10+", '[tables.t]\n"10+" = 7'],
  ])
    assert.equal(writeField(new TomlText(before), key.split("."), "7").text, after);
});

test("a part is removed with its own notes, and rules change places with theirs", () => {
  const doc = new TomlText(
    "a = 1\n\n# First.\n[rules.x]\nw = 1 # x\n\n# Second.\n[rules.y]\nadd = { p = 1, q = 2 }\n",
  );
  assert.equal(doc.remove(["rules", "x"]).text, "a = 1\n\n# Second.\n[rules.y]\nadd = { p = 1, q = 2 }\n");
  assert.match(doc.remove(["rules", "y", "add", "p"]).text, /add = \{ q = 2 \}/);
  assert.equal(
    doc.swap(["rules", "y"], ["rules", "x"]).text,
    "a = 1\n\n# Second.\n[rules.y]\nadd = { p = 1, q = 2 }\n\n# First.\n[rules.x]\nw = 1 # x\n",
  );
  const roster = new TomlText('[[player]]\nname = "A"\n[[player]]\nname = "B"\n[[player]]\nname = "C"');
  assert.equal(roster.remove(["player", "2"]).text, '[[player]]\nname = "A"\n[[player]]\nname = "C"');
});

test("cells from a spreadsheet fill a table", () => {
  const filled = (cells) => withPasted(new TomlText('[tables.t]\n"1-6" = 0'), ["tables", "t"], cells)?.text;
  assert.equal(filled("Roll\tGold\r\n2-6\t0\r\n7+\td6x10\r\n"), '[tables.t]\n2-6 = 0\n"7+" = "d6x10"\n');
  assert.equal(filled("\t1-3\t4+\n1\t5\t6"), '[tables.t]\ncolumns = ["1-3", "4+"]\n1 = [5, 6]\n');
  assert.equal(filled("1\t5\t6\n2\t7\t8"), '[tables.t]\ncolumns = ["1", "2"]\n1 = [5, 6]\n2 = [7, 8]\n');
  assert.equal(filled("2d6\tGold\n7 or more\t1"), '[tables.t]\n"7 or more" = 1\n');
  assert.equal(filled("10\n20"), "[tables.t]\n1 = 10\n2 = 20\n");
  assert.equal(filled("12"), undefined);
});

test("a new name is followed under [vary], and a roll's only within its rule", () => {
  const text = `[tracks]\nT = 1\n[rules.R]\nlet.L = "d6"\nadd.T = "L + T"\n[rules.s]\nadd.T = "l"\n[vary]\nrules.R.add.T = [1]\n"tracks.T.min" = [2]`;
  const as = (names) => text.replace(/[TRL]/g, (letter) => names[letter] ?? letter.toLowerCase());
  for (const [path, letter] of [
    ["tracks.t", "T"],
    ["rules.r", "R"],
    ["rules.r.let.l", "L"],
  ])
    assert.equal(renamePart(new TomlText(as({})), path.split("."), "x").text, as({ [letter]: "x" }));
});

test("settings that are written into any rules' text mean what they did as settings", async () => {
  let seed = 21;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const builtIns = (await ask("offered", {})).last.offered.map(({ name }) => ({ name }));
  const league = ["shop.toml", "shop-map.toml", "shop-members.csv"].map(
    (name) => `experiments/leagues/${name}`,
  );
  let written = 0;
  for (const given of [...builtIns, { name: "shop.toml", files: filesAt(...league) }]) {
    const { rules } = (await ask("source", { rules: given })).last;
    const parameters = await parametersOf(rules);
    const sliding = parameters.filter(({ slider, key }) => slider && key !== "players");
    for (let round = 0; round < 4; ++round) {
      const some = sliding.filter(() => random() < 3 / sliding.length);
      const settings = Object.fromEntries(
        some.map(({ key, slider }) => [key, String(slider[Math.round(random())])]),
      );
      if ((await ask("download", { rules: { ...rules, settings }, file: "rules" })).refusal) continue;
      const moved = withSettingsWrittenIn({ ...rules, settings }, parameters);
      written += some.length - Object.keys(moved.settings).length;
      const numbers = (values) =>
        Object.entries(values).map(([key, value]) => [key, Number(value) || value.replace(/^0\.0$/, "0")]);
      assert.deepEqual(numbers(await valuesOf(moved)), numbers(await valuesOf({ ...rules, settings })));
    }
  }
  assert.ok(written > 100, String(written));
});

test("a recipe plays the same when any of its tracks, numbers and tables has another name", async () => {
  const figures = async (text) => {
    const { last, refusal } = await ask("download", {
      rules: { name: "a.toml", text },
      file: "csv",
      campaigns: 64,
    });
    assert.equal(refusal, undefined);
    return last.file.text;
  };
  // Dice take their luck from names, so those with dice in their rules are only seen to play.
  for (const name of ["league", "swiss", "escalation", "hex-map", "ladder"]) {
    const [text] = Object.values(
      (await ask("source", { rules: { name: `recipe/${name}` } })).last.rules.files,
    );
    let doc = new TomlText(text);
    for (const section of ["tracks", "custom", "formulas", "tables"])
      for (const old of doc.names([section])) doc = renamePart(doc, [section, old], `${old}_2`);
    assert.notEqual(doc.text, text);
    const renamed = await figures(doc.text);
    if (name === "league" || name === "swiss") assert.equal(renamed, await figures(text));
  }
});
