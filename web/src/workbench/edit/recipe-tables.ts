// The forms for a recipe's tables.
import { element } from "../../dom";
import { asToml, listAsToml } from "./fields";
import type { Form, Where } from "./form";
import { cellsIn, parts, row } from "./recipe-parts";
import type { Path, TomlText } from "./toml-text";

export function rowsOf(doc: TomlText, table: Path): string[] {
  return doc.names(table).filter((name) => name !== "columns" && name !== "doc");
}

// One item of a list.
function cell(form: Form, label: string, where: Where, column: number, isWords = false): HTMLElement {
  const items = (): string[] => form.doc.list(where()) ?? [];
  return form.bound(
    label,
    element("input", { type: "text" }),
    {
      read: () => items()[column] ?? "",
      write: (doc, typed) =>
        doc.set(where(), listAsToml(Object.assign(items(), { [column]: typed }), isWords)),
      key: () => [...where(), ...(isWords ? [] : [column + 1])].join("."),
    },
    { isBare: true },
  );
}

function withColumns(
  doc: TomlText,
  table: Path,
  change: (items: string[], isHeading: boolean) => string[],
): TomlText {
  return ["columns", ...rowsOf(doc, table)].reduce((changed, name) => {
    const isHeading = name === "columns";
    const path = [...table, name];
    const items = change(doc.list(path) ?? [doc.value(path) ?? "1"], isHeading);
    if (items.length > 1) return changed.set(path, listAsToml(items, isHeading));
    return isHeading ? changed.remove(path) : changed.set(path, asToml(items[0] ?? ""));
  }, doc);
}

function nextRoll(names: string[]): string {
  return String(Math.max(0, ...names.flatMap((name) => name.match(/\d+/g) ?? []).map(Number)) + 1);
}

// Cells from a spreadsheet: a row's rolls, then what it gives. A first row that has no rolls is the headings. A single
// column is what 1, 2, 3 and so on give.
export function withPasted(doc: TomlText, table: Path, pasted: string): TomlText | undefined {
  const given = cellsIn(pasted);
  if (given.length < 2) return undefined;
  const width = Math.max(...given.map((cells) => cells.length));
  const rows = width === 1 ? given.map((cells, place) => [String(place + 1), ...cells]) : given;
  const hasColumns = width > 2;
  const isRolls = /^[<>=\s-]*\d+(?!\d*d\d)/i.test(rows[0]?.[0] ?? "");
  const heading = isRolls ? Array.from({ length: width }, (_, place) => String(place)) : rows.shift();
  let filled = ["columns", ...rowsOf(doc, table)].reduce((rest, name) => rest.remove([...table, name]), doc);
  if (hasColumns) filled = filled.set([...table, "columns"], listAsToml(heading?.slice(1) ?? [], true));
  for (const [rolls = "", ...cells] of rows)
    filled = filled.set(
      [...table, rolls.toLowerCase()],
      hasColumns ? listAsToml(cells) : asToml(cells[0] ?? ""),
    );
  return filled;
}

export function tables(form: Form): HTMLElement[] {
  return parts(form, {
    section: "tables",
    thing: "table",
    begin: (doc, path) => doc.set([...path, "1-6"], "0"),
    lay: (at, _, remove) => {
      const columns = form.doc.list(at("columns")()) ?? [];
      const lines = rowsOf(form.doc, at()()).map((_, place) => {
        const where: Where = () => at(rowsOf(form.doc, at()())[place] ?? "")();
        return row(
          form.name(`Rolls of row ${place + 1}`, where, { isBare: true }),
          ...(columns.length > 0
            ? columns.map((_, column) => cell(form, `Row ${place + 1}, column ${column + 1}`, where, column))
            : [form.field(`Row ${place + 1} gives`, where, { isKept: true, isBare: true })]),
          form.action("✕", (doc) => doc.remove(where()), `Remove row ${place + 1}`),
        );
      });
      const headings =
        columns.length > 0
          ? columns.map((_, column) =>
              cell(form, `Heading of column ${column + 1}`, at("columns"), column, true),
            )
          : [element("span", { class: "field" }, "Gives")];
      const grid = element(
        "div",
        { class: "grid" },
        row(
          element("span", { class: "field" }, "On a roll of"),
          ...headings,
          element("span", { class: "sign" }),
        ),
        ...lines,
      );
      grid.addEventListener("paste", (event) => {
        const filled = withPasted(form.doc, at()(), event.clipboardData?.getData("text/plain") ?? "");
        if (filled) event.preventDefault();
        form.edit("the pasting", () => filled);
      });
      const zeros = columns.length > 0 ? listAsToml(columns.map(() => "0")) : "0";
      return [
        row(form.name("Name", at()), remove),
        grid,
        row(
          form.action("Add a row", (doc) => doc.set(at(nextRoll(rowsOf(doc, at()())))(), zeros)),
          form.action("Add a column", (doc) =>
            withColumns(doc, at()(), (items, isHeading) => [...items, isHeading ? nextRoll(items) : "0"]),
          ),
          columns.length > 1 &&
            form.action("Remove the last column", (doc) =>
              withColumns(doc, at()(), (items) => items.slice(0, -1)),
            ),
        ),
      ];
    },
  });
}
