// The log of rolls, which is kept in this browser alone. A roll has one line, however it is corrected.
import { on } from "../page.js";
import { store, stored, watch } from "../storage.js";

const MOST_KEPT = 50;
const card = document.getElementById("log");
const kept = () => stored("log") ?? [];

function draw() {
  card.hidden = kept().length === 0;
  card.querySelector("ol").replaceChildren(...kept().map(lineOf));
}

// Lines from release 0.2.0 have no `facts` and no `source`.
function lineOf({ time, title, facts = "", source = "", faces, verdict, address }) {
  const line = card.querySelector("template").content.cloneNode(true);
  line.querySelector("a").href = address;
  line.querySelector("time").textContent = new Date(time).toLocaleTimeString([], { timeStyle: "short" });
  line.querySelector("b").textContent = title;
  line.querySelector(".facts").textContent = facts;
  line.querySelector(".faces").textContent = `${source} ${faces}`;
  line.querySelector(".ruling").textContent = verdict;
  return line;
}

function keep(rolls) {
  // With long house rules in each address, fewer rolls are kept, and storage never fills.
  store("log", rolls.slice(0, Math.min(MOST_KEPT, Math.floor(5e5 / location.href.length))));
  draw();
}

/** Give a roll its line, or with no ruling, take that away. */
export function log(id, ruling) {
  const line = ruling && { ...ruling, id, time: Date.now(), address: document.body.dataset.address };
  keep([line, ...kept().filter((each) => each.id !== id)].filter(Boolean));
}

on("click", "#log button", () => keep([]));
watch((name) => name === "log", draw);
draw();
