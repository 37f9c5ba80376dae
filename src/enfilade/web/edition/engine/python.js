// Starts Pyodide, for the build in Node and for the browser, so that both lay it out alike.
//
// The build saves Python's memory with the app running, and a browser takes up from there.
// Pyodide's own snapshots know nothing of extension modules. So those are loaded before Python
// starts, in one order, which puts their data and their functions at the same places every time.
// This leans on Pyodide's insides, so it is the file to check when the pinned version changes.
import createModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const NO_PACKAGES = { info: { abi_version: "2026_0" }, packages: {} };
// Room for the functions that only some JavaScript engines add, before those of the extensions.
const SPARE_FUNCTIONS = 16;
const [PIECE, PAGE] = [1 << 22, 1 << 14];

/** This JavaScript engine lays out the functions otherwise than the snapshot's did. */
export class Misfit extends Error {}

/**
 * `files` are [path, bytes] pairs. `saved` has the layout that `save` gave, and a stream of the
 * memory: without it, Python starts afresh. The other options are Pyodide's.
 */
export async function startPython({ files, saved, ...options }) {
  const layout = { ...saved?.layout };
  let trampoline;

  function prepare(module) {
    for (const [path, bytes] of files) {
      module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      module.FS.writeFile(path, bytes, { canOwn: true });
    }
    layout.firstFunction ??= module.wasmTable.length + SPARE_FUNCTIONS;
    if (module.wasmTable.length > layout.firstFunction) throw new Misfit();
    module.wasmTable.grow(layout.firstFunction - module.wasmTable.length);
    for (const [path, bytes] of files.filter(([path]) => path.endsWith(".so"))) {
      module.newDSO(path).exports = loadExtension(module, path, bytes);
    }
    layout.functions ??= module.wasmTable.length;
    if (layout.functions !== module.wasmTable.length) throw new Misfit();
    trampoline = module.HEAP32[trampolineOf(module)];
  }

  // Pyodide would wait for the memory before it compiled anything, and then keep a second copy.
  async function create(settings) {
    const instantiateWasm = (imports, done) =>
      settings.instantiateWasm(imports, (instance, code) => {
        const table = instance.exports.__indirect_function_table ?? imports.env.__indirect_function_table;
        done(asInTable(instance, table, 0), code);
      });
    const module = await new Promise((resolve, reject) => {
      // What a step before the start throws would reach nobody.
      const step = (module) => {
        try {
          prepare(module);
        } catch (error) {
          module.addRunDependency("never");
          reject(error);
        }
      };
      createModule({ ...settings, instantiateWasm, preRun: [...settings.preRun, step] }).then(resolve, reject);
    });
    if (saved) await fill(module, layout.size, saved.memory);
    return module;
  }

  const python = await loadPyodide({
    ...options,
    lockFileContents: NO_PACKAGES,
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    _loadSnapshot: saved && new Uint8Array(layout.header),
    createPyodideModule: create,
  });
  const module = python._module;
  module.HEAP32[trampolineOf(module)] = trampoline;

  function save() {
    for (let late = layout.functions; late < module.wasmTable.length; late++) {
      if (module.wasmTable.get(late)) throw new Error("Python has gained a function that a snapshot would lose.");
    }
    const [snapshot, size] = [python.makeMemorySnapshot(), module.HEAPU8.length];
    const [header, memory] = [snapshot.subarray(0, -size), snapshot.subarray(-size)];
    return { layout: { ...layout, size, header: [...header] }, memory: memory.subarray(0, memory.findLastIndex(Boolean) + 1) };
  }

  return { python, save };
}

/**
 * In WebKit an exported function is not the same object as its entry in the table. Pyodide would
 * add it again, and every later function would move. A function's name is its number.
 */
function asInTable(instance, table, first) {
  const entries = new Map();
  for (let place = first; place < table.length; place++) entries.set(table.get(place)?.name, table.get(place));
  const entryFor = (value) => (typeof value === "function" && value.name && entries.get(value.name)) || value;
  return { exports: Object.fromEntries(Object.entries(instance.exports).map(([name, value]) => [name, entryFor(value)])) };
}

function loadExtension(module, path, bytes) {
  const [{ Instance }, first] = [WebAssembly, module.wasmTable.length];
  WebAssembly.Instance = function (code, imports) {
    WebAssembly.Instance = Instance;
    return asInTable(new Instance(code, imports), module.wasmTable, first);
  };
  return module.loadWebAssemblyModule(bytes, {}, path, {});
}

/** Through one small buffer, since a phone has no room for it all twice. */
async function fill(module, size, stream) {
  let reader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    reader = stream.getReader(); // Safari makes a buffer for each piece.
  }
  module.growMemory(size);
  for (let start = 0, buffer = new ArrayBuffer(PIECE); ; ) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) return;
    for (let at = 0; at < value.length; at += PAGE) copy(value.subarray(at, at + PAGE), module.HEAPU8, start + at);
    [start, buffer] = [start + value.length, value.buffer];
  }
}

/** A quarter of the snapshot is blank, and memory that is never written takes no room. */
function copy(page, heap, start) {
  if (page.length < PAGE || !isBlank(page, 0) || !isBlank(heap, start)) heap.set(page, start);
}

function isBlank(bytes, start) {
  const words = new DataView(bytes.buffer, bytes.byteOffset + start, PAGE);
  for (let at = 0; at < PAGE; at += 4) if (words.getInt32(at)) return false;
  return true;
}

/** Where Python notes how it calls C. The quick way depends on the JavaScript engine. */
function trampolineOf(module) {
  return (module.__PyRuntime + module.HEAP32[module.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4;
}
