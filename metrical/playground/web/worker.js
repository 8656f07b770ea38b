// Python, off the page's thread. Requests are answered one at a time by metrical/playground/answers.py.
import { loadPyodide } from "./pyodide/pyodide.mjs";

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} could not be fetched (${response.status})`);
  return response.arrayBuffer();
}

async function start() {
  const [pyodide, first] = await Promise.all([loadPyodide(), download("first.zip")]);
  pyodide.unpackArchive(first, "zip", { extractDir: "/" });
  return { pyodide, answer: pyodide.pyimport("metrical.playground.answers").answer };
}

const started = start();
let hasAll = false;

async function respond({ request, file }) {
  const { pyodide, answer } = await started;
  if (file) pyodide.FS.writeFile(file.name, new Uint8Array(await file.arrayBuffer()));
  try {
    return JSON.parse(answer(JSON.stringify(request), (progress) => postMessage({ progress })));
  } catch (error) {
    if (error.type !== "ModuleNotFoundError" || hasAll) throw error;
    pyodide.unpackArchive(await download("rest.zip"), "zip", { extractDir: "/" });
    pyodide.pyimport("importlib").invalidate_caches();
    hasAll = true;
    return await respond({ request, file });
  }
}

onmessage = ({ data }) =>
  respond(data).then(
    (answer) => postMessage({ answer }),
    (error) => postMessage({ failure: String(error.message ?? error) }),
  );
