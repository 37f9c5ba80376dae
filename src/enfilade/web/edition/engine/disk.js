// Keeps Python's data folder in IndexedDB, for every worker of this site to share.
//
// A request is framed by `load` and `save`. Each file has a stamp, and a save is one transaction
// that fails if another worker has changed the stamp meanwhile. Only the blocks that Python has
// written are read and stored, so an action costs the same however many games there are.
import { HOME } from "./downloads.js";

const FOLDER = "/data";
const BLOCK = 1 << 16;

/** Another worker saved first, or the browser has cleared the storage. */
export class Overtaken extends Error {}

const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));
const blocksOf = (name, first = 0) => IDBKeyRange.bound([name, first], [name, Infinity]);
const blocksIn = (size) => [...Array(Math.ceil(size / BLOCK)).keys()];
let opened = null;
let opening = null;

async function open() {
  const request = indexedDB.open(`enfilade ${HOME.pathname}`);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("files", { keyPath: "name" });
    request.result.createObjectStore("blocks");
  };
  const database = await result(request);
  database.onversionchange = () => database.close();
  return database;
}

/** A browser may close the connection at any time, as when the player clears its data. */
async function transaction(mode) {
  const begin = () => opened.transaction(["files", "blocks"], mode, { durability: "strict" });
  try {
    return begin();
  } catch {
    opened = await (opening ??= open().finally(() => (opening = null)));
    return begin();
  }
}

export async function exists(name) {
  return Boolean(await result((await transaction("readonly")).objectStore("files").count(name)));
}

export class Disk {
  #fs;
  /** Each file as it was last loaded or saved: its stamp, its node, and its blocks that are still `intact`. */
  #known = new Map();
  #connection = null;

  constructor(fileSystem) {
    this.#fs = fileSystem;
    fileSystem.mkdirTree(FOLDER);
  }

  async load() {
    const reading = await transaction("readonly");
    if ((this.#connection ??= reading.db) !== reading.db) throw new Overtaken();
    const files = await result(reading.objectStore("files").getAll());
    for (const { name, stamp, size } of files) {
      if (stamp === this.#known.get(name)?.stamp) continue;
      const bytes = new Uint8Array(size);
      (await result(reading.objectStore("blocks").getAll(blocksOf(name)))).forEach((block, number) => bytes.set(block, number * BLOCK));
      this.#fs.writeFile(`${FOLDER}/${name}`, bytes, { canOwn: true });
      this.#note(name, stamp);
    }
    for (const name of this.#known.keys()) {
      if (files.some((file) => file.name === name)) continue;
      this.#fs.unlink(`${FOLDER}/${name}`);
      this.#known.delete(name);
    }
  }

  /** Store what Python has changed, or none of it. */
  async save() {
    const changes = this.#changes();
    if (!changes.length) return;
    const writing = await transaction("readwrite");
    const stored = await Promise.all(changes.map(([name]) => result(writing.objectStore("files").get(name))));
    if (changes.some(([name], place) => stored[place]?.stamp !== this.#known.get(name)?.stamp)) throw new Overtaken();
    try {
      for (const [name, now] of changes) write(writing, name, now);
    } catch (error) {
      writing.abort(); // Or the blocks so far would be committed.
      throw error;
    }
    await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: () => reject(writing.error) }));
    for (const [name, now] of changes) now ? this.#note(name, now.stamp) : this.#known.delete(name);
  }

  #changes() {
    const names = this.#fs.readdir(FOLDER).filter((name) => !name.startsWith("."));
    const written = names.filter((name) => Number(this.#fs.stat(`${FOLDER}/${name}`).mtime));
    const deleted = [...this.#known.keys()].filter((name) => !names.includes(name));
    return [
      ...written.map((name) => [name, { stamp: crypto.randomUUID(), ...this.#changedBlocks(name) }]),
      ...deleted.map((name) => [name, null]),
    ];
  }

  #changedBlocks(name) {
    const [stream, known] = [this.#fs.open(`${FOLDER}/${name}`, "r"), this.#known.get(name)];
    const [{ size }, blocks] = [this.#fs.stat(stream.path), new Map()];
    for (const number of blocksIn(size)) {
      if (known?.node === stream.node && known.intact.has(number)) continue;
      const block = new Uint8Array(Math.min(BLOCK, size - number * BLOCK));
      this.#fs.read(stream, block, 0, block.length, number * BLOCK);
      blocks.set(number, block);
    }
    this.#fs.close(stream);
    return { size, blocks };
  }

  /** A stored file is dated zero, so that any write shows, however soon it comes. */
  #note(name, stamp) {
    const { node, path } = this.#fs.lookupPath(`${FOLDER}/${name}`);
    this.#fs.utime(path, 0, 0);
    if (this.#known.get(name)?.node !== node) watch(node, (block) => this.#known.get(name)?.intact.delete(block));
    this.#known.set(name, { stamp, node, intact: new Set(blocksIn(node.usedBytes)) });
  }
}

/** Call `spoil` with each block of a file in memory that is written, grown or cut short. */
function watch(node, spoil) {
  const [{ write }, { setattr }] = [node.stream_ops, node.node_ops];
  function between(start, end) {
    for (let block = Math.floor(Math.min(start, node.usedBytes) / BLOCK); block * BLOCK < end; block++) spoil(block);
  }
  node.stream_ops = {
    ...node.stream_ops,
    write(stream, buffer, offset, length, position, canOwn) {
      between(position, position + length);
      return write(stream, buffer, offset, length, position, canOwn);
    },
  };
  node.node_ops = {
    ...node.node_ops,
    setattr(_, changes) {
      if (changes.size !== undefined) between(changes.size, Math.max(changes.size, node.usedBytes));
      return setattr(node, changes);
    },
  };
}

function write(writing, name, now) {
  const [files, blocks] = [writing.objectStore("files"), writing.objectStore("blocks")];
  for (const [number, block] of now?.blocks ?? []) blocks.put(block, [name, number]);
  blocks.delete(blocksOf(name, blocksIn(now?.size ?? 0).length));
  if (now) files.put({ name, stamp: now.stamp, size: now.size });
  else files.delete(name);
}
