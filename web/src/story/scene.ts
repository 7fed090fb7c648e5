// One step of a campaign on its map: as a drawing, and in words.
import { type Picture, READABLE } from "../map/board";
import type { Ground } from "../map/ground";
import { type Point, path, placed, shape, words } from "../map/svg";
import { coloured, land } from "./seats";
import type { Battle, Piece, Step } from "./steps";
import { arrow, battle, owned, site } from "./tokens";

export interface Setting {
  ground: Ground;
  players: string[];
  initials: Map<string, string>; // of sites
}

function groupBy<Thing>(things: Thing[], keyOf: (thing: Thing) => number): Map<number, Thing[]> {
  const groups = new Map<number, Thing[]>();
  for (const thing of things) {
    const group = groups.get(keyOf(thing));
    if (group) group.push(thing);
    else groups.set(keyOf(thing), [thing]);
  }
  return groups;
}

function winnerOf({ attacker, defender, outcome }: Battle): number {
  return outcome === "W" ? attacker : outcome === "L" ? defender : -1;
}

export class Scene implements Picture {
  readonly ground: Ground;
  readonly name: string;
  readonly heading = ["owner", "pieces", "battles"];
  private readonly pieces: Map<number, Piece[]>;
  private readonly battles: Map<number, Battle[]>;

  // All but the `chosen` seat's land fades, if there is one.
  constructor(
    private readonly setting: Setting,
    private readonly step: Step,
    private readonly before?: Step,
    private readonly chosen = -1,
  ) {
    this.ground = setting.ground;
    this.name = `The map: ${step.title}`;
    this.pieces = groupBy(step.pieces, ({ territory }) => territory);
    this.battles = groupBy(step.battles, ({ territory }) => territory);
  }

  paint(pixels: number): SVGElement[] {
    const { ground } = this;
    const isRoomy = pixels >= READABLE;
    const lands = [...groupBy(ground.all, (one) => this.owner(one))].flatMap(([seat, held]) => {
      if (seat < 0) return [];
      const drawn = land(seat, ground.outlines(held), Math.max(16, 650 / pixels));
      drawn.classList.toggle("faded", this.chosen >= 0 && seat !== this.chosen);
      drawn.classList.toggle("seamless", pixels < READABLE / 2);
      return drawn;
    });
    const taken = ground.all.filter((one) => this.hasChanged(one));
    return [
      ...ground.base(),
      ...lands,
      path(
        ground.frontiers((one) => this.owner(one)),
        isRoomy ? "frontiers" : "frontiers fine",
      ),
      path(ground.outlines(taken, isRoomy ? 0.88 : 0.7), "taken"),
      ...this.marches(),
      ...ground.all.flatMap((one) => (isRoomy ? this.inDetail(one) : this.inBrief(one))),
      ...(isRoomy ? this.numbersInDetail() : this.numbersInBrief(pixels)),
    ];
  }

  describe(territory: number): string[] {
    const [owner, earlier] = [this.owner(territory), this.before?.owners[territory] ?? -1];
    let holding = owner < 0 ? "Neutral" : `Held by ${this.player(owner)}`;
    if (this.hasChanged(territory))
      holding += earlier < 0 ? ", and neutral before" : `, and before by ${this.player(earlier)}`;
    const pieces = (this.pieces.get(territory) ?? []).map(({ role, kind, name, size, amount }) => {
      if (role === "site") return name;
      if (role === "share") return `${name} has ${amount}%`;
      const what = role === "army" ? name : kind.charAt(0).toUpperCase() + kind.slice(1);
      return size ? `${what} (${size}: ${amount})` : what;
    });
    const battles = (this.battles.get(territory) ?? []).map(({ attacker, defender, outcome }) => {
      const ending = outcome === "W" ? "wins" : outcome === "L" ? "is beaten" : "it is a draw";
      return `${this.player(attacker)} attacks ${this.player(defender)}, and ${ending}`;
    });
    return [holding, pieces.join("; "), battles.join("; ")];
  }

  private owner(territory: number): number {
    return this.step.owners[territory] ?? -1;
  }

  private player(seat: number): string {
    return this.setting.players[seat] ?? "";
  }

  private hasChanged(territory: number): boolean {
    return this.before !== undefined && this.before.owners[territory] !== this.owner(territory);
  }

  // Each with the words under it. A seat's armies stand as one.
  private tokens(territory: number): [SVGGElement, string][] {
    const pieces = this.pieces.get(territory) ?? [];
    const fixed = pieces.flatMap(({ role, name, seat, size, amount }): [SVGGElement, string][] => {
      if (role === "site") return [[site(this.setting.initials.get(name) ?? ""), ""]];
      return role === "town" || role === "city" ? [[owned(role, seat), size ? String(amount) : ""]] : [];
    });
    const armies = groupBy(
      pieces.filter(({ role }) => role === "army"),
      ({ seat }) => seat,
    );
    const hosts = [...armies].map(([seat, all]): [SVGGElement, string] => [
      owned("army", seat),
      String(all.reduce((sum, { amount }) => sum + amount, 0)),
    ]);
    return [...fixed, ...hosts];
  }

  private clash(territory: number): SVGGElement | undefined {
    const [winner, ...others] = new Set(this.battles.get(territory)?.map(winnerOf));
    return winner === undefined ? undefined : battle(others.length > 0 ? -1 : winner);
  }

  private inDetail(territory: number): SVGElement[] {
    const { ground } = this;
    const tokens = this.tokens(territory);
    const shares = this.shares(territory);
    const scale = Math.min(1, 94 / (40 * tokens.length));
    const row = tokens.map(([token, under], place) =>
      placed(
        ground.at(territory, [40 * scale * (place - (tokens.length - 1) / 2), shares.length > 0 ? -5 : 1]),
        scale,
        token,
        under && words(under, [0, 26], Math.min(17, 68 / under.length), "size"),
      ),
    );
    const clash = this.clash(territory);
    const corner = ground.at(territory, ground.tile.corner);
    return [...ground.label(territory), ...shares, ...row, ...(clash ? [placed(corner, 0.95, clash)] : [])];
  }

  // Only the one thing that matters most.
  private inBrief(territory: number): SVGElement[] {
    const token = this.clash(territory) ?? this.tokens(territory).at(-1)?.[0];
    return token ? [placed(this.ground.at(territory), 2.1, token)] : [];
  }

  // A bar, the largest first.
  private shares(territory: number): SVGElement[] {
    const parts = (this.pieces.get(territory) ?? []).filter(({ role }) => role === "share");
    const width = this.ground.tile.foot / 100;
    const [left, y] = this.ground.at(territory, [-50 * width, 30]);
    let x = left;
    return parts
      .sort((one, other) => other.amount - one.amount)
      .map(({ seat, amount }) => {
        const part = { x, y, width: width * amount, height: 11 };
        x += part.width;
        return shape("rect", { ...part, class: "share", style: coloured(seat) });
      });
  }

  // From where each army stood before.
  private marches(): SVGElement[] {
    const armies = (step?: Step): Piece[] => step?.pieces.filter(({ role }) => role === "army") ?? [];
    const stood = new Map(
      armies(this.before).map(({ seat, name, territory }) => [`${seat} ${name}`, territory]),
    );
    return armies(this.step).flatMap(({ seat, name, territory }) => {
      const from = stood.get(`${seat} ${name}`) ?? territory;
      if (from === territory) return [];
      const [[x, y], [toX, toY]] = [this.ground.at(from), this.ground.at(territory)];
      const length = Math.hypot(toX - x, toY - y);
      const along = (far: number): Point => [x + ((toX - x) * far) / length, y + ((toY - y) * far) / length];
      return arrow(along(24), along(length - 34), seat);
    });
  }

  // Each stretch of one seat's land, from its innermost territories outwards. Cards stand alone.
  private regions(): number[][] {
    const { ground } = this;
    const seen = new Set<number>();
    const alike = (one: number): number[] =>
      ground.isTiled ? ground.borders(one).filter((next) => this.owner(next) === this.owner(one)) : [];
    const depth = (one: number): number => alike(one).reduce((sum, next) => sum + alike(next).length, 0);
    return ground.all.flatMap((first) => {
      if (seen.has(first) || this.owner(first) < 0) return [];
      const region = new Set([first]);
      for (const one of region) {
        seen.add(one);
        for (const next of alike(one)) region.add(next);
      }
      const depths = new Map([...region].map((one) => [one, depth(one)]));
      return [[...region].sort((one, other) => (depths.get(other) ?? 0) - (depths.get(one) ?? 0))];
    });
  }

  // A piece there has its owner's number already.
  private isClaimed(territory: number): boolean {
    const pieces = this.pieces.get(territory) ?? [];
    return pieces.some(({ role, seat }) => role !== "share" && seat === this.owner(territory));
  }

  private numbersInDetail(): SVGElement[] {
    const { ground } = this;
    const [across, down] = ground.tile.corner;
    return this.regions().flatMap((region) => {
      if (region.some((one) => this.isClaimed(one))) return [];
      const empty = region.find((one) => this.isEmpty(one));
      const [place = 0] = region;
      const number = String(this.owner(place) + 1);
      if (empty !== undefined) return words(number, ground.at(empty, [0, 4]), 30, "owner");
      return words(number, ground.at(place, [-across + (ground.isTiled ? 0 : 8), down]), 20, "owner");
    });
  }

  // The larger stretches come first, and no number covers another, or a piece.
  private numbersInBrief(pixels: number): SVGElement[] {
    const size = Math.max(55, 1100 / pixels);
    const used: Point[] = [];
    const isFree = (territory: number): boolean => {
      const [x, y] = this.ground.at(territory);
      const isClear = ([atX, atY]: Point): boolean =>
        Math.abs(atX - x) > 1.5 * size || Math.abs(atY - y) > size;
      return this.isEmpty(territory) && !this.battles.has(territory) && used.every(isClear);
    };
    return this.regions()
      .sort((one, other) => other.length - one.length)
      .flatMap((region) => {
        const place = region.find(isFree);
        if (place === undefined) return [];
        used.push(this.ground.at(place));
        return words(String(this.owner(place) + 1), this.ground.at(place), size, "owner");
      });
  }

  private isEmpty(territory: number): boolean {
    const pieces = this.pieces.get(territory) ?? [];
    return pieces.every(({ role }) => role === "share");
  }
}
