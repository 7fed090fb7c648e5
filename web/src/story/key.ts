// The key to a campaign's map. It has whatever any step shows, so it stays still while the campaign plays.
import { element } from "../dom";
import { icon, path, shape } from "../map/svg";
import type { Sort } from "../page";
import { coloured, swatch } from "./seats";
import type { Step } from "./steps";
import { arrow, battle, owned, site } from "./tokens";

export function entry(picture: Element, text: string): HTMLElement {
  return element("li", {}, picture, text);
}

export function mapKey(sorts: Sort[], initials: Map<string, string>, steps: Step[]): HTMLElement[] {
  const kinds = new Map(sorts.map((sort) => [sort.kind, sort]));
  const pieces = [...kinds.values()].flatMap(({ role, kind, size }) => {
    if (role === "site") return [];
    if (role === "share") {
      const part = (x: number, width: number, seat: number): SVGElement =>
        shape("rect", { x, y: -6, width, height: 12, class: "share", style: coloured(seat) });
      return entry(icon(part(-19, 25, 0), part(6, 13, 1)), "shares of a divided territory");
    }
    const token = entry(icon(owned(role, -1)), size ? `${kind}, with its ${size} below` : kind);
    return role === "army" ? [token, entry(icon(arrow([-16, 0], [15, 0], -1)), "its move")] : token;
  });
  return [
    entry(swatch(0), "a player's land and number"),
    ...pieces,
    ...[...initials].map(([name, letters]) => entry(icon(site(letters)), name)),
    ...(steps.some(({ battles }) => battles.length > 0)
      ? [entry(icon(battle(-1)), "battle, in its winner's colour")]
      : []),
    entry(icon(path("M-16-16H16V16H-16Z", "taken")), "new owner"),
  ];
}
