import * as Plot from "@observablehq/plot";
import type { Mark } from "../page";
import { type Row, inRows, whiskers } from "./rows";
import {
  type Drawing,
  type Extent,
  FRAME,
  areNames,
  extentOf,
  fromZero,
  fitAbreast,
  namesAbreast,
  numbersAlong,
  positions,
  upY,
  valuesOf,
} from "./scales";
import { type Series, seriesOf } from "./series";
import { nameOf } from "./text";
import { pointed } from "./tip";

const DASHED = { strokeDasharray: "3 3", strokeOpacity: 0.6 };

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

// A panel for each series, on one scale.
export function fan({ chart, width, peers }: Drawing): Plot.PlotOptions {
  const series = seriesOf(chart);
  const panel = (one: Series): Plot.Markish[] => [
    Plot.areaY(one.marks, { x: "x", fx: "series", ...ends("range"), fill: one.colour, fillOpacity: 0.16 }),
    Plot.areaY(one.marks, { x: "x", fx: "series", ...ends("core"), fill: one.colour, fillOpacity: 0.28 }),
    one.marks.length === 1
      ? Plot.ruleX(one.marks, { x: "x", fx: "series", ...ends("range"), stroke: one.colour })
      : null,
    ...line(one, "series"),
  ];
  const up = upY(chart, fromZero(peers));
  return {
    ...FRAME,
    ...up,
    height: 270,
    marginTop: 30,
    fx: { domain: series.map((one) => one.name), label: null, padding: 0.06 },
    x: numbersAlong(chart, (0.94 * (width - up.marginLeft - FRAME.marginRight)) / series.length),
    marks: [...series.flatMap(panel), pointed(chart.marks, "series")],
  };
}

// An axis that hugged the data would make a trifle look like a cliff. It spans at least five points of a rate, or a
// tenth of an average.
function fairExtent({ chart: { percent }, peers }: Drawing): Extent {
  const [low, high] = extentOf(valuesOf(peers));
  const span = Math.max(high - low, percent ? 0.05 : Math.max(-low, high) / 10) || 1;
  const centred = (low + high - span) / 2;
  const bottom = Math.max(low < 0 ? low : 0, percent ? Math.min(centred, 1 - span) : centred);
  return [bottom, percent ? Math.min(1, bottom + span) : bottom + span];
}

// For choices whose names have no room side by side.
function choicesInRows(drawing: Drawing): Plot.PlotOptions {
  const { marker, marks } = drawing.chart;
  const named = marks.map((mark) => (mark.x === marker ? { ...mark, x: `${nameOf(mark.x)} (now)` } : mark));
  const colour = "var(--series-0)";
  const picture = (rows: Row[]): Plot.Markish[] => [
    whiskers(rows, colour),
    Plot.dot(rows, { x: "value", y: "middle", fill: colour, r: 5 }),
  ];
  const renamed = { ...drawing, chart: { ...drawing.chart, marks: named }, peers: named };
  return inRows(renamed, fairExtent(drawing), picture);
}

// The present figure, right across.
function level(mark: Mark): Plot.Markish[] {
  const colour = "var(--series-1)";
  return [
    Plot.rect([mark], { ...ends("range"), fill: colour, fillOpacity: 0.18 }),
    Plot.ruleY([mark.value], { stroke: colour, strokeWidth: 2, strokeDasharray: "7 3" }),
    Plot.text([mark.value], {
      y: (at: number) => at,
      text: () => "now",
      frameAnchor: "right",
      textAnchor: "start",
      dx: 5,
    }),
  ];
}

export function curves(drawing: Drawing): Plot.PlotOptions {
  const { chart, width } = drawing;
  const all = positions(chart.marks);
  const up = upY(chart, fairExtent(drawing));
  const marginRight = chart.level ? 32 : FRAME.marginRight;
  const pixels = width - up.marginLeft - marginRight;
  const isNamed = areNames(all);
  if (isNamed && !fitAbreast(all.map(nameOf), pixels)) return choicesInRows(drawing);
  const along = isNamed ? namesAbreast(chart, pixels) : { x: numbersAlong(chart, pixels) };
  // No line runs between choices.
  const curve = (one: Series): Plot.Markish[] =>
    !isNamed && one.marks.length > 1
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
    ...up,
    ...along,
    x: { type: "point", ...along.x },
    marginTop: 20,
    marginRight,
    marks: [
      Plot.ruleX(marker, DASHED),
      Plot.text(marker, { x: (at: unknown) => at, text: () => "now", frameAnchor: "top", dy: -14 }),
      ...(chart.level ? level(chart.level) : []),
      ...seriesOf(chart).reverse().flatMap(curve),
      pointed(chart.marks),
    ],
  };
}
