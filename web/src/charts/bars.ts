import * as Plot from "@observablehq/plot";
import type { Mark } from "../page";
import { type Row, inRows, whiskers } from "./rows";
import { type Drawing, type Extent, FRAME, fromZero, positions, thinned, titled, upY } from "./scales";
import { seriesOf } from "./series";
import { nameOf } from "./text";
import { pointed } from "./tip";

// The first series is bars. The others are lines across them.
export function bars({ chart, width, peers }: Drawing): Plot.PlotOptions {
  const all = positions(chart.marks);
  const at = { x: "x", y: "value" };
  const up = upY(chart, fromZero(peers));
  return {
    ...FRAME,
    ...up,
    x: {
      ...titled(chart.x),
      type: "band",
      domain: all,
      ticks: thinned(all, width - up.marginLeft - FRAME.marginRight),
      tickFormat: nameOf,
    },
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
      pointed(chart.marks),
    ],
  };
}

// A faint figure with a vast interval would make slivers of the rest. So it does not set the scale, but runs to the edge.
function withinScale({ chart, peers, ...rest }: Drawing): [Drawing, Extent] {
  const sure = peers.filter(({ faint }) => !faint);
  const [least, most] = fromZero(sure.length > 0 ? sure : peers);
  const extent = fromZero(
    peers.filter(({ faint, range }) => !faint || !range || range[1] - range[0] <= most - least),
  );
  const held = (value: number): number => Math.max(extent[0], Math.min(extent[1], value));
  const marks = chart.marks.map((mark): Mark => ({
    ...mark,
    value: held(mark.value),
    range: mark.range && [held(mark.range[0]), held(mark.range[1])],
  }));
  return [{ ...rest, peers, chart: { ...chart, marks } }, extent];
}

// A bar from zero for each row, with its interval.
export function intervals(drawing: Drawing): Plot.PlotOptions {
  const { chart, peers } = drawing;
  const isSigned = peers.some((mark) => mark.value < 0) || chart.unit === "points";
  const colour = (mark: Mark): string =>
    mark.faint ? "var(--control)" : `var(--series-${mark.value < 0 ? 0 : 1})`;
  const reaching = (pixels: number): Record<string, (row: Row) => number> => ({
    y1: (row) => row.middle - pixels,
    y2: (row) => row.middle + pixels,
  });
  return inRows(...withinScale(drawing), (rows, isStacked) => [
    Plot.rect(rows, {
      ...reaching(isStacked ? 6 : 8),
      x1: 0,
      x2: "value",
      fill: isSigned ? colour : "var(--series-0)",
      fillOpacity: 0.8,
    }),
    isStacked ? Plot.ruleX(rows, { ...reaching(9), x: 0 }) : Plot.ruleX([0], { strokeOpacity: 0.6 }),
    whiskers(rows),
  ]);
}
