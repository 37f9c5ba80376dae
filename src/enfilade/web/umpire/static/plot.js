// The PIN pad, and the plot behind it. Neither a PIN nor a plot is ever stored by the page.
import { byId } from "/static/dom.js";
import { notify, on } from "/static/page.js";
import { once } from "/static/presses.js";
import { catchBack } from "./closing.js";
import { draft, forgetDraft, startEditing, unlaid } from "./editor.js";
import { ask, enter, refresh, shared, show } from "./screen.js";

const DIGITS = 4;
const IDLE_TIME = 60_000;
const [pad, plot] = [byId("pin"), byId("private")];

let asking = null;
let unlocked = null;
let idle = null;
let saving = Promise.resolve();

export const unlock = () => unlocked;

/** On a phone of his own, a player gives his PIN once. On a shared one, each time. */
export function closePlot() {
  pad.hidden = plot.hidden = true;
  plot.replaceChildren();
  Object.assign(document.querySelector(".notice"), { hidden: true, textContent: "" }); // A refusal may tell of the plot.
  asking = null;
  if (shared) unlocked = null;
}

function prompt(changes, error = "") {
  const { name, isNew, first, typed } = Object.assign(asking, changes);
  byId("pin-title").textContent = `${name}: ${!isNew ? "your PIN" : first ? "the same PIN again" : "choose a PIN"}`;
  byId("pin-help").textContent = isNew ? "Four digits that you will remember, and that you use for nothing else." : "Keep the screen from your opponent.";
  byId("pin-dots").textContent = "●".repeat(typed.length).padEnd(DIGITS, "○");
  byId("pin-error").textContent = error;
  byId("forgotten").hidden = isNew;
}

const refusePin = (message) => asking && prompt({ first: "", typed: "" }, message);

async function replacePin(key) {
  const text = await ask("/new-pin", key, refusePin);
  if (!text) return refusePin(byId("pin-error").textContent);
  closePlot();
  show(text);
}

async function open(key, editing = false) {
  const asked = asking;
  const text = await ask("/plot", { ...key, editing }, asking ? refusePin : undefined);
  if (asked) await refresh(); // A PIN can make news, and an entry on an old screen would be refused.
  if (!text && plot.hidden) unlocked = null; // It may have been replaced, so ask for it next time.
  if (asked !== asking) return; // The pad was closed meanwhile, and the phone may have changed hands.
  if (text) {
    [unlocked, asking, pad.hidden, plot.hidden, plot.innerHTML] = [key, null, true, false, text];
    if (byId("editor")) startEditing();
    plot.focus();
    stayAwhile();
  } else if (asking?.typed.length === DIGITS) refusePin(""); // No reply came.
}

function type(digit) {
  if (asking.typed.length === DIGITS) return;
  prompt({ typed: digit ? asking.typed + digit : asking.typed.slice(0, -1) });
  const { side, isNew, forgotten, first, typed } = asking;
  if (typed.length < DIGITS) return;
  if (isNew && !first) prompt({ first: typed, typed: "" });
  else if (isNew && first !== typed) refusePin("Those were not the same. Start again.");
  else (forgotten ? replacePin : open)({ side, pin: typed });
}

/** A plot that is left on the table closes by itself. Drawing one up takes thought, so that stays. */
function stayAwhile() {
  clearTimeout(idle);
  idle = setTimeout(() => plot.hidden || byId("editor") || closePlot(), IDLE_TIME);
}

on("click", "[data-plot]", ({ dataset }) => {
  catchBack();
  if (unlocked?.side === dataset.plot) return open(unlocked);
  asking = { side: dataset.plot, name: dataset.side, isNew: "new" in dataset };
  prompt({ typed: "" });
  pad.hidden = false;
  pad.focus();
});

on("click", "[data-digit]", (key) => type(key.dataset.digit));
on("click", "#forgotten", () => prompt({ isNew: true, forgotten: true, typed: "" }));
on("click", "[data-edit]", (button) => once(button, () => open(unlocked, true)));
on("pointerdown", "#private", stayAwhile);
addEventListener("keydown", ({ key }) => asking && /^(\d|Backspace)$/.test(key) && type(key.replace("Backspace", "")));

// One at a time, so that an earlier draft never overtakes a later one, or the sealing.
document.addEventListener("drafted", () => {
  const sent = { ...unlocked, plot: draft() };
  saving = saving.then(() => ask("/draft", sent, (refusal) => byId("editor")?.dataset.seat === sent.side && notify(refusal)));
});

on("click", "#seal", (button) =>
  once(button, async () => {
    const [key, sealed] = [unlocked, draft()];
    if (unlaid() && !confirm(`You have laid no ${unlaid()}. Seal the plot all the same?`)) return;
    await saving;
    if (!(await enter([{ do: "SealPlot", seat: key.side, plot: sealed }], { unlock: key }))) return;
    forgetDraft(key.side);
    closePlot();
  }));

// The phone's list of open apps shows a picture of the page as it was left.
document.addEventListener("visibilitychange", () => document.hidden && closePlot());
addEventListener("pagehide", closePlot);
document.addEventListener("closing", closePlot);
