// One Python with the app in it. It takes requests in turn, and stores what each changed before it
// replies. Its memory is only a cache, so after any mishap it is simply started again.
import { unbundle } from "./bundles.js";
import { Disk, Overtaken } from "./disk.js";
import { HOME, bytesOf, file, isWhole } from "./downloads.js";
import { Misfit, startPython } from "./python.js";

const STANDARD_LIBRARY = "/lib/python314.zip";
const FULL = "this device’s storage is full, so that was not saved or done. Free some space, or back up and delete some old games.";
const FORBIDDEN = "this browser will not let Enfilade store anything, so that was not saved or done. Allow this site to keep data, or leave private browsing.";
const UNREAD = "this browser could not read what Enfilade has stored. Nothing was changed. Close the browser, and open it again.";
const UNREACHED = "this part of Enfilade has not been downloaded yet. Open it once with a network, and wait until it says that it is ready.";
const BROKEN = "this could not be finished, most likely for want of memory. Close some tabs, or make it smaller.";

/** Why a request was not done, in words for the player. */
class Failure extends Error {}

// Pyodide fetches its own two files by address, and a service worker cannot answer itself.
const offered = new Map();
const fetchFromHost = fetch;
globalThis.fetch = (address, options) => offered.get(String(address))?.() ?? fetchFromHost(address, options);

/** Where the snapshot does not fit, the whole library is started from its source, which is slow. */
async function start(whole, report, fits = true) {
  const wanted = [file("interpreter"), bytesOf(whole ? "library" : "stopgap"), whole && fits && file("memory")];
  const [interpreter, bundle, memory] = await Promise.all(wanted).catch(() => Promise.reject(new Failure(UNREACHED)));
  const files = unbundle(bundle);
  const offer = (name, response) => offered.set(`${HOME}${name}`, async () => response);
  offer("pyodide.asm.wasm", interpreter);
  offer("python_stdlib.zip", new Response(files.get(STANDARD_LIBRARY)));
  files.delete(STANDARD_LIBRARY);
  const saved = memory && { memory: memory.body, layout: JSON.parse(new TextDecoder().decode(files.get("/layout.json"))) };
  const { python } = await startPython({ files: [...files], saved, indexURL: HOME.href })
    .catch((error) => (error instanceof Misfit ? {} : Promise.reject(error)))
    .finally(() => offered.clear());
  if (!python) return start(whole, report, false);
  console.info(`Enfilade started ${saved ? "from its snapshot" : "afresh"}.`);
  const answer = python.pyimport("enfilade.web.edition.device.entry").wake(HOME.href, report);
  return { answer, disk: new Disk(python.FS) };
}

export class Engine {
  #report;
  #running = null;
  #upgrading = null;
  #turn = Promise.resolve();

  /** An engine that can `report` progress takes long work. Any other hands it back as "long". */
  constructor(report) {
    this.#report = report;
  }

  ready() {
    this.#running ??= isWhole().then((whole) => this.#start(whole));
    return this.#running;
  }

  /**
   * The reply to { method, target, type, body }: { status, headers, body }, or "long".
   * Unless it is `patient`, a request that must wait for a download is long too.
   */
  async answer(request, patient = true) {
    const reply = await (this.#turn = this.#turn.catch(() => {}).then(() => this.#answer(request)));
    if (reply !== "more") return reply;
    if (!patient && !(await isWhole())) return "long";
    // The stopgap goes on answering others until the whole engine is here.
    this.#upgrading ??= start(true, this.#report).finally(() => (this.#upgrading = null));
    this.#running = Promise.resolve(await this.#upgrading);
    return this.answer(request);
  }

  async #start(whole) {
    try {
      return await start(whole, this.#report);
    } catch (error) {
      this.#running = null;
      throw error;
    }
  }

  async #answer(request) {
    const { answer, disk } = await this.ready();
    try {
      await disk.load().catch(unlessThereIsNone);
      const reply = answer(request.method, request.target, request.type, request.body);
      await disk.save().catch((error) => Promise.reject(explained(error)));
      return reply;
    } catch (error) {
      this.#running = null;
      if (error instanceof Overtaken) return this.#answer(request);
      if (error instanceof Failure) throw error;
      console.error(error);
      throw new Failure(BROKEN);
    }
  }
}

/** With no storage there is nothing to read, and only what would be stored need be refused. */
function unlessThereIsNone(error) {
  if (error instanceof Overtaken) throw error;
  if (!["SecurityError", "InvalidStateError", "QuotaExceededError"].includes(error?.name)) throw new Failure(UNREAD);
}

function explained(error) {
  if (error instanceof Overtaken) return error;
  return new Failure(error?.name === "QuotaExceededError" ? FULL : FORBIDDEN);
}
