// Lists to choose from, which are filled again as the rules change.
import { element, fill, option } from "../dom";
import type { Measure, Parameter } from "./api";
import type { Bench } from "./bench";

// Keeps the choice, if it is still there.
export function offer(select: HTMLSelectElement, options: HTMLOptionElement[]): void {
  const chosen = select.value;
  if (
    options.length === select.length &&
    options.every((one, place) => one.isEqualNode(select.options[place] ?? null))
  )
    return;
  fill(select, ...options);
  if (options.some((one) => one.value === chosen)) select.value = chosen;
}

export function measureOptions({ measures = [] }: { measures?: Measure[] }): HTMLOptionElement[] {
  return measures.map(({ key, sentence }) =>
    element("option", { value: key, title: sentence }, `${sentence.replace(/\.( .*)?$/, "")} (${key})`),
  );
}

// A list may not have been filled yet. `offer` keeps the choice, if it is a real one.
export function preset(input: HTMLSelectElement | HTMLInputElement, value = ""): void {
  if (input instanceof HTMLSelectElement) fill(input, option(value));
  input.value = value;
}

// With what is chosen, even if the rules no longer have it: another in its place would change the question.
export function withChoiceOf(
  { value }: HTMLSelectElement,
  options: HTMLOptionElement[],
): HTMLOptionElement[] {
  const isThere = value === "" || options.some((one) => one.value === value);
  return isThere ? options : [option(value, `${value} (not in these rules)`), ...options];
}

export function inWords({ key, label }: Parameter): string {
  const [, kind, number] = /^(player|mix)\.(\d+)\./.exec(key) ?? [];
  return `${number ? `${kind === "mix" ? "Strategy" : "Player"} ${number}: ` : ""}${label} (${key})`;
}

// The main rules come first, then the designer's own numbers.
export function inOrder(parameters: Parameter[]): Parameter[] {
  const weight = ({ main, rule, key }: Parameter): number =>
    Number(main && (rule || key.startsWith("custom."))) + Number(main && rule);
  return [...parameters].sort((one, other) => weight(other) - weight(one));
}

export function keyOptions(
  bench: Bench,
  isWanted = ({ varies }: Parameter): boolean => varies,
): HTMLOptionElement[] {
  return inOrder(bench.parameters.filter(isWanted)).map((parameter) =>
    option(parameter.key, inWords(parameter)),
  );
}
