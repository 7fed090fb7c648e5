import { element } from "../dom";
import type { Bench } from "./bench";

const OPENED = "\n"; // marks the value of a file that was opened, since no name has it

// A long path would hide the file's name.
function shortened(name: string): string {
  return /\.(toml|lua)$/i.test(name) && name.length > 20 ? name.replace(/^.*\//, "…/") : name;
}

// The files that were opened, and then the rules on offer.
export function ruleOptions({ opened, offered }: Bench): HTMLOptionElement[] {
  return [
    ...opened.map((name) => element("option", { value: valueOf(name, true) }, name)),
    ...offered.map(({ name, description }) =>
      element("option", { value: name, title: description || name }, shortened(name)),
    ),
  ];
}

export function valueOf(name: string, isOpened: boolean): string {
  return isOpened ? OPENED + name : name;
}

// Its name, and whether it was opened.
export function chosenIn({ value }: HTMLSelectElement): [string, boolean] {
  return [value.replace(OPENED, ""), value.startsWith(OPENED)];
}
