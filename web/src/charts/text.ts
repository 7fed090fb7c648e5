// Words in a chart are measured and wrapped, and never cut.
import { toDigits } from "../figures";
import type { Position } from "../page";

export const FONT_SIZE = 12;
export const LINE = 14; // pixels

let ruler: CanvasRenderingContext2D | null | undefined;

// In pixels. Figures in columns are all as wide as a nought.
export function widthOf(text: string): number {
  if (ruler === undefined) {
    ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `${FONT_SIZE}px ${getComputedStyle(document.body).fontFamily}`;
  }
  return Math.ceil(ruler?.measureText(text.replace(/\d/g, "0")).width ?? 0.6 * FONT_SIZE * text.length);
}

export function widest(texts: string[]): number {
  return Math.max(0, ...[...new Set(texts)].map(widthOf));
}

export function nameOf(position: Position): string {
  return typeof position === "number" ? toDigits(position) : position;
}

// Where a line may break, the best first: between phrases such as "years = 2"; within those, and within keys and paths.
const BETWEEN_PHRASES = /(?<=[^=] )(?!=)/;
const WITHIN_PHRASES = /(?<=[ _/])|(?<=\D[.-])(?=\D)/;

// The pixels that it needs, if no word is to be broken.
export function narrowest(text: string): number {
  return widest(text.split(WITHIN_PHRASES).map((piece) => piece.trim()));
}

// Lines of at most so many pixels. A word that is longer still is broken between letters.
export function wrapped(text: string, pixels: number): string[] {
  const fits = (line: string): boolean => widthOf(line.trimEnd()) <= pixels;
  const pieces = text
    .replace(/\s+/g, " ")
    .split(BETWEEN_PHRASES)
    .flatMap((phrase) => (fits(phrase) ? phrase : phrase.split(WITHIN_PHRASES)))
    .flatMap((word) => (fits(word) ? word : [...word]));
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && !fits(line + piece)) {
      lines.push(line.trimEnd());
      line = "";
    }
    line += piece;
  }
  return [...lines, line];
}
