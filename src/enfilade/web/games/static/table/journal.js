// The log, the dice of the latest action, and the clock.
import { say } from "/static/page.js";
import { isLow } from "./camera.js";
import { byId, fill, html } from "./dom.js";
import { drawTraces } from "./marks.js";

const faces = byId("dice").content.children;
const list = byId("journal");
const MOST_TOLD = 3;

const dice = (rolls = []) =>
  rolls.length && html("span", { class: "rolls" }, rolls.map(([purpose, shown]) =>
    html("span", { title: purpose }, shown.map((face) => faces[face - 1]?.cloneNode(true) ?? `${face} `))));

function row({ number, text, rolls, begins, grave }) {
  const kind = begins ? `begins ${begins}` : grave && "grave";
  return html("li", { class: kind, "data-number": number }, html("span", {}, text), dice(rolls));
}

export function scrollLog() {
  list.parentNode.scrollTop = list.parentNode.scrollHeight;
}

/** Replace the log from this event on. Gives the entries that were not there before. */
export function write(from, entries) {
  const last = () => Number(list.lastElementChild?.dataset.number ?? -1);
  const known = last();
  while (last() >= from) list.lastElementChild.remove();
  list.append(...entries.map(row));
  scrollLog();
  return entries.filter((entry) => entry.number > known);
}

/** Show what has just happened, on the table itself. Of a long story, the dice matter most. */
export function announce(entries) {
  const where = drawTraces(entries);
  const news = entries.filter((entry) => !entry.begins);
  const weighty = news.filter((entry) => entry.rolls || entry.grave);
  const told = (weighty.length ? weighty : news).slice(-MOST_TOLD);
  const tray = fill(byId("latest"), told.map(({ text, rolls }) =>
    html("p", { class: "thrown" }, dice(rolls), html("span", {}, text))));
  tray.hidden = !told.length;
  // It keeps to the half of the screen where the action is not, and fades.
  tray.classList.toggle("high", Boolean(where) && isLow(where));
  tray.getAnimations().forEach((fading) => fading.cancel());
  tray.animate({ opacity: 0 }, { delay: weighty.length ? 7000 : 2000, duration: 500, fill: "forwards" });
  say(entries.map((entry) => entry.text).join(" "));
}

export function drawClock(clock) {
  const face = byId("clock");
  face.hidden = !clock;
  if (!clock) return;
  face.querySelector("b").textContent = clock.time;
  face.querySelector("small").textContent = `ends ${clock.ends}`;
  face.querySelector("i").style.width = `${100 * clock.share}%`;
}

// A touch of the table clears it of the last action.
byId("table").onpointerdown = () => {
  byId("latest").hidden = true;
  drawTraces([]);
};
