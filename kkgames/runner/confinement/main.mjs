// What Deno runs. "compile" and "snapshot" prepare this folder, and "serve" is a worker.
//
// Python can reach everything in this file's world through `js`. The boundary is Deno's
// permissions, and a worker has none left by the time it reads its first message. Python's files,
// the scratch space among them, are only in this process's memory.

import { pathToFileURL } from "node:url";

const [task, downloads, placeholders] = Deno.args;
const here = (name) => `${import.meta.dirname}/${name}`;
const readJson = (name) => JSON.parse(Deno.readTextFileSync(here(name)));
const fromPyodide = (name) => import(pathToFileURL(`${downloads}/${name}`).href);
const BLOCK = 65536;

function readFully(file, bytes, position) {
  file.seekSync(position, Deno.SeekMode.Start);
  for (let done = 0; done < bytes.length; ) {
    const count = file.readSync(bytes.subarray(done));
    if (!count) throw new Error(`a file is cut short: delete ${import.meta.dirname}`);
    done += count;
  }
  return bytes;
}

function writeFully(file, bytes) {
  for (let done = 0; done < bytes.length; ) done += file.writeSync(bytes.subarray(done));
  return bytes.length;
}

// library.bin holds the files end to end. Each is read when it is first opened.
function addLibrary(FS, { sitePackages }) {
  const library = Deno.openSync(here("library.bin"));
  const folders = new Map();
  let end = 0;
  for (const [name, size] of readJson("library.json")) {
    const [, folder, file] = `${sitePackages}/${name}`.match(/(.*)\/(.*)/);
    if (!folders.has(folder)) {
      FS.mkdirTree(folder);
      folders.set(folder, FS.lookupPath(folder).node);
    }
    const node = FS.filesystems.MEMFS.createNode(folders.get(folder), file, 0o100444, 0);
    const position = end;
    let bytes;
    Object.assign(node, { usedBytes: size, mtime: 1e12 }); // A .pyc file notes its source's time.
    Object.defineProperty(node, "contents", {
      get: () => (bytes ??= readFully(library, new Uint8Array(size), position)),
      set: (value) => (bytes = value),
    });
    end += size;
  }
}

async function startPyodide(options, created = () => {}) {
  const { loadPyodide } = await fromPyodide("pyodide.mjs");
  const { default: create } = await fromPyodide("pyodide.asm.mjs");
  const pyodide = await loadPyodide({
    indexURL: downloads,
    env: { PYTHONHASHSEED: "0", HOME: "/home/scratch" },
    fsInit: addLibrary,
    createPyodideModule: async (settings) => {
      const module = await create(settings);
      created(module);
      return module;
    },
    ...options,
  });
  const printing = { write: (bytes) => writeFully(Deno.stderr, bytes) };
  pyodide.setStdout(printing);
  pyodide.setStderr(printing);
  pyodide.setStdin({ stdin: () => null });
  return pyodide;
}

const MAIN = "kkgames.runner.inside.in_pyodide";
const inPython = (pyodide, call) => pyodide.runPython(`__import__("${MAIN}", fromlist="_").${call}`);

async function compile() {
  const pyodide = await startPyodide({});
  const names = JSON.parse(inPython(pyodide, `compile_library(*${placeholders})`));
  const index = readJson("library.json");
  for (const name of names) {
    const bytes = pyodide.FS.readFile(`${pyodide._api.sitePackages}/${name}`);
    Deno.writeFileSync(here("library.bin"), bytes, { append: true });
    index.push([name, bytes.length]);
  }
  Deno.writeTextFileSync(here("library.json"), JSON.stringify(index));
}

function blocksInUse(memory) {
  const starts = Array.from({ length: memory.length / BLOCK }, (_, index) => index * BLOCK);
  return starts.filter((start) => memory.subarray(start, start + BLOCK).some(Boolean));
}

// Pyodide's own snapshot is a header and then all of the memory, which it cannot restore once
// that has grown. So the two are kept apart, less the blocks that are blank and start so.
async function snapshot() {
  let atStart;
  const pyodide = await startPyodide({ _makeSnapshot: true }, (module) => {
    atStart = blocksInUse(module.HEAPU8);
  });
  inPython(pyodide, `warm_up(*${placeholders})`);
  const whole = pyodide.makeMemorySnapshot({
    serializer(object) {
      if (object !== pyodide._module) throw new Error("a module holds an object of JavaScript");
      return "which guards/browser_stack.py holds";
    },
  });
  const size = pyodide._module.HEAPU8.length;
  const memory = whole.subarray(whole.length - size);
  const blocks = [...new Set([...atStart, ...blocksInUse(memory)])];
  const file = Deno.createSync(here("memory.bin"));
  for (const start of blocks) writeFully(file, memory.subarray(start, start + BLOCK));
  const header = [...whole.subarray(0, whole.length - size)];
  Deno.writeTextFileSync(here("memory.json"), JSON.stringify({ header, size, blocks }));
}

function restoreMemory(module, size, blocks) {
  module.growMemory(size);
  const file = Deno.openSync(here("memory.bin"));
  blocks.forEach((start, index) =>
    readFully(file, module.HEAPU8.subarray(start, start + BLOCK), index * BLOCK),
  );
  file.close();
}

// The owner sends only ASCII, and nothing more until it has had a reply.
const incoming = new Uint8Array(BLOCK);
const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];

function receive() {
  const parts = [];
  for (let count; (count = Deno.stdin.readSync(incoming)); ) {
    parts.push(decoder.decode(incoming.subarray(0, count)));
    if (incoming[count - 1] === 10) return parts.join("");
  }
  return "";
}

const send = (line) => writeFully(Deno.stdout, encoder.encode(line));
const sleep = (seconds) =>
  void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * seconds);

async function serve() {
  const { header, size, blocks } = readJson("memory.json");
  let restored;
  const options = { _loadSnapshot: new Uint8Array(header), _snapshotDeserializer: () => restored };
  const pyodide = await startPyodide(options, (module) => {
    restoreMemory((restored = module), size, blocks);
  });
  if (Deno.permissions.revokeSync({ name: "read" }).state === "granted") Deno.exit(1);
  gc();
  console.log = console.info = console.debug = console.error;
  try {
    pyodide.pyimport(MAIN).serve(receive, send, sleep, () => restored.HEAPU8.length);
  } catch (error) {
    Deno.exit(error.status ?? 1);
  }
}

await { compile, snapshot, serve }[task]();
