import type * as Plot from "@observablehq/plot";
import type { Chart, Mark, Position } from "../page";

export const LETTER = 6.7; // pixels, on average

export function plain(number: number): string {
  return String(Number(number.toPrecision(10)));
}

export function valueFormat(chart: Chart): (value: number) => string {
  if (!chart.percent) return plain;
  return (value) => plain(100 * value) + (chart.unit === "points" ? "" : "%");
}

export function positions(marks: Mark[], of: "x" | "row" = "x"): Position[] {
  const all = [...new Set(marks.map((mark) => mark[of] ?? ""))];
  return all.every((one) => typeof one === "number") ? all.sort((a, b) => a - b) : all;
}

// As many as have room for their labels.
export function thinned(all: Position[], pixels: number, each?: number): Position[] {
  const room = each ?? LETTER * Math.max(...all.map((one) => String(one).length)) + 12;
  const every = Math.ceil((all.length * room) / pixels);
  return all.filter((_, place) => place % every === 0);
}

export function alongX(chart: Chart, pixels: number): Plot.ScaleOptions {
  const all = positions(chart.marks);
  const label: Plot.ScaleOptions = { label: chart.x, labelAnchor: "center", labelArrow: false, tickSize: 4 };
  if (all.some((one) => typeof one === "string"))
    return { ...label, type: "point", domain: all, ticks: thinned(all, pixels), tickFormat: String };
  const few = all.length <= 12;
  return {
    ...label,
    type: "linear",
    inset: 8,
    ticks: few ? thinned(all, pixels) : pixels / 70,
    tickFormat: plain,
  };
}

export function upY(chart: Chart): Plot.ScaleOptions {
  return { label: null, grid: true, nice: true, ticks: 5, tickSize: 0, tickFormat: valueFormat(chart) };
}

export function describe(chart: Chart, mark: Mark): string {
  const place = chart.kind === "intervals" ? String(mark.x) : `${chart.x} ${mark.x}`;
  return [mark.series, mark.row === undefined ? "" : `${chart.rows} ${mark.row}`.trim(), place, mark.text]
    .filter(Boolean)
    .join("\n");
}

export const FRAME: Plot.PlotOptions = {
  height: 240,
  marginLeft: 48,
  marginRight: 12,
  marginTop: 14,
  marginBottom: 42,
  style: { fontSize: "12px", fontFamily: "inherit", background: "none" },
};
