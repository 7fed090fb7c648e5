// Figures on a map, with their title and key.
import { element, fill } from "../dom";
import type { Shade, ShadedMap } from "../page";
import { Board, READABLE } from "./board";
import type { Ground } from "./ground";
import { path, words } from "./svg";

// From 0 to 1 along the range. A diverging map has the colours of the bars for less and for more.
function colourAt(along: number, diverges: boolean): string {
  const depth = diverges ? Math.abs(2 * along - 1) : along;
  const colour = diverges ? `--series-${along < 0.5 ? 0 : 1}` : "--shade";
  return `color-mix(in srgb, var(${colour}) calc(${Math.min(1, depth).toFixed(3)} * var(--deepest)), var(--card))`;
}

function paint(map: ShadedMap, ground: Ground, shades: Map<number, Shade>, pixels: number): SVGElement[] {
  const [low, high] = map.range;
  const fills = map.shades.map(({ territory, value, faint }) =>
    path(
      ground.outlines([territory]),
      "shade",
      `fill: ${faint ? "var(--line)" : colourAt((value - low) / (high - low), map.diverges)}`,
    ),
  );
  const isRoomy = pixels >= READABLE;
  const labelled = map.shades.filter(({ label }) => label);
  // A few labels may spill over their neighbours.
  const least = labelled.length * 12 < ground.territories.length && labelled.length <= 16 ? 1100 / pixels : 0;
  const labels = labelled.flatMap(({ territory, label }) => {
    const size = Math.max(least, Math.min(isRoomy ? 25 : 36, 160 / label.length));
    return size * pixels < 700
      ? []
      : words(label, ground.at(territory, [0, isRoomy ? 6 : 0]), size, "figure");
  });
  return [
    ...ground.base(),
    ...fills,
    path(
      ground.frontiers((territory) => shades.get(territory)?.group ?? -1),
      "frontiers",
    ),
    ...(isRoomy ? ground.all.flatMap((territory) => ground.label(territory)) : []),
    ...labels,
  ];
}

export class ShadedFigure {
  private readonly caption = element("figcaption");
  private readonly board = new Board();
  readonly root = element("figure", { class: "map" }, this.caption, this.board.root, this.board.details);

  show(map: ShadedMap, ground: Ground): void {
    const shades = new Map(map.shades.map((shade) => [shade.territory, shade]));
    this.root.style.setProperty("--wanted", `${(1.1 * READABLE * ground.box[2]) / 100}px`);
    const ramp = [0, 0.5, 1].map((along) => colourAt(along, map.diverges));
    fill(
      this.caption,
      element("h3", {}, map.title),
      element("p", {}, map.caption),
      element(
        "p",
        { class: "ramp" },
        map.ends[0],
        element("span", { style: `background: linear-gradient(to right, ${ramp.join()})` }),
        map.ends[1],
      ),
    );
    this.board.show({
      ground,
      name: map.title,
      paint: (pixels) => paint(map, ground, shades, pixels),
      heading: [map.unit],
      describe: (territory) => [shades.get(territory)?.text ?? ""],
    });
  }
}
