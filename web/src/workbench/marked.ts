import { type Child, element } from "../dom";

export function withCode(text: string): Child[] {
  return text.split("`").map((piece, place) => (place % 2 === 1 ? element("code", {}, piece) : piece));
}

// A message may quote a formula, with a row of ^ under one place. Those would not line up on a page.
export function quotation(
  message: string,
): { before: string; parts: [string, string, string]; after: string } | undefined {
  const found = /\n {4}(.*)\n {4}( *)(\^+)/.exec(message);
  if (!found) return undefined;
  const [whole, formula = "", lead = "", carets = ""] = found;
  const letters = Array.from(`${formula} `);
  const part = (from: number, to?: number): string => letters.slice(from, to).join("");
  const end = lead.length + carets.length;
  return {
    before: message.slice(0, found.index),
    parts: [part(0, lead.length), part(lead.length, end), part(end)],
    after: message.slice(found.index + whole.length),
  };
}

export function marked(message: string): Child[] {
  const found = quotation(message);
  if (!found) return [message];
  const [lead, fault, rest] = found.parts;
  return [
    `${found.before}\n`,
    element("code", {}, lead, element("mark", {}, fault), rest),
    ...marked(found.after),
  ];
}
