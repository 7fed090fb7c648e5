// Series differ in dash as well as colour, and the colours are safe for colour blindness.
import { element } from "../dom";
import type { Chart, Mark } from "../page";

export interface Series {
  name: string;
  colour: string;
  dash: string;
  marks: Mark[];
}

const DASHES = ["none", "7 3", "9 3 2 3", "4 4"];

export function seriesOf(chart: Chart): Series[] {
  let count = 0;
  return [...new Set(chart.marks.map((mark) => mark.series))].map((name) => {
    const marks = chart.marks.filter((mark) => mark.series === name);
    if (name === "control") return { name, marks, colour: "var(--control)", dash: "2 4" };
    const place = count++ % DASHES.length;
    return { name, marks, colour: `var(--series-${place})`, dash: DASHES[place] ?? "none" };
  });
}

export function legend(chart: Chart): HTMLElement | undefined {
  const series = seriesOf(chart);
  if (series.length < 2 || (chart.kind !== "curves" && chart.kind !== "bars")) return undefined;
  const key = ({ name, colour, dash }: Series, place: number): HTMLElement => {
    const line = dash === "none" ? "solid" : name === "control" ? "dotted" : "dashed";
    const style =
      chart.kind === "bars" && place === 0
        ? `background: ${colour}; height: 10px`
        : `border-top: 3px ${line} ${colour}`;
    return element("li", {}, element("span", { style }), name);
  };
  return element("ul", { class: "legend" }, ...series.map(key));
}
