// As dom.ts, for drawings.
import { type Child, fill } from "../dom";

export type Point = [number, number];

export function shape<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string | number> = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  fill(made, ...children);
  return made;
}

export function path(d: string, name: string, style?: string): SVGPathElement {
  return shape("path", { d, class: name, ...(style && { style }) });
}

// Centred on the point.
export function words(text: string, [x, y]: Point, size: number, name = ""): SVGTextElement {
  return shape("text", { x, y: y + 0.35 * size, "font-size": size, class: name }, text);
}

export function placed([x, y]: Point, scale: number, ...children: Child[]): SVGGElement {
  return shape("g", { transform: `translate(${x} ${y}) scale(${scale})` }, ...children);
}

export function through(points: Point[]): string {
  return `M${points.map(([x, y]) => `${Number(x.toFixed(2))} ${Number(y.toFixed(2))}`).join("L")}`;
}

// A picture for a key, of something drawn about the origin.
export function icon(...children: Child[]): SVGSVGElement {
  return shape(
    "svg",
    { viewBox: "-20 -20 40 40", class: "icon drawing", "aria-hidden": "true" },
    ...children,
  );
}
