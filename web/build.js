// node build.js OUTPUT.cpp: makes each page one piece of HTML, and writes them as C++. The packages are found
// in the working folder.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const esbuild = createRequire(resolve("package.json"))("esbuild");
const source = fileURLToPath(new URL("src", import.meta.url));

function bundle(file) {
  return esbuild.buildSync({
    entryPoints: [join(source, file)],
    nodePaths: [resolve("node_modules")],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    target: "es2022",
  });
}

// Every copy of a page carries the notices of the libraries in it.
function licences(metafile) {
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const used = inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path);
  const folders = new Set(used.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => readFileSync(join(folder, name), "utf8").trim()),
  );
  return [...new Set(texts)].join("\n\n").replaceAll("--", "- -");
}

function page(name, connects, body) {
  const code = bundle(`${name}/main.ts`);
  const script = code.outputFiles[0].text;
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src data:; connect-src ${connects}; base-uri 'none'; form-action 'none'`;
  const icon = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><rect width='16' height='16' rx='3' fill='%230072b2'/><path d='M4 4h0M8 8h0M12 12h0' stroke='white' stroke-width='3' stroke-linecap='round'/></svg>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:image/svg+xml,${icon}">
<style>${bundle(`${name}/style.css`).outputFiles[0].text}</style>
${body}
<script>${script}</script>
<!-- This page includes Observable Plot and D3, under these licences.

${licences(code.metafile)}
-->
</html>
`;
}

const pages = {
  report: page("report", "'none'", "@CONTENT@"),
  workbench: page(
    "workbench",
    "'self'",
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
