// Usage: node build.mjs GATHERED SITE, where GATHERED is what ../build.py wrote.
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const [gathered, site] = process.argv.slice(2).map((path) => resolve(path));
const here = (...path) => join(fileURLToPath(new URL(".", import.meta.url)), ...path);

rmSync(site, { recursive: true, force: true });
mkdirSync(join(site, "pyodide"), { recursive: true });
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]) {
  cpSync(here("node_modules/pyodide", name), join(site, "pyodide", name));
}
for (const name of ["index.html", "worker.js"]) cpSync(here(name), join(site, name));
cpSync(join(gathered, "starts.json"), join(site, "starts.json"));

const bundled = await build({
  entryPoints: [here("page.js"), here("page.css")],
  absWorkingDir: here(),
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".woff2": "file", ".woff": "file" },
  metafile: true,
});

// The wheels' licences are inside their archives.
const inputs = Object.keys(bundled.metafile.inputs);
const packages = new Set(inputs.flatMap((path) => path.match(/node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const licences = [...packages].flatMap((name) =>
  readdirSync(here(name))
    .filter((file) => file.startsWith("LICENSE"))
    .map((file) => `${name.replace("node_modules/", "")}\n\n${readFileSync(here(name, file), "utf8")}`),
);
const runtime = "Pyodide is under the Mozilla Public License 2.0, and Python under the PSF License.";
writeFileSync(join(site, "licences.txt"), [runtime, ...licences].join("\n\n\n"));

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/gathered", gathered);
pyodide.mountNodeFS("/site", site);
pyodide.runPython(`${readFileSync(here("../packing.py"), "utf8")}\npack(Path("/gathered"), Path("/site"))`);
