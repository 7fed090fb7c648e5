import * as Plot from "@observablehq/plot";
import { element } from "../dom";
import type { Chart, Mark, Position } from "../page";
import {
  type Drawing,
  FRAME,
  areNames,
  extentOf,
  fitAbreast,
  namesAbreast,
  positions,
  thinned,
  titled,
  valueFormat,
} from "./scales";
import { FONT_SIZE, LINE, nameOf, widest, wrapped } from "./text";

// It grows darker all the way, so it reads without colour.
const RAMP = ["#f3f7d9", "#a5dbc0", "#46aac4", "#2563a8", "#142a63"];

const LONGEST_UPRIGHT = 150; // pixels, of a line in a column's name

export function heatKey(chart: Chart, peers: Mark[]): HTMLElement {
  const [low, high] = extentOf(peers.map((mark) => mark.value)).map(valueFormat(chart, 3));
  const ramp = element("span", { style: `background: linear-gradient(to right, ${RAMP.join()})` });
  return element("p", { class: "ramp" }, `${chart.unit} `, element("b", {}, low, ramp, high));
}

// Every name is written out: across if it can be, or else turned.
function columnAxis(chart: Chart, pixels: number, marginLeft: number): Plot.PlotOptions {
  const all = positions(chart.marks);
  const axis = { ...titled(chart.x), domain: all };
  if (!areNames(all)) return { x: { ...axis, ticks: thinned(all, pixels), tickFormat: nameOf } };
  const names = all.map(nameOf);
  if (fitAbreast(names, pixels)) return namesAbreast(chart, pixels);
  const cell = pixels / all.length;
  const slanted = Math.SQRT1_2 * widest(names);
  if (cell >= Math.SQRT2 * LINE && slanted <= Math.min(marginLeft + cell / 2, LONGEST_UPRIGHT))
    return { marginBottom: slanted + 44, x: { ...axis, tickRotate: -45, tickFormat: nameOf } };
  let room = LONGEST_UPRIGHT;
  const linesOf = (one: Position): string[] => wrapped(nameOf(one), room);
  while (all.some((one) => linesOf(one).length > Math.max(1, cell / LINE))) room *= 1.25;
  return {
    marginBottom: widest(all.flatMap(linesOf)) + 34,
    x: { ...axis, tickRotate: -90, tickFormat: (one: Position) => linesOf(one).join("\n") },
  };
}

export function heat({ chart, width: given, peers }: Drawing): Plot.PlotOptions {
  const columns = positions(chart.marks);
  const rows = positions(chart.marks, "row");
  const linesOf = (row: Position): string[] => wrapped(nameOf(row), 0.33 * given);
  const marginLeft = widest(rows.flatMap(linesOf)) + (chart.rows ? 30 : 10);
  // With more names than have room, it is drawn wider, and shrinks to fit.
  const pixels = Math.max(given - marginLeft - 4, areNames(columns) ? FONT_SIZE * columns.length : 0);
  const along = columnAxis(chart, pixels, marginLeft);
  const tall = areNames(rows)
    ? Math.max(26, 4 + LINE * Math.max(...rows.map((row) => linesOf(row).length)))
    : Math.min(30, 330 / rows.length);
  const [low, high] = extentOf(peers.map((mark) => mark.value));
  const shade = (mark: Mark): number => (high > low ? (mark.value - low) / (high - low) : 0.3);
  const hasRoom = tall >= 16 && widest(chart.marks.map((mark) => mark.label ?? "")) < pixels / columns.length;
  const at = { x: "x", y: "row" };
  const labels = (fill: string, marks: Mark[]): Plot.Markish =>
    hasRoom ? Plot.text(marks, { ...at, text: "label", fill, fontSize: 11 }) : null;
  return {
    ...FRAME,
    ...along,
    width: marginLeft + pixels + 4,
    height: rows.length * tall + (along.marginBottom ?? FRAME.marginBottom) + 4,
    marginTop: 4,
    marginRight: 4,
    marginLeft,
    padding: 0.04,
    x: { ...along.x, type: "band", tickSize: 0, round: false },
    y: {
      type: "band",
      domain: areNames(rows) ? rows : [...rows].reverse(),
      label: chart.rows || null,
      tickSize: 0,
      tickFormat: (row: Position) => linesOf(row).join("\n"),
      ticks: areNames(rows) ? rows : thinned(rows, rows.length * tall, 16),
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
      Plot.cell(chart.marks, Plot.pointer({ ...at, stroke: "currentColor", strokeWidth: 2, rx: 2 })),
    ],
  };
}
