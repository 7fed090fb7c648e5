// node embedded.js OUTPUT.cpp: writes the report and the workbench that `serve` shows, as C++.
import { writeFileSync } from "node:fs";
import { bundle, page } from "./page.js";

function withNotices(name, policy, body) {
  const { script, licences } = bundle(`${name}/main.ts`);
  const notices = `<!-- This page includes libraries under these licences.\n\n${licences.replaceAll("--", "- -")}\n-->`;
  return page({ policy, style: `${name}/style.css`, body: `${body}\n${notices}`, script });
}

const pages = {
  report: withNotices("report", "; connect-src 'none'", "@CONTENT@"),
  workbench: withNotices(
    "workbench",
    "; connect-src 'self'",
    "<title>wargauge workbench</title>\n<body><noscript>The workbench needs JavaScript.</noscript>",
  ),
};
const functions = Object.entries(pages).map(
  ([name, html]) => `std::string_view ${name}_html() { return R"wargauge(${html})wargauge"; }`,
);
writeFileSync(
  process.argv[2],
  `#include "report/html.hpp"\n\nnamespace wargauge {\n\n${functions.join("\n\n")}\n\n}\n`,
);
