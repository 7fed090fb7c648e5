// A rule file's text, read and changed by key. All else in it stays as it was typed, notes and all.
import { type AST, parseTOML } from "toml-eslint-parser";

export type Path = string[]; // in lower case, with the tables of a list numbered from 1, as the engine has keys

interface Pair {
  path: Path;
  node: AST.TOMLKeyValue;
}

// What holds pairs: the top of the file, a heading, or braces.
interface Holder {
  path: Path;
  node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;
}

type Splice = [from: number, to: number, text: string];

const OWN_HEADINGS = ["rules", "tables", "measures", "player"]; // each of whose parts has a heading to itself

function begins(path: Path, prefix: Path): boolean {
  return prefix.every((word, place) => path[place] === word);
}

function wordsOf({ keys }: AST.TOMLKey): Path {
  return keys.map((key) => (key.type === "TOMLBare" ? key.name : key.value).trim().toLowerCase());
}

function spelt(path: Path): string {
  return path.map((word) => (/^[\w-]+$/.test(word) ? word : JSON.stringify(word))).join(".");
}

export class TomlText {
  private readonly pairs: Pair[] = [];
  private readonly holders: Holder[] = [];

  // It fails if the text is not TOML.
  constructor(readonly text: string) {
    this.take({ path: [], node: parseTOML(text).body[0] });
  }

  static of(text: string | undefined): TomlText | undefined {
    try {
      return text === undefined ? undefined : new TomlText(text);
    } catch {
      return undefined;
    }
  }

  has(path: Path): boolean {
    return [...this.pairs, ...this.holders].some((one) => begins(one.path, path));
  }

  // As it would be typed in a box: a list has commas between its items. Nothing for a table.
  value(path: Path): string | undefined {
    const node = this.pair(path)?.node.value;
    return node?.type === "TOMLValue" ? this.typed(node) : this.list(path)?.join(", ");
  }

  list(path: Path): string[] | undefined {
    const node = this.pair(path)?.node.value;
    return node?.type === "TOMLArray" ? node.elements.map((item) => this.typed(item)) : undefined;
  }

  // Of what is directly under it, as written.
  names(path: Path): string[] {
    const below = [...this.pairs, ...this.holders].filter((one) => begins(one.path, path));
    below.sort((one, other) => one.node.range[0] - other.node.range[0]);
    return [...new Set(below.flatMap((one) => one.path[path.length] ?? []))];
  }

  paths(): Path[] {
    return this.pairs.map(({ path }) => path);
  }

  // Whether its parts are written as [[name]].
  isListOfTables(name: string): boolean {
    return this.holders.some(
      ({ path, node }) => path[0] === name && node.type === "TOMLTable" && node.kind === "array",
    );
  }

  // `value` is TOML.
  set(path: Path, value: string): TomlText {
    const pair = this.pair(path);
    if (pair) return this.spliced([...pair.node.value.range, value]);
    const { node, path: above } = this.holders
      .filter((holder) => holder.path.length < path.length && begins(path, holder.path))
      .reduce((one, other) => (other.path.length > one.path.length ? other : one));
    const rest = path.slice(above.length);
    const own = node.body.filter((item) => item.type === "TOMLKeyValue");
    const last = own.at(-1);
    if (node.type === "TOMLInlineTable")
      return this.spliced(
        last
          ? [last.range[1], last.range[1], `, ${spelt(rest)} = ${value}`]
          : [...node.range, `{ ${spelt(rest)} = ${value} }`],
      );
    const depth = Math.min(path.length - 1, OWN_HEADINGS.includes(path[0] ?? "") ? 2 : 1);
    const sibling = own.filter(({ key }) => wordsOf(key)[0] === rest[0]).at(-1);
    if (above.length < depth && !sibling) return this.withHeading(path.slice(0, depth)).set(path, value);
    const line = `${spelt(rest)} = ${value}`;
    const after = sibling ?? last ?? (node.type === "TOMLTable" ? node.key : undefined);
    return this.spliced(
      after
        ? [this.endOfLine(after.range[1]), this.endOfLine(after.range[1]), `\n${line}`]
        : [0, 0, `${line}\n`],
    );
  }

  // After the last that is like it. With `isItem`, one more table of a list.
  withHeading(path: Path, isItem = false): TomlText {
    const like = this.headings()
      .filter((holder) => holder.path[0] === path[0])
      .at(-1);
    const at = like ? this.endOfLine(like.node.range[1]) : this.text.trimEnd().length;
    return this.spliced([at, at, isItem ? `\n\n[[${spelt(path)}]]` : `\n\n[${spelt(path)}]`]);
  }

  // With all that is under it.
  remove(path: Path): TomlText {
    const heading = this.headings()
      .filter((holder) => begins(holder.path, path))
      .at(-1);
    if (heading) {
      const [from, to] = this.blockOf(heading);
      const rest = this.spliced([this.text.slice(0, from).trimEnd().length, to, ""]);
      // The next table of a list now has this one's number.
      return heading.path.length === path.length && this.isListOfTables(path[0] ?? "")
        ? rest
        : rest.remove(path);
    }
    const pair = this.pairs.find((one) => begins(one.path, path));
    if (!pair) return this;
    const { parent, range } = pair.node;
    if (parent.type !== "TOMLInlineTable")
      return this.spliced([this.startOfLine(range[0]), this.endOfLine(range[1]) + 1, ""]).remove(path);
    const others = parent.body.filter((one) => one !== pair.node).map((one) => this.text.slice(...one.range));
    return this.spliced([...parent.range, others.length > 0 ? `{ ${others.join(", ")} }` : "{}"]).remove(
      path,
    );
  }

  rename(path: Path, name: string): TomlText {
    const keyed = [...this.pairs, ...this.headings()].filter((one) => begins(one.path, path));
    return this.spliced(
      ...keyed.flatMap(({ path: whole, node: { key } }): Splice[] => {
        const word = key.keys[path.length - 1 - (whole.length - key.keys.length)];
        return word ? [[...word.range, spelt([name])]] : [];
      }),
    );
  }

  // Nothing, unless each is just one heading and its lines.
  swap(one: Path, other: Path): TomlText | undefined {
    const [first, second] = [one, other].map((path) => {
      const [heading, ...more] = this.headings().filter((holder) => begins(holder.path, path));
      return heading?.path.length === path.length && more.length === 0 ? this.blockOf(heading) : undefined;
    });
    if (!first || !second) return undefined;
    return this.spliced([...first, this.text.slice(...second)], [...second, this.text.slice(...first)]);
  }

  // Each piece of text that `change` gives another for.
  withTexts(change: (text: string, path: Path) => string): TomlText {
    const splices = this.pairs.flatMap(({ path, node: { value } }) =>
      (value.type === "TOMLArray" ? value.elements : [value]).flatMap((item): Splice[] => {
        if (item.type !== "TOMLValue" || item.kind !== "string") return [];
        const changed = change(item.value, path);
        return changed === item.value ? [] : [[...item.range, JSON.stringify(changed)]];
      }),
    );
    return this.spliced(...splices);
  }

  private take(holder: Holder): void {
    this.holders.push(holder);
    for (const node of holder.node.body) {
      if (node.type === "TOMLTable") {
        const path = node.resolvedKey.map((word) =>
          typeof word === "number" ? String(word + 1) : word.toLowerCase(),
        );
        this.take({ path, node });
        continue;
      }
      const path = [...holder.path, ...wordsOf(node.key)];
      this.pairs.push({ path, node });
      if (node.value.type === "TOMLInlineTable") this.take({ path, node: node.value });
      if (node.value.type !== "TOMLArray") continue;
      node.value.elements.forEach((item, place) => {
        if (item.type === "TOMLInlineTable") this.take({ path: [...path, String(place + 1)], node: item });
      });
    }
  }

  private pair(path: Path): Pair | undefined {
    return this.pairs.find((one) => one.path.length === path.length && begins(one.path, path));
  }

  private headings(): { path: Path; node: AST.TOMLTable }[] {
    return this.holders.flatMap(({ path, node }) => (node.type === "TOMLTable" ? [{ path, node }] : []));
  }

  private typed(node: AST.TOMLContentNode): string {
    return node.type === "TOMLValue" && node.kind === "string" ? node.value : this.text.slice(...node.range);
  }

  // A heading, its lines, and the notes directly above it.
  private blockOf({ node }: { node: AST.TOMLTable }): [number, number] {
    let from = this.startOfLine(node.range[0]);
    while (from > 0 && /^\s*#/.test(this.text.slice(this.startOfLine(from - 1), from - 1)))
      from = this.startOfLine(from - 1);
    return [from, this.endOfLine(node.range[1])];
  }

  private startOfLine(at: number): number {
    return at === 0 ? 0 : this.text.lastIndexOf("\n", at - 1) + 1;
  }

  private endOfLine(at: number): number {
    const end = this.text.indexOf("\n", at);
    return end < 0 ? this.text.length : end;
  }

  private spliced(...splices: Splice[]): TomlText {
    splices.sort((one, other) => other[0] - one[0]);
    return new TomlText(
      splices.reduce((text, [from, to, piece]) => text.slice(0, from) + piece + text.slice(to), this.text),
    );
  }
}
