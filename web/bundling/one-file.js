// node one-file.js ENGINE.js OUTPUT.html EMSCRIPTEN SOURCES : the workbench, with the engine inside it.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { engineLicences } from "./licences.js";
import { bundle, page } from "./page.js";

const MOST_BYTES = 5e6;

const [engine, output, ...libraries] = process.argv.slice(2);
const worker = bundle("browser/worker.ts", { alias: { emscripten: engine } });
const { script, licences } = bundle("browser/main.ts", {
  define: { WORKER_SOURCE: JSON.stringify(worker.script) },
});
const notices = [
  ...engineLicences(...libraries),
  ["Observable Plot, D3 and the libraries of its editor", licences],
]
  .map(([name, text]) => `== ${name} ==\n\n${text}`)
  .join("\n\n\n");
const module = gzipSync(readFileSync(engine.replace(/js$/, "wasm")), { level: 9 });
const body = `<title>wargauge workbench</title>
<body><noscript>The workbench needs JavaScript. If this is a preview, open the file in a browser.</noscript>
<pre id="licences" hidden>${notices.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</pre>
<script id="engine" type="application/gzip">${module.toString("base64")}</script>`;
const policy = " 'wasm-unsafe-eval'; worker-src blob:; connect-src 'none'";
const html = Buffer.from(page({ policy, style: "workbench/style.css", body, script }));
if (html.length >= MOST_BYTES)
  throw new Error(`the page has ${html.length} bytes, and must stay under ${MOST_BYTES}`);
writeFileSync(output, html);
