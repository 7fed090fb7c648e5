import { type Child, element } from "../dom";

// A message may quote a formula, with a row of ^ under one place. Those would not line up on a page.
export function marked(message: string): Child[] {
  const found = /\n {4}(.*)\n {4}( *)(\^+)/.exec(message);
  if (!found) return [message];
  const [whole, formula = "", lead = "", carets = ""] = found;
  const letters = Array.from(`${formula} `);
  const part = (from: number, to?: number): string => letters.slice(from, to).join("");
  const end = lead.length + carets.length;
  return [
    `${message.slice(0, found.index)}\n`,
    element("code", {}, part(0, lead.length), element("mark", {}, part(lead.length, end)), part(end)),
    ...marked(message.slice(found.index + whole.length)),
  ];
}
