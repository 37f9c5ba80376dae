// This seat's line to the referee. It keeps the latest scene, and tells the page of each new one.
// Any request may be slow, overtaken or lost, so each is safe to send again, and is sent until answered.
import { posting, reach, sleep } from "/static/http.js";
import { sentence } from "/static/page.js";
import { byId } from "/static/dom.js";
import { newId } from "/static/storage.js";

export const { key, seat } = document.body.dataset;
export const address = `/api/games/${key}`;
const RETRY = 1000, STALE = 409, GONE = 404;

export let scene = null;
let onScene, gone = false;
// The decision that is on its way, if there is one.
let deciding = null;
// No undo reaches back past the start of an initiative, so the log is sure up to there.
let sureUpTo = 0;

export function refuse(message = "") {
  byId("refusal").textContent = sentence(message);
}

/** The status and the body of the reply, or nothing if the request is given up first. */
async function send(path, message, signal) {
  const options = message && posting(message);
  while (!signal?.aborted) {
    const response = await reach(address + path, { ...options, signal });
    const body = await response?.text().catch(() => undefined);
    if (body === undefined) await sleep(RETRY);
    else if (!signal?.aborted) return { status: response.status, body };
  }
}

function messageIn(body) {
  try {
    return JSON.parse(body).message;
  } catch {
    return "something went wrong, and that was not done.";
  }
}

/** The reply. It is null after a refusal, which is shown, and undefined if it was given up. */
export async function ask(path, message, signal) {
  const reply = await send(path, message, signal);
  if (!reply) return undefined;
  const { status, body } = reply;
  if (status < 300) return body ? JSON.parse(body) : null;
  gone ||= status === GONE;
  if (status !== STALE || path !== "/computer") refuse(messageIn(body));
  return null;
}

/** Asks questions of which only the latest matters: each gives up the one before it. */
export class Asker {
  #asking = null;

  get waiting() {
    return this.#asking !== null;
  }

  async ask(path, message) {
    this.giveUp();
    const { signal } = (this.#asking = new AbortController());
    const reply = await ask(path, message, signal);
    if (signal.aborted) return undefined;
    this.#asking = null;
    return reply;
  }

  giveUp() {
    this.#asking?.abort();
    this.#asking = null;
  }
}

function adopt(next) {
  if (!next || next.revision <= (scene?.revision ?? 0)) return;
  const before = scene;
  scene = next;
  sureUpTo = next.log.findLast((entry) => entry.begins)?.number ?? sureUpTo;
  settle();
  onScene(next, before);
  document.dispatchEvent(new Event("scene"));
}

// A later scene answers a decision as well as its own reply would, which may never come.
function settle() {
  deciding?.abort();
  deciding = null;
  byId("commands").ariaBusy = false;
}

// By its token the server knows a request that it has already carried out.
const stamped = (message) => ({ ...message, revision: scene.revision, log_from: sureUpTo, token: newId() });

/** Decide something about the scene that is showing. Only the first decision about it is sent. */
export async function submit(path, message = {}) {
  if (deciding) return;
  const { signal } = (deciding = new AbortController());
  byId("commands").ariaBusy = path !== "/computer";
  const next = await ask(path, stamped(message), signal);
  if (!signal.aborted) settle();
  adopt(next);
}

export const act = (action) => submit("/act", { action });

/** A side may concede at any time, even while the computer is being asked for its step. */
export const concede = async () => adopt(await ask("/act", stamped({ action: { do: "Concede" } })));

export const setTable = async (message) => adopt(await ask("/table", { ...message, log_from: sureUpTo }));

let lastOrders = Promise.resolve();

/** Standing orders go one at a time, so that the last given is the last to arrive. */
export function giveOrders(message) {
  lastOrders = lastOrders.then(async () => adopt(await ask("/orders", { ...message, log_from: sureUpTo })));
}

/** Follow the game for as long as the page is open, through any loss of the connection. */
export async function follow(listener) {
  onScene = listener;
  while (!gone && scene?.phase !== "over") {
    const asked = Date.now();
    const next = await ask(`?revision=${scene?.revision ?? 0}&log_from=${sureUpTo}`);
    if (next) adopt(next);
    else await sleep(Math.max(0, asked + RETRY - Date.now()));
  }
}
