// Shows another address in place. The app draws the whole page again, and the parts marked
// data-live are brought into line with it. Fields are left alone, so typing is never disturbed.
import { copyAttributes } from "./dom.js";
import { persist } from "./http.js";
import { say } from "./page.js";

let pending = null;
let touched = null;

/** Give up waiting for a page, since it is already out of date. */
export function abandon() {
  pending?.abort();
  document.body.classList.add("busy");
}

/**
 * Show the page at an address, and say whether that was done: a later call overtakes this one.
 * `step` makes it a step for the Back button, and `redraw` names forms to replace whole.
 */
export async function show(address, { step = false, redraw = [] } = {}) {
  abandon();
  const { signal } = (pending = new AbortController());
  const text = await persist(address, { signal });
  if (signal.aborted) return false;
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("main [data-live]")) {
    location.assign(address); // The whole request was refused, and its page says why.
    return false;
  }
  const moved = page.body.dataset.address !== document.body.dataset.address;
  document.body.classList.remove("busy");
  Object.assign(document.body.dataset, page.body.dataset);
  history[step && moved ? "pushState" : "replaceState"](history.state, "", page.body.dataset.address);
  holdingStill(() => swapIn(page, redraw));
  say(document.querySelector("[data-say]")?.textContent ?? "");
  return true;
}

function swapIn(page, redraw) {
  const focused = document.activeElement;
  for (const id of redraw) document.getElementById(id).replaceWith(page.getElementById(id));
  for (const old of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (fresh) mend(old, fresh);
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  for (const error of document.querySelectorAll(".field > .error")) {
    const wrong = error.textContent !== "";
    if (wrong) error.closest("details")?.setAttribute("open", "");
    for (const input of error.parentElement.querySelectorAll("[aria-describedby]")) {
      input.ariaInvalid = String(wrong);
    }
  }
}

/** Change only what differs. A button that was replaced under a finger would lose its press. */
function mend(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.tagName || old.tagName !== fresh.tagName || old.id !== fresh.id) return old.replaceWith(fresh);
  copyAttributes(old, fresh);
  const [olds, freshes] = [[...old.childNodes], [...fresh.childNodes]];
  freshes.forEach((child, place) => (olds[place] ? mend(olds[place], child) : old.append(child)));
  for (const surplus of olds.slice(freshes.length)) surplus.remove();
}

/** Whatever grows or shrinks round it, what was last touched stays where it is on the screen. */
export function holdingStill(change) {
  const top = () => (touched?.isConnected ? touched : document.getElementById(touched?.id))?.getBoundingClientRect().top;
  const [before, main] = [top(), document.querySelector("main")];
  // A page that is scrolled to its end would slide down if it got shorter.
  main.style.minHeight = `${main.offsetHeight}px`;
  change();
  if (before > 0 && before < innerHeight) scrollBy(0, (top() || before) - before);
  const unseen = document.documentElement.scrollHeight - scrollY - innerHeight;
  main.style.minHeight = `${Math.max(0, Math.ceil(main.offsetHeight - unseen))}px`;
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, ({ target }) => (touched = target.closest("[id]")), true);
}

// An earlier step of this page is drawn afresh, fields and all. A jump to an anchor is no step.
addEventListener("popstate", () => {
  const live = document.querySelector("main [data-live]");
  if (live && location.pathname + location.search !== document.body.dataset.address) location.reload();
});
