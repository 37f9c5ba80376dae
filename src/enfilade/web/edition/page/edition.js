// What every page gains in the browser edition: it keeps Python awake, fetches the rest of the
// site, offers updates, and goes on with any work that is unfinished.
import { notify, sentence } from "../page.js";
import { HOME, ROOT, call, element } from "./calls.js";
import { Helper } from "./helpers.js";
import "./requests.js";

/** Browsers stop a service worker after half a minute of quiet. */
const HEARTBEAT = 10_000;
/** The first answer has the network and the processor to itself for this long. */
const HEAD_START = 500;
const ASKED = "enfilade.asked-to-persist";
const STANDINGS = {
  coming: "Downloading the rest…",
  whole: "Ready to work offline.",
  full: "This device’s storage is full, so Enfilade cannot work offline.",
  unreached: "Some of Enfilade is still to be downloaded. That will go on when there is a network.",
};

const standing = element("span", { id: "standing-offline" });
const update = element("button", { type: "button", className: "button", hidden: true }, "Update to the new version");
// A game's pages have no footer, and so no update is offered there.
document.getElementById("colophon")?.after(element("aside", { className: "edition-standing", ariaLabel: "This copy of Enfilade" }, standing, update));

function show(state) {
  standing.textContent = STANDINGS[state];
  document.documentElement.dataset.offline = state;
  if (state === "whole") askToKeepStorage();
}

let completing = false;

async function complete() {
  if (completing) return;
  completing = true;
  const before = document.documentElement.dataset.offline;
  if (!before) show("coming");
  await new Promise((resolve) => setTimeout(resolve, HEAD_START));
  const state = await call("complete");
  show(state);
  if (state !== "unreached" && state !== before) notify(STANDINGS[state]);
  completing = false;
}

/**
 * Otherwise a browser that is short of space may clear the player's games. Most say no to a site
 * that is new to them and yes once it is used or installed, so each visit asks. Some ask the player.
 */
function askToKeepStorage() {
  try {
    if (!sessionStorage.getItem(ASKED)) navigator.storage?.persist?.();
    sessionStorage.setItem(ASKED, "yes");
  } catch {
    // Storage is turned off, so there is nothing to keep.
  }
}

const background = new Helper();
let failed = false;

/** One tab at a time does it, a stored slice at a time, so that any later page can go on. */
function work(script) {
  const slice = { method: "go on", target: "", type: "", body: new Uint8Array() };
  navigator.locks.request(`enfilade ${ROOT} work`, { ifAvailable: true }, async (lock) => {
    if (!lock || failed) return;
    let response;
    do response = await background.answer(script, slice);
    while (response.status === 202);
    background.end();
    failed = !response.ok;
    if (failed) notify(sentence((await response.json()).message));
  });
}

async function beat() {
  if (document.hidden || !navigator.serviceWorker.controller) return;
  const { whole, helper } = await call("stand");
  if (whole) show("whole");
  else complete();
  if (helper) work(helper);
}

async function watchForUpdates() {
  const registration = await navigator.serviceWorker.getRegistration(HOME);
  const offer = () => (update.hidden = !registration.waiting);
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  update.addEventListener("click", async () => {
    if (!(await call("takeOver", null, registration.waiting))) notify("Close Enfilade’s other tabs first. One may have a game in it.");
  });
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
}

document.getElementById("offline")?.replaceChildren("Enfilade is not answering, so what you see is out of date. Reload the page. What you entered is kept.");
document.addEventListener("visibilitychange", beat);
setInterval(beat, HEARTBEAT);
beat();
watchForUpdates();
addEventListener("appinstalled", () => navigator.storage?.persist?.());
