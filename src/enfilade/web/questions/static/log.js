// The log of rolls, which is kept in this browser alone.
import { on, say } from "../page.js";

const KEY = "enfilade.log";
const MOST_KEPT = 50;
const card = document.getElementById("log");

const kept = () => JSON.parse(localStorage.getItem(KEY)) ?? [];

function draw(rolls) {
  card.hidden = rolls.length === 0;
  card.querySelector("ol").replaceChildren(...rolls.map(lineOf));
}

function lineOf({ time, title, faces, verdict, address }) {
  const line = card.querySelector("template").content.cloneNode(true);
  line.querySelector("a").href = address;
  line.querySelector("time").textContent = new Date(time).toLocaleTimeString([], {
    timeStyle: "short",
  });
  line.querySelector("b").textContent = title;
  line.querySelector(".faces").textContent = faces;
  line.querySelector(".ruling").textContent = verdict;
  return line;
}

function keep(rolls) {
  // With long house rules in each address, fewer rolls are kept, and storage never fills.
  const room = Math.min(MOST_KEPT, Math.floor(1e6 / location.href.length));
  localStorage.setItem(KEY, JSON.stringify(rolls.slice(0, room)));
  draw(kept());
}

document.addEventListener("followed", () => {
  const tray = document.getElementById("tray");
  if (!tray) return;
  const roll = tray.querySelector(".verdict")?.dataset;
  tray.scrollIntoView({ block: "nearest" });
  if (document.activeElement === document.body) tray.focus({ preventScroll: true });
  say(roll ? `${roll.faces}. ${roll.verdict}` : tray.querySelector(".handfuls li:last-child").innerText);
  if (roll) keep([{ ...roll, time: Date.now(), address: document.body.dataset.address }, ...kept()]);
});

on("click", "#log button", () => keep([]));

if (card) draw(kept());
