// Printing. A browser would shrink or cut whatever was laid out for its window, so just beforehand the page is laid
// out for a sheet, by the class "on-paper", and its charts and tables are made again to fit.
import { drawAllNow } from "./charts/figure";

const CHART_ZOOM = 0.82; // their words are as much smaller as the rest

const onPaper = (): DOMTokenList => document.documentElement.classList;

// It keeps the first column, and those from `first` to before `end`.
function partOf(table: HTMLTableElement, first: number, end: number): HTMLTableElement {
  const part = table.cloneNode(true) as HTMLTableElement;
  for (const row of part.rows)
    [...row.cells].forEach((cell, place) => place > 0 && (place < first || place >= end) && cell.remove());
  part.classList.add("part");
  return part;
}

// A table that is wider than its box is set out in parts, each with as many columns as fit.
function setOutInParts(box: Element, table: HTMLTableElement): void {
  const columns = table.rows[0]?.cells.length ?? 0;
  for (let first = 1, end = 2; first < columns; first = end++) {
    for (; end < columns; ++end) {
      const wider = box.appendChild(partOf(table, first, end + 1));
      const fits = wider.offsetWidth <= box.clientWidth;
      wider.remove();
      if (!fits) break;
    }
    box.append(partOf(table, first, end));
  }
}

function layOutForPaper(): void {
  if (onPaper().contains("on-paper")) return;
  onPaper().add("on-paper");
  for (const table of document.querySelectorAll<HTMLTableElement>(".page .scrolling > table")) {
    const box = table.parentElement;
    if (box && table.offsetWidth > box.clientWidth) setOutInParts(box, table);
  }
  drawAllNow(CHART_ZOOM);
}

function layOutForScreen(): void {
  onPaper().remove("on-paper");
  for (const part of document.querySelectorAll("table.part")) part.remove();
}

// It may be called more than once.
export function watchPrinting(): void {
  addEventListener("beforeprint", layOutForPaper);
  addEventListener("afterprint", layOutForScreen);
}
