import * as Plot from "@observablehq/plot";
import type { Chart, Mark } from "../page";
import { FRAME, LETTER, describe, positions, thinned, upY, valueFormat } from "./scales";
import { seriesOf } from "./series";

// The first series is bars. The others are lines across them.
export function bars(chart: Chart, width: number): Plot.PlotOptions {
  const all = positions(chart.marks);
  const at = { x: "x", y: "value" };
  return {
    ...FRAME,
    x: {
      type: "band",
      domain: all,
      ticks: thinned(all, width - 60),
      tickFormat: String,
      label: chart.x,
      tickSize: 4,
    },
    y: upY(chart),
    marks: [
      ...seriesOf(chart).map(({ marks, colour, dash }, place) =>
        place === 0
          ? Plot.barY(marks, { ...at, fill: colour, fillOpacity: 0.55 })
          : Plot.lineY(marks, {
              ...at,
              stroke: colour,
              strokeWidth: 2.5,
              strokeDasharray: dash,
              curve: "step",
            }),
      ),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
      Plot.tip(chart.marks, Plot.pointer({ ...at, title: (mark: Mark) => describe(chart, mark) })),
    ],
  };
}

// A bar from zero for each row, with its interval. On a narrow page the names go above the bars.
export function intervals(chart: Chart, width: number): Plot.PlotOptions {
  const marks = chart.marks;
  const longest = (of: (mark: Mark) => string): number =>
    LETTER * Math.max(...marks.map((mark) => of(mark).length)) + 16;
  const names = longest((mark) => String(mark.x));
  const figures = longest((mark) => mark.text);
  const isStacked = width - names - figures < 220;
  const row = { y: (_: Mark, place: number) => place };
  const bar = { ...row, dy: isStacked ? 8 : 0 };
  const inset = isStacked ? 13 : 5;
  const colour = (mark: Mark): string =>
    mark.faint ? "var(--control)" : `var(--series-${mark.value < 0 ? 0 : 1})`;
  const isSigned = marks.some((mark) => mark.value < 0) || chart.unit === "points";
  const words = {
    ...row,
    dy: isStacked ? -8 : 0,
    fill: (mark: Mark) => (mark.faint ? "var(--muted)" : "var(--ink)"),
  };
  return {
    ...FRAME,
    height: marks.length * (isStacked ? 38 : 26) + 46,
    marginTop: 4,
    marginLeft: isStacked ? 12 : names,
    marginRight: isStacked ? 12 : figures,
    x: {
      label: chart.unit,
      labelAnchor: "center",
      labelArrow: false,
      grid: !isStacked,
      nice: true,
      ticks: 5,
      tickSize: 0,
      tickFormat: valueFormat(chart),
    },
    y: { type: "band", axis: null, padding: 0, domain: marks.map((_, place) => place) },
    color: { type: "identity" },
    marks: [
      Plot.barX(marks, {
        ...bar,
        x: "value",
        fill: isSigned ? colour : "var(--series-0)",
        fillOpacity: 0.8,
        insetTop: inset,
        insetBottom: inset,
      }),
      isStacked
        ? Plot.tickX(marks, { ...bar, x: 0, insetTop: 10, insetBottom: 10 })
        : Plot.ruleX([0], { strokeOpacity: 0.6 }),
      Plot.ruleY(marks, {
        ...bar,
        x1: (mark: Mark) => mark.range?.[0],
        x2: (mark: Mark) => mark.range?.[1],
        strokeWidth: 1.5,
        marker: "tick",
      }),
      Plot.text(marks, {
        ...words,
        text: (mark: Mark) => String(mark.x),
        frameAnchor: "left",
        textAnchor: isStacked ? "start" : "end",
        dx: isStacked ? 0 : -10,
      }),
      Plot.text(marks, {
        ...words,
        text: "text",
        frameAnchor: "right",
        textAnchor: isStacked ? "end" : "start",
        dx: isStacked ? 0 : 12,
        fontVariant: "tabular-nums",
      }),
      Plot.tip(
        marks.filter((mark) => mark.label),
        Plot.pointerY({ y: (mark: Mark) => marks.indexOf(mark), x: 0, title: "label" }),
      ),
    ],
  };
}
