import type * as Plot from "@observablehq/plot";
import { toDigits } from "../figures";
import type { Chart, Mark, Position } from "../page";
import { FONT_SIZE, LINE, nameOf, narrowest, widest, wrapped } from "./text";

// A chart, with all that its drawing depends on.
export interface Drawing {
  chart: Chart;
  width: number;
  peers: Mark[]; // of every chart on its scale, itself included
}

export type Extent = [number, number];

export function marksOf(chart: Chart): Mark[] {
  return chart.level ? [...chart.marks, chart.level] : chart.marks;
}

export function extentOf(values: number[]): Extent {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

// With their intervals.
export function valuesOf(marks: Mark[]): number[] {
  return marks.flatMap(({ value, range }) => [value, ...(range ?? [])]);
}

export function valueFormat(chart: Chart, digits?: number): (value: number) => string {
  const unit = chart.percent && chart.unit !== "points" ? "%" : "";
  return (value) => toDigits(chart.percent ? 100 * value : value, digits) + unit;
}

export function positions(marks: Mark[], of: "x" | "row" = "x"): Position[] {
  const all = [...new Set(marks.map((mark) => mark[of] ?? ""))];
  return all.every((one) => typeof one === "number") ? all.sort((a, b) => a - b) : all;
}

// A reader can fill in numbers that an axis leaves out, but not names.
export function areNames(all: Position[]): boolean {
  return all.some((one) => typeof one === "string");
}

// As many numbers as have room for their labels.
export function thinned(all: Position[], pixels: number, each = widest(all.map(nameOf)) + 12): Position[] {
  const every = Math.ceil((all.length * each) / pixels);
  return all.filter((_, place) => place % every === 0);
}

// Whether the names have room side by side, with no word broken.
export function fitAbreast(names: string[], pixels: number): boolean {
  const room = pixels / names.length - 6;
  return names.every((name) => narrowest(name) <= room && wrapped(name, room).length <= 3);
}

// The axis for those, and the margin that it needs.
export function namesAbreast(chart: Chart, pixels: number): Plot.PlotOptions {
  const all = positions(chart.marks);
  const linesOf = (one: Position): string[] => wrapped(nameOf(one), pixels / all.length - 6);
  return {
    marginBottom: 28 + LINE * Math.max(...all.map((one) => linesOf(one).length)),
    x: { ...titled(chart.x), domain: all, tickFormat: (one: Position) => linesOf(one).join("\n") },
  };
}

export function titled(label: string): Plot.ScaleOptions {
  return { label, labelAnchor: "center", labelArrow: false, tickSize: 4 };
}

export function numbersAlong(chart: Chart, pixels: number): Plot.ScaleOptions {
  const all = [...positions(chart.marks), ...(chart.marker === undefined ? [] : [chart.marker])];
  const room = widest(all.map(nameOf)) + 12;
  const numbers = [...new Set(all.map(Number))].sort((a, b) => a - b);
  // They may be unevenly spaced.
  const [low, high] = extentOf(numbers);
  const spaced = numbers.reduce<number[]>((kept, one) => {
    const last = kept.at(-1);
    return last === undefined || ((one - last) / (high - low)) * (pixels - 16) >= room
      ? [...kept, one]
      : kept;
  }, []);
  return {
    ...titled(chart.x),
    type: "linear",
    inset: 8,
    ticks: numbers.length <= 12 ? spaced : Math.max(2, pixels / Math.max(70, 1.5 * room)),
    tickFormat: nameOf,
  };
}

// The room that the longest figure on an axis of values takes.
export function tickWidth(chart: Chart, [low, high]: Extent): number {
  const step = 10 ** Math.floor(Math.log10((high - low) / 5 || 1));
  const ends = [low, high].flatMap((end) => [-1, 1].map((by) => (Math.round(end / step) + by) * step));
  return widest(ends.map(valueFormat(chart)));
}

// The axis of values, and the margin that it needs.
export function upY(chart: Chart, domain: Extent): { marginLeft: number; y: Plot.ScaleOptions } {
  return {
    marginLeft: Math.max(36, tickWidth(chart, domain) + 10),
    y: { domain, label: null, grid: true, nice: true, ticks: 5, tickSize: 0, tickFormat: valueFormat(chart) },
  };
}

// From zero, or through it.
export function fromZero(marks: Mark[]): Extent {
  const [low, high] = extentOf([0, ...valuesOf(marks)]);
  return low < high ? [low, high] : [0, 1];
}

export const FRAME = {
  height: 240,
  marginRight: 12,
  marginTop: 14,
  marginBottom: 42,
  style: { fontSize: `${FONT_SIZE}px`, fontFamily: "inherit", background: "none" },
} satisfies Plot.PlotOptions;
