import * as Plot from "@observablehq/plot";
import type { Chart, Mark } from "../page";
import { FRAME, alongX, describe, positions, upY } from "./scales";
import { type Series, seriesOf } from "./series";

function ends(band: "range" | "core"): {
  y1: (mark: Mark) => number | undefined;
  y2: (mark: Mark) => number | undefined;
} {
  return { y1: (mark) => mark[band]?.[0], y2: (mark) => mark[band]?.[1] };
}

function line({ marks, colour, dash }: Series, facet?: string): Plot.Markish[] {
  const at = { x: "x", y: "value", fx: facet };
  return [
    Plot.lineY(marks, { ...at, stroke: colour, strokeWidth: 2, strokeDasharray: dash }),
    marks.length <= 16 ? Plot.dot(marks, { ...at, fill: colour, r: 3 }) : null,
  ];
}

function tip(chart: Chart, facet?: string): Plot.Markish {
  return Plot.tip(
    chart.marks,
    Plot.pointer({ x: "x", y: "value", fx: facet, title: (mark: Mark) => describe(chart, mark) }),
  );
}

// A panel for each series, on one scale.
export function fan(chart: Chart, width: number): Plot.PlotOptions {
  const series = seriesOf(chart);
  const panel = (one: Series): Plot.Markish[] => [
    Plot.areaY(one.marks, { x: "x", fx: "series", ...ends("range"), fill: one.colour, fillOpacity: 0.16 }),
    Plot.areaY(one.marks, { x: "x", fx: "series", ...ends("core"), fill: one.colour, fillOpacity: 0.28 }),
    one.marks.length === 1
      ? Plot.ruleX(one.marks, { x: "x", fx: "series", ...ends("range"), stroke: one.colour })
      : null,
    ...line(one, "series"),
  ];
  return {
    ...FRAME,
    height: 270,
    marginTop: 30,
    fx: { domain: series.map((one) => one.name), label: null, padding: 0.06 },
    x: alongX(chart, (width - 70) / series.length),
    y: { ...upY(chart), zero: true },
    marks: [...series.flatMap(panel), tip(chart, "series")],
  };
}

// An axis that hugged the data would make a trifle look like a cliff. It spans at least five points of a rate, or a
// tenth of an average.
function fairExtent({ marks, percent }: Chart): [number, number] {
  const values = marks.flatMap(({ value, range }) => [value, ...(range ?? [])]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(high - low, percent ? 0.05 : Math.max(-low, high) / 10) || 1;
  const centred = (low + high - span) / 2;
  const bottom = Math.max(low < 0 ? low : 0, percent ? Math.min(centred, 1 - span) : centred);
  return [bottom, percent ? Math.min(1, bottom + span) : bottom + span];
}

export function curves(chart: Chart, width: number): Plot.PlotOptions {
  // No line runs between choices.
  const isJoined = positions(chart.marks).every((one) => typeof one === "number");
  const curve = (one: Series): Plot.Markish[] =>
    isJoined && one.marks.length > 1
      ? [
          Plot.areaY(one.marks, { x: "x", ...ends("range"), fill: one.colour, fillOpacity: 0.18 }),
          ...line(one),
        ]
      : [
          Plot.ruleX(one.marks, { x: "x", ...ends("range"), stroke: one.colour, strokeWidth: 2 }),
          Plot.dot(one.marks, { x: "x", y: "value", fill: one.colour, r: 5 }),
        ];
  const marker = chart.marker === undefined ? [] : [chart.marker];
  return {
    ...FRAME,
    marginTop: 20,
    x: alongX(chart, width - 60),
    y: { ...upY(chart), domain: fairExtent(chart) },
    marks: [
      Plot.ruleX(marker, { strokeDasharray: "3 3", strokeOpacity: 0.6 }),
      Plot.text(marker, { x: (at: unknown) => at, text: () => "now", frameAnchor: "top", dy: -14 }),
      ...seriesOf(chart).reverse().flatMap(curve),
      tip(chart),
    ],
  };
}
