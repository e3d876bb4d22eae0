// Starts Pyodide for the kernel, in its worker, on any web space and with the site's packages.

import { loadPyodide as load } from "../python/pyodide.module.js";
import createPyodideModule from "../python/pyodide.asm.js";

const PYTHON = new URL("../python/", import.meta.url).href;

// Some web servers do not know the type of a .wasm file, and a browser then refuses to stream it.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (pending, imports) => {
  const response = await pending;
  if (response.headers.get("Content-Type") === "application/wasm") return instantiate(response, imports);
  return WebAssembly.instantiate(await response.arrayBuffer(), imports);
};

async function freshText(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address}: ${response.status} ${response.statusText}`);
  return response.text();
}

export async function loadPyodide(options) {
  const [lockFileContents, loadOnImport] = await Promise.all([
    freshText(`${PYTHON}pyodide-lock.json`),
    freshText(new URL("load_on_import.txt", import.meta.url)),
  ]);
  const pyodide = await load({
    ...options,
    indexURL: PYTHON,
    packageBaseUrl: PYTHON,
    lockFileContents,
    createPyodideModule,
    stdout: console.log, // The kernel would flag each "Loading numpy" in JupyterLab's log.
  });
  pyodide.runPython(loadOnImport, { globals: pyodide.toPy({ __name__: "load_on_import" }), filename: "<frozen load_on_import>" });
  return pyodide;
}
