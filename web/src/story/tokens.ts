// What stands on a map, each drawn about the origin and some 34 units wide.
import { path, shape, words } from "../map/svg";
import { coloured } from "./seats";

const OUTLINES = {
  city: "M-16 14V-14H-9.5V-8H-3.5V-14H3.5V-8H9.5V-14H16V14Z",
  town: "M-12 14V0H-16L0-14L16 0H12V14Z",
  army: "M-14-15H14V0Q14 11 0 17Q-14 11-14 0Z",
};

const SWORD = "M0-13.5L1.9-10.5V6H4.6V8H1.1V12.5H-1.1V8H-4.6V6H-1.9V-10.5Z";

type Owned = keyof typeof OUTLINES;

export function owned(role: Owned, seat: number): SVGGElement {
  return shape(
    "g",
    { class: `token ${role}`, style: coloured(seat) },
    path(OUTLINES[role], ""),
    seat >= 0 && words(String(seat + 1), [0, role === "army" ? -1 : 4], seat < 9 ? 18 : 15),
  );
}

export function site(letters: string): SVGGElement {
  return shape(
    "g",
    { class: "site" },
    path("M0-16L16 0L0 16L-16 0Z", ""),
    words(letters, [0, 0], letters.length > 1 ? 13 : 17),
  );
}

// Crossed swords, in the colour of the winner if there is just one.
export function battle(winner: number): SVGGElement {
  return shape(
    "g",
    { class: "token battle", style: coloured(winner) },
    shape("circle", { r: 16 }),
    ...[-45, 45].map((angle) => shape("path", { d: SWORD, class: "sword", transform: `rotate(${angle})` })),
  );
}

// Its head is at `to`.
export function arrow([x, y]: [number, number], [toX, toY]: [number, number], seat: number): SVGGElement {
  const length = Math.hypot(toX - x, toY - y);
  const d = `M0 0H${length}m-11-8l11 8l-11 8`;
  return shape(
    "g",
    {
      class: "march",
      style: coloured(seat),
      transform: `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`,
    },
    path(d, "halo"),
    path(d, ""),
  );
}

// For each name, its first letter; with a later one, or else a number, where two would be the same.
export function initialsOf(names: string[]): Map<string, string> {
  const initials = new Map<string, string>();
  for (const name of names) {
    const [first = "?", ...rest] = name.replaceAll(" ", "");
    const isShared = names.some((other) => other !== name && other.startsWith(first));
    const choices = isShared ? rest.map((letter) => first + letter) : [first];
    const taken = new Set(initials.values());
    initials.set(name, choices.find((one) => !taken.has(one)) ?? `${first}${initials.size + 1}`);
  }
  return initials;
}
