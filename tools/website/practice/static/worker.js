// Python runs here, apart from the page, which can therefore stop it. Requests are met in order.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function start() {
  const [pyodide, ...archives] = await Promise.all([
    loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule }),
    download("numpy.zip"),
    download("course.zip"),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) {
    pyodide.unpackArchive(archive, "zip", { extractDir });
  }
  pyodide.runPython("import importlib; importlib.invalidate_caches(); import numpy.random");
  const run = pyodide.pyimport("runner").run;
  postMessage({ ready: true });
  return run;
}

const fail = (error) => postMessage({ error: String(error) });
const started = start();
started.catch(fail);
onmessage = ({ data }) =>
  started.then((run) => postMessage({ outputs: JSON.parse(run(JSON.stringify(data))) })).catch(fail);
