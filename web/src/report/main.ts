import { element } from "../dom";
import type { Page } from "../page";
import { PageView } from "../view";

const page = JSON.parse(document.getElementById("page")?.textContent ?? "") as Page;
const view = new PageView();
const header = element(
  "header",
  { class: "printed" },
  element("p", { class: "brand" }, "wargauge"),
  element("h1", {}, page.title),
  element("p", { class: "subtitle" }, page.subtitle),
);
document.querySelector("main")?.replaceChildren(header, view.root);
view.show(page);
