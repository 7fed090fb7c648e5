// A row for each mark: its name, a picture of its value, and its figure. Where those have no room side by side, the
// words go above the picture.
import * as Plot from "@observablehq/plot";
import type { Mark } from "../page";
import { type Drawing, type Extent, FRAME, tickWidth, valueFormat } from "./scales";
import { LINE, nameOf, widest, widthOf, wrapped } from "./text";

// Heights are in pixels from the top.
export interface Row extends Mark {
  name: string[]; // in lines
  top: number;
  bottom: number;
  middle: number; // of its picture
  nameAt: number;
  figureAt: number;
}

const GAP = 12;
const LEAST_PICTURE = 240;

function besideRow(mark: Mark, top: number, room: number): Row {
  const name = wrapped(nameOf(mark.x), room);
  const bottom = top + LINE * name.length + GAP;
  const middle = (top + bottom) / 2;
  return { ...mark, name, top, bottom, middle, nameAt: middle, figureAt: middle };
}

// A long figure has a line of its own.
function stackedRow(mark: Mark, top: number, room: number): Row {
  const left = room - widthOf(mark.text) - GAP;
  const sharesLine = left >= Math.min(widthOf(nameOf(mark.x)), room / 2);
  const name = wrapped(nameOf(mark.x), sharesLine ? left : room);
  const words = top + 4 + LINE * (name.length + (sharesLine ? 0 : 1));
  const nameAt = top + 4 + (LINE * name.length) / 2;
  return { ...mark, name, top, bottom: words + 23, middle: words + 10, nameAt, figureAt: words - LINE / 2 };
}

// Charts on one scale have the same margins, so that a pixel is worth the same in each.
export function inRows(
  { chart, width, peers }: Drawing,
  domain: Extent,
  picture: (rows: Row[], isStacked: boolean) => Plot.Markish[],
): Plot.PlotOptions {
  const names = Math.min(widest(peers.map((mark) => nameOf(mark.x))), 0.42 * width);
  const figures = widest(peers.map((mark) => mark.text));
  const isStacked = width - names - figures - 2 * GAP < LEAST_PICTURE;
  const tick = tickWidth(chart, domain);
  const edge = Math.max(4, tick / 2 - GAP);
  const [marginLeft, marginRight] = isStacked ? [edge, edge] : [names + GAP, figures + GAP];
  const inner = width - marginLeft - marginRight;
  const rows: Row[] = [];
  for (const mark of chart.marks) {
    const top = rows.at(-1)?.bottom ?? 0;
    rows.push(isStacked ? stackedRow(mark, top, inner) : besideRow(mark, top, names));
  }
  const height = rows.at(-1)?.bottom ?? 0;
  const fill = (row: Row): string => (row.faint ? "var(--muted)" : "var(--ink)");
  return {
    ...FRAME,
    height: height + FRAME.marginBottom,
    marginTop: 0,
    marginLeft,
    marginRight,
    x: {
      domain,
      label: chart.unit,
      labelAnchor: "center",
      labelArrow: false,
      grid: !isStacked,
      nice: true,
      ticks: Math.max(2, Math.min(6, Math.floor(inner / (1.6 * (tick + GAP))))),
      tickSize: isStacked ? 4 : 0,
      tickFormat: valueFormat(chart),
    },
    y: { axis: null, domain: [height, 0] },
    color: { type: "identity" },
    marks: [
      Plot.rect(rows, Plot.pointerY({ py: "middle", y1: "top", y2: "bottom", fill: "var(--tint)" })),
      isStacked ? Plot.ruleY(rows, { y: "bottom", stroke: "var(--line)" }) : null,
      ...picture(rows, isStacked),
      Plot.text(rows, {
        y: "nameAt",
        text: (row: Row) => row.name.join("\n"),
        lineHeight: LINE / 12,
        fill,
        frameAnchor: "left",
        textAnchor: isStacked ? "start" : "end",
        dx: isStacked ? 0 : 2 - GAP,
      }),
      Plot.text(rows, {
        y: "figureAt",
        text: "text",
        fill,
        frameAnchor: "right",
        textAnchor: isStacked ? "end" : "start",
        dx: isStacked ? 0 : GAP - 2,
        fontVariant: "tabular-nums",
      }),
    ],
  };
}

export function whiskers(rows: Row[], stroke = "currentColor"): Plot.Markish {
  return Plot.ruleY(
    rows.filter((row) => row.range),
    {
      y: "middle",
      x1: (row: Row) => row.range?.[0],
      x2: (row: Row) => row.range?.[1],
      stroke,
      strokeWidth: 1.5,
      marker: "tick",
    },
  );
}
