// Positions for a map that has only borders. Distances on the page follow the fewest borders to cross, by
// stress majorisation (Gansner, Koren and North), which folds a map over itself far less often than springs
// do. Nothing is random, so a map is always drawn the same way.
import type { Point } from "./svg";

type Borders = number[][];

function stepsFrom(from: number, borders: Borders): number[] {
  const steps = borders.map(() => -1);
  steps[from] = 0;
  const reached = [from];
  for (const here of reached) {
    for (const next of borders[here] ?? []) {
      if (steps[next] !== -1) continue;
      steps[next] = (steps[here] ?? 0) + 1;
      reached.push(next);
    }
  }
  const farthest = Math.max(...steps);
  return steps.map((count) => (count < 0 ? farthest + 1 : count));
}

// Between two pairs of far corners. The nudge parts territories that are alike.
function firstGuess(steps: number[][], first: number): Point[] {
  const corners = [steps[first] ?? []];
  while (corners.length < 5) {
    const others = corners.length > 1 ? corners.slice(1) : corners;
    const away = steps.map((_, place) => Math.min(...others.map((corner) => corner[place] ?? 0)));
    corners.push(steps[away.indexOf(Math.max(...away))] ?? []);
  }
  const towards = (corner: number, place: number): number =>
    ((corners[corner]?.[place] ?? 0) - (corners[corner + 1]?.[place] ?? 0)) / 2;
  const nudge = (place: number, stride: number): number => (((place + 1) * (first + 1) * stride) % 1) - 0.5;
  return steps.map((_, place) => [
    towards(1, place) + nudge(place, 0.7548776662),
    towards(3, place) + nudge(place, 0.569840291),
  ]);
}

// Moves each point in turn to where the others would have it. Returns the stress that it found.
function relax(points: Point[], steps: number[][]): number {
  let stress = 0;
  points.forEach((point, place) => {
    const wanted = steps[place] ?? [];
    let [x, y, weights] = [0, 0, 0];
    for (let number = 0; number < points.length; number++) {
      const other = points[number];
      const length = wanted[number];
      if (!other || !length) continue;
      const across = point[0] - other[0];
      const down = point[1] - other[1];
      const apart = Math.sqrt(across * across + down * down) || 1;
      const weight = 1 / (length * length * length);
      x += weight * (other[0] + (length * across) / apart);
      y += weight * (other[1] + (length * down) / apart);
      weights += weight;
      stress += weight * (apart - length) * (apart - length);
    }
    if (weights > 0) points[place] = [x / weights, y / weights];
  });
  return stress;
}

export function extent(points: Point[], axis: 0 | 1): [number, number] {
  const all = points.map((point) => point[axis]);
  return [Math.min(...all), Math.max(...all)];
}

// So that it is largest in a frame of that width to its height, with the first territory towards the top left.
function turned(points: Point[], aspect: number): Point[] {
  const span = (all: Point[], axis: 0 | 1): number => extent(all, axis).reduce((low, high) => high - low) + 1;
  const room = (all: Point[]): number => Math.max(span(all, 0) / aspect, span(all, 1));
  let best = points;
  for (let turn = 1, next = points; turn < 36; turn++) {
    next = next.map(([x, y]) => [0.9961947 * x - 0.0871557 * y, 0.0871557 * x + 0.9961947 * y]); // by 5°
    if (room(next) < room(best)) best = next;
  }
  const [across = 1, down = 1] = ([0, 1] as const).map((axis) =>
    2 * (best[0]?.[axis] ?? 0) > extent(best, axis).reduce((low, high) => low + high) ? -1 : 1,
  );
  return best.map(([x, y]) => [across * x, down * y]);
}

// Pushes apart those whose boxes overlap. Returns whether any did.
function pushApart(points: Point[], box: Point): boolean {
  let overlaps = false;
  points.forEach((point, place) => {
    for (let number = 0; number < place; number++) {
      const other = points[number] ?? point;
      const across = box[0] - Math.abs(point[0] - other[0]);
      const down = box[1] - Math.abs(point[1] - other[1]);
      if (across <= 0 || down <= 0) continue;
      const axis = across < down ? 0 : 1;
      const push = (point[axis] < other[axis] ? -1 : 1) * (Math.min(across, down) / 2 + 1);
      point[axis] += push;
      other[axis] -= push;
      overlaps = true;
    }
  });
  return overlaps;
}

// No two are within a `box` of each other.
export function layOut(borders: Borders, box: Point, aspect: number): Point[] {
  const count = borders.length;
  const steps = borders.map((_, from) => stepsFrom(from, borders));
  const tries = Math.max(1, Math.min(count, 12, Math.floor(40_000 / count ** 2)));
  const sweeps = Math.max(30, Math.min(200, Math.floor(1e7 / count ** 2)));
  let best: Point[] = [];
  for (let attempt = 0, least = Infinity; attempt < tries; attempt++) {
    const points = firstGuess(steps, Math.floor((attempt * count) / tries));
    let stress = 0;
    for (let sweep = 0; sweep < sweeps; sweep++) stress = relax(points, steps);
    if (stress < 0.999 * least) [best, least] = [points, stress];
  }
  return spaced(scaled(turned(best, aspect), 1.15 * box[0]), box);
}

// A designer's own positions, in any unit: at a size that leaves most neighbours just clear of each other.
export function fitted(given: Point[], box: Point): Point[] {
  const gaps = given.map(([x, y]) =>
    Math.min(...given.map(([toX, toY]) => Math.hypot(toX - x, toY - y) || Infinity)),
  );
  const usual = gaps.sort((one, other) => one - other)[gaps.length >> 1] ?? 1;
  return spaced(scaled(given, (1.15 * box[0]) / usual), box);
}

function scaled(all: Point[], by: number): Point[] {
  return all.map(([x, y]) => [by * x, by * y]);
}

function spaced(given: Point[], box: Point): Point[] {
  let points = given;
  for (let pass = 1; pushApart(points, box); pass++) {
    if (pass % 4 === 0) points = scaled(points, 1.03 + pass / 400);
  }
  return points.map(([x, y]) => [Math.round(x), Math.round(y)]);
}
