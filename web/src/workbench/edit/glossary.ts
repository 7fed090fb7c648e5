// What the engine says that a system's files may hold.
import type { Message, Parameter, Word } from "../api";
import type { Path } from "./toml-text";

const ANY = ["any_name", "*"]; // in a key: any name of the designer's own, and any seat

export class Glossary {
  private readonly keys: { path: Path; parameter: Parameter }[];
  readonly words: Word[];

  constructor({ parameters = [], words = [] }: Message = {}) {
    this.keys = parameters.map((parameter) => ({ path: parameter.key.split("."), parameter }));
    this.words = words;
  }

  // With the designer's own names in its doc. A list goes by its first item.
  find(path: Path): Parameter | undefined {
    const found = this.under(path).find(({ rest }) => rest.length === 0 || rest.join() === "1")?.parameter;
    const names = path.filter((_, place) => found?.key.split(".")[place] === ANY[0]);
    const named = (text: string): string =>
      text.replace(/any_name/g, () => (names.length > 1 ? names.shift() : names[0]) ?? "it");
    return found && { ...found, doc: named(found.doc) };
  }

  // Each key below `path`, as far as its first name of the designer's own.
  below(path: Path): { rest: Path; isOpen: boolean; parameter: Parameter }[] {
    return this.under(path).map(({ rest, parameter }) => {
      const end = rest.findIndex((word) => ANY.includes(word) || /^\d+$/.test(word));
      return { rest: end < 0 ? rest : rest.slice(0, end), isOpen: ANY.includes(rest[end] ?? ""), parameter };
    });
  }

  private under(path: Path): { rest: Path; parameter: Parameter }[] {
    return this.keys
      .filter(
        (key) =>
          key.path.length >= path.length &&
          path.every((word, place) => [word, ...ANY].includes(key.path[place] ?? "")),
      )
      .map((key) => ({ rest: key.path.slice(path.length), parameter: key.parameter }));
  }
}
