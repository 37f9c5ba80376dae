// On a page that the build drew: installs the service worker if need be, waits for the real page
// at this address, and then gives way to it.
import { addressOf, rulesIn, withoutRules } from "../address.js";
import "../controls.js";
import { attachmentOf, saveReply } from "../files.js";
import { on, reloadOnReturn, sentence } from "../page.js";
import { MINE, handOver } from "../storage.js";
import { HOME, call } from "./calls.js";
import "./requests.js";

const INSECURE = "Enfilade needs an address that starts with https. Ask whoever gave you this link.";
const UNSUPPORTED = "Enfilade cannot run in this browser. If you came from another app, open the link in Safari, Chrome or Firefox.";
const FORBIDDEN = "This browser will not let Enfilade store its files, so it cannot start. Allow cookies and site data for this site, and reload.";
const UNREACHED = "Enfilade could not be downloaded, or this browser is too old for it. Check the network, and reload.";

/** Milliseconds that a link's page has in which to arrive, before this one goes on after all. */
const RIGHT_OF_WAY = 10_000;

const waiting = document.getElementById("stand-in");
const form = document.querySelector("form[data-answers]");
// A host adds a slash to the address of a folder.
const own = location.pathname.replace(/index\.html$/, "");
const path = own === HOME.pathname ? own : own.replace(/\/$/, "");
let asked = path + location.search;
let leaving = null;

function fail(words) {
  waiting.replaceChildren(sentence(words));
  waiting.className = "error card";
  waiting.role = "alert";
}

async function install() {
  if (!isSecureContext) throw new Error(INSECURE);
  const workers = navigator.serviceWorker;
  if (!workers || !window.WebAssembly || !window.DecompressionStream) throw new Error(UNSUPPORTED);
  if (workers.controller?.scriptURL === `${HOME}worker.js`) return;
  const registration = await workers.register(`${HOME}worker.js`, { type: "module" }).catch((error) => {
    throw new Error(error instanceof TypeError ? UNREACHED : FORBIDDEN);
  });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") throw new Error(UNREACHED);
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const claimed = new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  call("claim", null, worker);
  await claimed;
}

async function giveWay() {
  await install();
  const address = new URL(asked, HOME).href;
  const response = await fetch(address);
  if (response.headers.has("enfilade-failure")) throw new Error((await response.json()).message);
  if (attachmentOf(response)) {
    await saveReply(response);
    waiting.replaceChildren("Your file has been saved.");
    return setTimeout(() => history.back(), 500);
  }
  const page = { status: response.status, headers: [...response.headers], body: new Uint8Array(await response.arrayBuffer()) };
  if (address !== new URL(asked, HOME).href) return giveWay();
  const found = response.redirected ? response.url : address;
  await call("handOver", { address: found, ...page });
  await leaving;
  const icon = document.querySelector("link[rel=icon]");
  icon.setAttribute("href", icon.href); // It was relative to the old address.
  history.replaceState(history.state, "", found + location.hash);
  location.reload();
}

// The form was drawn for a bare address. There it can be filled in already, and is not lost.
for (const each of document.querySelectorAll("main form")) each.inert = each !== form || Boolean(withoutRules(location.search));
form?.addEventListener("input", () => (asked = addressOf(path, withoutRules(new FormData(form)), "adapt", rulesIn(location.search))));
form?.addEventListener("submit", (event) => event.preventDefault());

// To reload would cancel a link that the player has just followed. An iPhone tells only of the tap.
const leave = () => (leaving = new Promise((resolve) => setTimeout(resolve, RIGHT_OF_WAY)));
addEventListener("beforeunload", leave);
on("click", "a[href]:not([href^='#'])", leave);
// The build drew these links under the standard rules, and they are to lead to the player's own.
on("click", "a[href]:not([data-choose])", () => handOver({ following: MINE, rules: document.body.dataset.rules }));
reloadOnReturn();

if (waiting.dataset.failure) fail(waiting.dataset.failure);
else giveWay().catch((error) => fail(error.message));
