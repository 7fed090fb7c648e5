// Strings given as children are always text, never markup.

export type Child = Node | string | false | undefined;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(
  label: string,
  onClick: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", onClick);
  return made;
}

// In place of the browser's own sending of it.
export function onSubmit(form: HTMLElement, act: () => void): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

export function option(value: string, label: string = value): HTMLOptionElement {
  return element("option", { value }, label);
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element("label", { class: "labelled" }, element("span", {}, text), control);
}

// It can be scrolled from the keyboard.
export function scrolling(name: string, content: HTMLElement): HTMLElement {
  return element("div", { class: "scrolling", tabindex: "0", role: "group", "aria-label": name }, content);
}

// A sentence or a long name may wrap.
function widthOf(cell = ""): Record<string, string> {
  return cell.length > (cell.includes(" ") ? 32 : 44) ? { class: "words" } : {};
}

export function table([heading = [], ...rows]: string[][], name: string): HTMLElement {
  const head = element(
    "tr",
    {},
    ...heading.map((cell) => element("th", { scope: "col", ...widthOf(cell) }, cell)),
  );
  const body = rows.map(([first, ...rest]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", ...widthOf(first) }, first),
      ...rest.map((cell, place) =>
        element("td", { "data-heading": heading[place + 1] ?? "", ...widthOf(cell) }, cell),
      ),
    ),
  );
  return scrolling(name, element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)));
}

export function save(name: string, contents: BlobPart): void {
  const address = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
