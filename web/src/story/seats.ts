// How players are told apart: by a number, and by one of 72 pairs of a colour and a pattern.
import { icon, path, shape, words } from "../map/svg";

const COLOURS = 9;
const PATTERNS = [
  "",
  "M0 20L20 0M-5 5L5-5M15 25L25 15",
  "M0 10H20",
  "M10 0V20",
  "M5 5h.1M15 15h.1",
  "M0 0L20 20M15-5L25 5M-5 15L5 25",
  "M0 10H20M10 0V20",
  "M0 0L20 20M0 20L20 0",
];
const DOTS = 4;

// As a style. It sets --seat, and --on-seat for what is written on that.
export function coloured(seat: number): string {
  if (seat < 0) return "--seat: var(--control); --on-seat: var(--card)";
  return `--seat: var(--seat-${seat % COLOURS}); --on-seat: var(--on-seat-${seat % COLOURS})`;
}

// The first four are plain, since their colours are the most unlike.
function patternOf(seat: number): number {
  const colour = seat % COLOURS;
  return (Math.floor(seat / COLOURS) + (colour < 4 ? 0 : colour)) % PATTERNS.length;
}

let patterns = 0;

// The seat's land within `outline`. Its pattern repeats every `pitch`.
export function land(seat: number, outline: string, pitch: number): SVGGElement {
  const group = shape(
    "g",
    { class: "held", style: coloured(seat), "data-seat": seat },
    path(outline, "tint"),
  );
  const number = patternOf(seat);
  if (number === 0) return group;
  const id = `pattern-${patterns++}`;
  group.append(
    shape(
      "pattern",
      { id, width: pitch, height: pitch, viewBox: "0 0 20 20", patternUnits: "userSpaceOnUse" },
      path(PATTERNS[number] ?? "", number === DOTS ? "hatch dots" : "hatch"),
    ),
    shape("path", { d: outline, fill: `url(#${id})` }),
  );
  return group;
}

export function swatch(seat: number): SVGSVGElement {
  const square = "M-18-18H18V18H-18Z";
  return icon(
    land(seat, square, 12),
    path(square, "edge", coloured(seat)),
    words(String(seat + 1), [0, 0], 21, "owner"),
  );
}
