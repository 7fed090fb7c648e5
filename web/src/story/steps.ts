// A story's frames, which hold only what changes, as whole steps.
import type { Frame, Outcome, Sort } from "../page";

export interface Piece extends Sort {
  seat: number;
  territory: number;
  amount: number;
}

export interface Battle {
  attacker: number;
  defender: number;
  territory: number;
  outcome: Outcome;
}

// All but its words and battles are as things stand at its end.
export interface Step {
  title: string;
  text: string;
  isTold: boolean; // or its words were cut short
  isRound: boolean;
  round: number; // the latest to have ended, or 0
  owners: Int8Array;
  pieces: Piece[];
  battles: Battle[];
  isBare: boolean; // it has lost the pieces that move, and its battles
}

// A step is a round, with any frame that leads into it. All that comes before the first is one step.
function grouped(frames: Frame[]): Frame[][] {
  const groups: Frame[][] = [];
  for (const frame of frames) {
    const last = groups.at(-1);
    if (last && frame.runs_on && last.every(({ round }) => round === 0)) last.push(frame);
    else groups.push([frame]);
  }
  const first = groups.findIndex((group) => group.some(({ round }) => round > 0));
  return first > 1 ? [groups.slice(0, first).flat(), ...groups.slice(first)] : groups;
}

function textOf(frames: Frame[]): string {
  return frames
    .map(
      ({ title, lines, runs_on: runsOn }, place) =>
        (place > 0 && !runsOn ? "\n" : "") + [title, ...lines].join("\n"),
    )
    .join("\n");
}

export function stepsOf(frames: Frame[], territories: number, sorts: Sort[], told: number): Step[] {
  const owners = new Int8Array(territories).fill(-1);
  const pieces = new Map<number, Piece>();
  let [placedSoFar, framesSoFar, round] = [0, 0, 0];
  const apply = (frame: Frame): void => {
    const changes = frame.owners ?? [];
    for (let place = 0, territory = 0; place < changes.length; place += 2) {
      territory += changes[place] ?? 0;
      owners[territory] = changes[place + 1] ?? -1;
    }
    for (const number of frame.removed ?? []) pieces.delete(number);
    for (const [number, seat, territory, amount] of frame.placed ?? []) {
      const sort = sorts[number];
      if (sort) pieces.set(placedSoFar, { ...sort, seat, territory, amount });
      placedSoFar++;
    }
    round = frame.round || round;
    framesSoFar++;
  };
  return grouped(frames).map((group) => {
    group.forEach(apply);
    const own = group.find((frame) => frame.round > 0);
    const isBare = group.some(({ bare }) => bare);
    const isOpening = round === 0 && frames.some((frame) => frame.round > 0);
    return {
      title: own?.title ?? (isOpening ? "The start" : (group[0]?.title ?? "")),
      text: textOf(group),
      isTold: framesSoFar <= told,
      isRound: own !== undefined,
      round,
      owners: owners.slice(),
      pieces: [...pieces.values()].filter(({ role }) => !isBare || role === "site"),
      battles: group.flatMap(({ battles = [] }) =>
        battles.map(([attacker, defender, territory, outcome]) => ({
          attacker,
          defender,
          territory,
          outcome,
        })),
      ),
      isBare,
    };
  });
}
