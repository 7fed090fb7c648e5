import * as Plot from "@observablehq/plot";
import { element } from "../dom";
import type { Chart, Mark } from "../page";
import { FRAME, LETTER, describe, positions, thinned, valueFormat } from "./scales";

// It grows darker all the way, so it reads without colour.
const RAMP = ["#f3f7d9", "#a5dbc0", "#46aac4", "#2563a8", "#142a63"];

function extent(chart: Chart): [number, number] {
  const values = chart.marks.map((mark) => mark.value);
  return [Math.min(...values), Math.max(...values)];
}

export function heatKey(chart: Chart): HTMLElement {
  const [low, high] = extent(chart).map((end) => valueFormat(chart)(Number(end.toPrecision(3))));
  const ramp = element("span", { style: `background: linear-gradient(to right, ${RAMP.join()})` });
  return element("p", { class: "ramp" }, `${chart.unit} ${low}`, ramp, high);
}

export function heat(chart: Chart, width: number): Plot.PlotOptions {
  const columns = positions(chart.marks);
  const rows = positions(chart.marks, "row");
  const isNamed = (all: unknown[]): boolean => all.some((one) => typeof one === "string");
  const most = width > 600 ? 30 : 18; // letters
  const widest = (all: unknown[]): number =>
    LETTER * Math.min(most, Math.max(...all.map((one) => String(one).length)));
  const brief = (one: unknown): string =>
    String(one).length > most ? `${String(one).slice(0, most - 8)}…${String(one).slice(-7)}` : String(one);
  const marginLeft = widest(rows) + (chart.rows ? 36 : 12);
  const cell = (width - marginLeft - 12) / columns.length;
  const isTilted = isNamed(columns) && widest(columns) > cell;
  const marginBottom = isTilted ? 0.72 * widest(columns) + 46 : 42;
  const tall = isNamed(rows) ? 26 : Math.min(30, 330 / rows.length);
  const [low, high] = extent(chart);
  const shade = (mark: Mark): number => (high > low ? (mark.value - low) / (high - low) : 0.3);
  const hasRoom = tall >= 16 && widest(chart.marks.map((mark) => mark.label ?? "")) + 2 < cell;
  const at = { x: "x", y: "row" };
  const labels = (fill: string, marks: Mark[]): Plot.Markish =>
    hasRoom ? Plot.text(marks, { ...at, text: "label", fill, fontSize: 11 }) : null;
  return {
    ...FRAME,
    height: rows.length * tall + marginBottom + 4,
    marginTop: 4,
    marginLeft,
    marginBottom,
    padding: 0.04,
    x: {
      type: "band",
      domain: columns,
      label: chart.x,
      tickSize: 0,
      tickFormat: brief,
      tickRotate: isTilted ? -45 : 0,
      ticks: isNamed(columns) ? columns : thinned(columns, cell * columns.length),
    },
    y: {
      type: "band",
      domain: isNamed(rows) ? rows : [...rows].reverse(),
      label: chart.rows || null,
      tickSize: 0,
      tickFormat: brief,
      ticks: thinned(rows, rows.length * tall, 16),
    },
    color: { type: "linear", domain: [0, 0.25, 0.5, 0.75, 1], range: RAMP },
    marks: [
      Plot.cell(chart.marks, { ...at, fill: shade, rx: 2 }),
      labels(
        "black",
        chart.marks.filter((mark) => shade(mark) < 0.64),
      ),
      labels(
        "white",
        chart.marks.filter((mark) => shade(mark) >= 0.64),
      ),
      Plot.tip(chart.marks, Plot.pointer({ ...at, title: (mark: Mark) => describe(chart, mark) })),
    ],
  };
}
