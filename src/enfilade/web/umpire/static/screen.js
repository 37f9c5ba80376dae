// Speaks to the umpire, and shows the screen that it sends back.
import { byId, fragmentOf } from "/static/dom.js";
import { posting, reach, sleep } from "/static/http.js";
import { notify, on, say, sentence } from "/static/page.js";
import { once } from "/static/presses.js";
import { newId, store, stored } from "/static/storage.js";

const RETRY_PAUSE = 1000;
const CONFLICT = 409;
const ASKING = ".urgent, .question";
const base = `/api/umpire/${document.body.dataset.link}`;
const revisionIn = (place) => Number(place.querySelector("[data-revision]").dataset.revision);

/** Whether both players use this one phone. */
export const shared = "shared" in document.body.dataset;
export const rolling = () => Boolean(stored("umpire.rolling"));

export function setRolling(on) {
  store("umpire.rolling", on || null);
  document.body.classList.toggle("rolling", on);
}

document.body.classList.toggle("rolling", rolling());

/** The part of a page at a path, or nothing once `refuse` has been told why. */
export async function ask(path, sent, refuse = notify) {
  const response = await reach(base + path, sent && posting(sent));
  const text = await response?.text().catch(() => undefined);
  if (!text || response.ok) return text;
  if (response.status === CONFLICT) await refresh();
  refuse(sentence(JSON.parse(text).message));
}

// A question starts at its top, and after it the keypad is back where it was.
let scrolled = 0;

/** Replies can overtake each other, so an older screen never replaces a newer. */
export function show(text, { always = false } = {}) {
  const [screen, fresh] = [byId("screen"), fragmentOf(text)];
  const ahead = revisionIn(fresh) - revisionIn(screen);
  if (ahead < 0 || !(ahead || always)) return;
  const listing = screen.querySelector(".keypad [open]");
  if (!screen.querySelector(ASKING)) scrolled = screen.querySelector("main").scrollTop;
  screen.replaceChildren(fresh);
  if (listing) screen.querySelector(".keypad details")?.setAttribute("open", "");
  if (!screen.querySelector(ASKING)) screen.querySelector("main").scrollTop = scrolled;
  if (!ahead) return;
  document.querySelector(".notice").hidden = true; // An old refusal would cover the answer.
  say(screen.querySelector(".answer ol")?.textContent ?? "");
  document.dispatchEvent(new Event("screen"));
}

export async function refresh() {
  const text = await ask("");
  if (text) show(text, { always: true });
}

let unanswered = null;
let busy = false;

/** Make an entry on the screen as it is shown. If its reply was lost, the same tap is the same entry. */
async function submit(path, sent = {}) {
  if (busy) return false;
  const body = { revision: revisionIn(document), ...sent };
  const tap = path + JSON.stringify(body);
  if (unanswered?.tap !== tap) unanswered = { tap, token: newId() };
  busy = true;
  const text = await ask(path, { ...body, token: unanswered.token }).finally(() => (busy = false));
  if (text) show(text);
  return Boolean(text);
}

export const enter = (entries, more = {}) => submit("/enter", { entries, roll: rolling(), ...more });

on("click", "[data-undo]", (button) => once(button, () => submit("/undo")));

/** Follow the other phone, for as long as the page is open. */
export async function follow() {
  for (;;) {
    const text = await ask(`?revision=${revisionIn(document)}`, undefined, () => {});
    if (text) show(text);
    else if (text === undefined) await sleep(RETRY_PAUSE);
  }
}
