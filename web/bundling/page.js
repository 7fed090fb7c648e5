// Makes a page one piece of HTML. The packages are found in the working folder.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const esbuild = createRequire(resolve("package.json"))("esbuild");
const source = fileURLToPath(new URL("../src", import.meta.url));

// Every copy of a page carries the notices of the libraries in it.
function licencesOf(metafile) {
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const used = inputs.filter(([, input]) => input.bytesInOutput > 0).map(([path]) => path);
  const folders = new Set(used.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const texts = [...folders].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map((name) => readFileSync(join(folder, name), "utf8").trim()),
  );
  return [...new Set(texts)].join("\n\n");
}

export function bundle(file, options = {}) {
  const { outputFiles, metafile } = esbuild.buildSync({
    entryPoints: [join(source, file)],
    nodePaths: [resolve("node_modules")],
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    target: "es2022",
    ...options,
  });
  return { script: outputFiles[0].text, licences: licencesOf(metafile) };
}

// It runs no script but its own. `policy` follows that, and says what else it may do.
export function page({ policy, style, body, script }) {
  const hash = createHash("sha256").update(script).digest("base64");
  const whole = `default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; script-src 'sha256-${hash}'${policy}`;
  const icon = `<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><rect width='16' height='16' rx='3' fill='%230072b2'/><path d='M4 4h0M8 8h0M12 12h0' stroke='white' stroke-width='3' stroke-linecap='round'/></svg>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${whole}">
<link rel="icon" href="data:image/svg+xml,${icon}">
<style>${bundle(style).script}</style>
${body}
<script>${script}</script>
</html>
`;
}
