// Keeps the page in step with its form. The server draws the whole page again, and the parts
// marked data-live are taken from that. The form is left alone, so typing is never disturbed.
import { on, reach, reloadOnReturn, say } from "./page.js";

const TYPING_PAUSE = 300;
let pending = null;
let pause = null;
let lastChanged = null;
let shown = location.pathname + location.search;

/** Show the page at an address. Says whether it did, since a later request overtakes this one. */
async function show(address, { replace = false } = {}) {
  pending?.abort();
  const mine = (pending = new AbortController());
  document.body.classList.add("busy");
  const response = await reach(address, { signal: mine.signal });
  const text = await response?.text().catch(() => null);
  if (mine.signal.aborted || !text) return false;
  document.body.classList.remove("busy");
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!page.querySelector("main [data-live]")) {
    location.assign(address); // The server refused the whole request, and its page says why.
    return false;
  }
  swapIn(page);
  const same = page.body.dataset.address === shown;
  shown = document.body.dataset.address = page.body.dataset.address;
  history[replace || same ? "replaceState" : "pushState"](null, "", shown);
  say(document.querySelector("[data-say]")?.textContent ?? "");
  return true;
}

function swapIn(page) {
  const focused = document.activeElement;
  for (const old of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(old.id);
    if (fresh && !fresh.isEqualNode(old)) old.replaceWith(fresh);
  }
  if (!focused.isConnected) document.getElementById(focused.id)?.focus({ preventScroll: true });
  for (const error of document.querySelectorAll(".field > .error")) {
    const wrong = error.textContent !== "";
    if (wrong) error.closest("details")?.setAttribute("open", "");
    for (const input of error.parentElement.querySelectorAll("[aria-describedby]")) {
      input.ariaInvalid = String(wrong);
    }
  }
  revealCurrent();
}

/** Scroll each strip of links so that the present one can be seen. */
function revealCurrent() {
  for (const link of document.querySelectorAll(".strip [aria-current]")) {
    const strip = link.parentElement;
    strip.scrollLeft = link.offsetLeft - (strip.clientWidth - link.clientWidth) / 2;
  }
}

async function ask(form, changed) {
  clearTimeout(pause);
  const address = `${form.getAttribute("action")}?${new URLSearchParams(new FormData(form))}`;
  // Five taps on one stepper are one step for the Back button.
  if (await show(address, { replace: changed === lastChanged })) {
    lastChanged = changed;
    form.dispatchEvent(new Event("answered", { bubbles: true }));
  }
}

on("input", "form[data-answers]", (form, event) => {
  if (event.target.type === "file") return;
  clearTimeout(pause);
  pause = setTimeout(ask, event.inputType ? TYPING_PAUSE : 0, form, event.target);
});

on("submit", "form[data-answers]", (form, event) => {
  event.preventDefault();
  ask(form, document.activeElement);
});

on("click", "a[data-follow]", async (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  lastChanged = null;
  if (await show(link.href, { replace: link.dataset.follow === "replace" })) {
    document.dispatchEvent(new Event("followed"));
  }
});

addEventListener("popstate", () => {
  if (location.pathname + location.search !== shown) location.reload();
});

// A bare address becomes the whole question, so that it can be shared as it stands.
if (document.querySelector("form[data-answers]")) {
  shown = document.body.dataset.address;
  history.replaceState(null, "", shown + location.hash);
  reloadOnReturn(); // Safari would reset the form, and leave the answer as it was.
}
revealCurrent();
