// Where a map's territories lie, and their outlines, in units of which a territory is 100 wide.
import type { Territory } from "../page";
import { extent, fitted, layOut } from "./layout";
import { type Point, path, through, words } from "./svg";

interface Tile {
  corners: Point[];
  corner: Point; // on the right, with room for a badge that is clear of its name
  foot: number; // its width there
}

const HEX = 100 / Math.sqrt(3); // from its centre to a corner

function ring(...corners: Point[]): Point[] {
  return [...corners, ...corners.map(([x, y]): Point => [-x, -y])];
}

const TILES = {
  square: { corners: ring([-50, -50], [50, -50]), corner: [35, -35], foot: 76 },
  hex: { corners: ring([0, -HEX], [50, -HEX / 2], [50, HEX / 2]), corner: [34, -22], foot: 58 },
  card: { corners: ring([-56, -36], [-48, -44], [48, -44], [56, -36]), corner: [52, 32], foot: 72 },
} satisfies Record<string, Tile>;

const MARGIN = 4;
const CARD_ROOM: Point = [132, 110];

// Squares that touch are read as bordering. So positions make a grid only if that is true, and tells most of the borders.
function isGrid(territories: Territory[]): boolean {
  const numbers = new Map(territories.map(({ square }, number) => [square?.join(), number]));
  if (numbers.has(undefined) || numbers.size < territories.length) return false;
  const touching = territories.flatMap(({ square: [x, y] = [0, 0], borders }) =>
    [numbers.get(`${x + 1},${y}`), numbers.get(`${x},${y + 1}`)].flatMap((other) =>
      other === undefined ? [] : borders.includes(other),
    ),
  );
  return (
    touching.every(Boolean) && 4 * touching.length >= territories.flatMap(({ borders }) => borders).length
  );
}

function cardCentres(territories: Territory[], aspect: number): Point[] {
  const given = territories.flatMap(({ square }) => (square ? [square] : []));
  const arePlaced = given.length === territories.length && new Set(given.map(String)).size > 1;
  return arePlaced
    ? fitted(given, CARD_ROOM)
    : layOut(
        territories.map(({ borders }) => borders),
        CARD_ROOM,
        aspect,
      );
}

// On up to three, of much the same length.
function linesOf(name: string): string[] {
  const width = name.length / Math.min(3, Math.ceil(name.length / 13.5));
  const lines = [""];
  for (const word of name.split(" ")) {
    const last = lines.pop() ?? "";
    const fits = last === "" || lines.length === 2 || last.length + (word.length + 1) / 2 <= width;
    lines.push(...(fits ? [`${last} ${word}`.trim()] : [last, word]));
  }
  return lines;
}

export class Ground {
  readonly tile: Tile;
  readonly isTiled: boolean; // or else its territories are cards, joined by lines
  readonly box: [number, number, number, number];
  private readonly centres: Point[];

  constructor(
    readonly territories: Territory[],
    aspect: number,
  ) {
    const first = territories[0];
    this.tile = first?.hex ? TILES.hex : isGrid(territories) ? TILES.square : TILES.card;
    this.isTiled = this.tile !== TILES.card;
    this.centres = this.isTiled
      ? territories.map(({ hex, square = [0, 0] }) =>
          hex ? [50 * hex[0], 1.5 * HEX * hex[1]] : [100 * square[0], 100 * square[1]],
        )
      : cardCentres(territories, aspect);
    const [[left, right], [top, bottom]] = [extent(this.centres, 0), extent(this.centres, 1)];
    const [across, down] = this.isTiled ? [50 + MARGIN, extent(this.tile.corners, 1)[1] + MARGIN] : [68, 58];
    this.box = [left - across, top - down, right - left + 2 * across, bottom - top + 2 * down];
  }

  get all(): number[] {
    return [...this.territories.keys()];
  }

  // Its centre, or a point so far from that.
  at(territory: number, [across, down]: Point = [0, 0]): Point {
    const [x, y] = this.centres[territory] ?? [0, 0];
    return [x + across, y + down];
  }

  name(territory: number): string {
    return this.territories[territory]?.name ?? "";
  }

  borders(territory: number): number[] {
    return this.territories[territory]?.borders ?? [];
  }

  // The one under the point, or -1.
  find([x, y]: Point): number {
    const away = this.centres.map((centre) => Math.hypot(centre[0] - x, centre[1] - y));
    const least = Math.min(...away);
    return least < 72 ? away.indexOf(least) : -1;
  }

  // As a path. A `scale` under 1 draws them within their borders.
  outlines(territories: number[], scale = 1): string {
    return territories
      .map((one) => `${through(this.tile.corners.map(([x, y]) => this.at(one, [scale * x, scale * y])))}Z`)
      .join("");
  }

  // The edges of each group of territories, as a path. One below 0 is no group.
  frontiers(groupOf: (territory: number) => number): string {
    const grouped = this.all.filter((one) => groupOf(one) >= 0);
    if (!this.isTiled) return this.outlines(grouped);
    const { corners } = this.tile;
    const edges = grouped.flatMap((one) =>
      corners.flatMap((from, side) => {
        const to = corners[(side + 1) % corners.length] ?? from;
        const [x, y] = this.at(one, [from[0] + to[0], from[1] + to[1]]);
        const next = this.borders(one).find(
          (other) => Math.hypot(this.at(other)[0] - x, this.at(other)[1] - y) < 1,
        );
        return next !== undefined && groupOf(next) === groupOf(one)
          ? []
          : through([this.at(one, from), this.at(one, to)]);
      }),
    );
    return edges.join("");
  }

  // The empty map. A card hides any line that passes under it, so such a line bends. Tiles have a line only for a border
  // between two that do not touch, such as a ferry.
  base(): SVGElement[] {
    const land = path(this.outlines(this.all), "land");
    const touches = (one: number, other: number): boolean =>
      this.isTiled &&
      Math.hypot(this.at(one)[0] - this.at(other)[0], this.at(one)[1] - this.at(other)[1]) < 101;
    const links = this.all.flatMap((one) =>
      this.borders(one).flatMap((other) =>
        other < one && !touches(one, other) ? this.link(one, other) : [],
      ),
    );
    if (links.length === 0) return [land];
    return this.isTiled
      ? [land, path(links.join(""), "links ferries")]
      : [path(links.join(""), "links"), land];
  }

  // Of its name. A long one is made smaller.
  letterSize(territory: number): number {
    const lines = linesOf(this.name(territory));
    const most = [this.isTiled ? 17 : 20, 14, 10][lines.length - 1] ?? 10;
    return Math.min(most, (this.isTiled ? 160 : 180) / Math.max(...lines.map((line) => line.length)));
  }

  // At its top.
  label(territory: number): SVGElement[] {
    const lines = linesOf(this.name(territory));
    const size = this.letterSize(territory);
    const top = (this.isTiled ? -34 : -29) - 0.35 * size * (lines.length - 1);
    return lines.map((line, place) =>
      words(line, this.at(territory, [0, top + place * size]), size, this.isTiled ? "place" : "place named"),
    );
  }

  private link(one: number, other: number): string {
    const [[x, y], [toX, toY]] = [this.at(one), this.at(other)];
    const length = Math.hypot(toX - x, toY - y);
    const [alongX, alongY] = [(toX - x) / length, (toY - y) / length];
    const inTheWay = this.centres
      .filter((_, third) => third !== one && third !== other)
      .map(([atX, atY]): Point => [
        (atX - x) * alongX + (atY - y) * alongY,
        (atY - y) * alongX - (atX - x) * alongY,
      ])
      .find(([along, aside]) => along > 0 && along < length && Math.abs(aside) < 50);
    const bend = inTheWay ? 2 * (inTheWay[1] - (inTheWay[1] < 0 ? -66 : 66)) : 0;
    return `M${x} ${y}Q${(x + toX) / 2 - bend * alongY} ${(y + toY) / 2 + bend * alongX} ${toX} ${toY}`;
  }
}

let latest: { key: string; ground: Ground } | undefined;

// Laying out is slow on a large map, and one page after another has the same. On a phone it stands upright.
export function groundOf(territories: Territory[]): Ground {
  const aspect = innerWidth < 576 ? 0.55 : 1.25;
  const key = JSON.stringify([territories, aspect]);
  if (latest?.key !== key) latest = { key, ground: new Ground(territories, aspect) };
  return latest.ground;
}
