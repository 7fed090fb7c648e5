// The notices of all that is compiled into the engine, from the packages that it was built with.
import { readFileSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

const ofDebian = (name) => `/usr/share/doc/${name}/copyright`;
const common = (name) => `/usr/share/common-licenses/${name}`;

// Debian lists every one of Boost's files, in two megabytes. Its licence is the paragraph that this finds.
function textOf(path) {
  const text = readFileSync(path, "utf8");
  return (path.includes("boost") ? text.match(/^License: BSL-1\.0\n( .*\n)+/m)[0] : text).trim();
}

export function engineLicences(emscripten, sources) {
  const boost = readdirSync("/usr/share/doc").find((name) => /^libboost[\d.]+-dev$/.test(name));
  const libraries = {
    wargauge: [fileURLToPath(new URL("../../LICENSE", import.meta.url))],
    Boost: [ofDebian(boost)],
    Eigen: [ofDebian("libeigen3-dev"), common("MPL-2.0")],
    Emscripten: [`${emscripten}/LICENSE`],
    fmt: [ofDebian("libfmt-dev")],
    Highway: [ofDebian("libhwy-dev"), common("Apache-2.0")],
    "libc++, libc++abi and compiler-rt": [`${emscripten}/system/lib/libcxx/LICENSE.TXT`],
    libcsv: [ofDebian("libcsv-dev"), `${sources}/libcsv/COPYING.LESSER`],
    Lua: [ofDebian("liblua5.4-dev")],
    musl: [`${emscripten}/system/lib/libc/musl/COPYRIGHT`],
    "nlohmann/json": [ofDebian("nlohmann-json3-dev")],
    "toml++": [ofDebian("libtomlplusplus-dev")],
    zlib: [`${sources}/zlib/LICENSE`],
  };
  return Object.entries(libraries).map(([name, paths]) => [name, paths.map(textOf).join("\n\n")]);
}
