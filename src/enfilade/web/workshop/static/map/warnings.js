// The app's warnings about the table, asked for after each change, and drawn on the map.
import { byId, fill, html, svg } from "/static/dom.js";
import { store, stored } from "/static/storage.js";
import { ask } from "../document.js";
import { drawing, watch } from "./drawing.js";
import { latest } from "./latest.js";
import { refresh } from "./stage.js";

const HIDDEN = "map-warnings-hidden";
const SHORT = { lanes: "lanes", features: "misplaced", zones: "zones" };
const toggle = byId("map-warnings");
let warnings = [];
let askedFor = null;

export const warningList = () =>
  warnings.length && html("ul", { class: "map-warnings" }, warnings.map(({ topic, words }) => html("li", { class: topic }, words)));

const survey = latest(async () => {
  const asked = drawing, reply = await ask("/api/workshop/map/warnings");
  if (asked !== drawing) return;
  warnings = reply.warnings ?? [{ topic: "features", words: reply.message, path: "" }];
  fill(byId("warned"), warnings.map(({ topic, path }) => svg("path", { class: topic, d: path })));
  const topics = new Set(warnings.map(({ topic }) => topic));
  const cover = reply.warnings && `Cover ${Math.floor(100 * reply.covered)}%${topics.has("cover") ? ", thin" : ""}`;
  const others = Object.entries(SHORT).filter(([topic]) => topics.has(topic));
  fill(toggle, html("span", { class: topics.has("cover") ? "cover" : "sound" }, cover), others.map(([topic, words]) => html("span", { class: topic }, words)));
  toggle.dataset.fresh = "";
  refresh();
});

watch(() => {
  if (askedFor === drawing) return;
  askedFor = drawing;
  delete toggle.dataset.fresh;
  survey();
});

function show(on) {
  toggle.ariaChecked = on;
  byId("warned").style.display = on ? "" : "none";
}

toggle.onclick = () => {
  store(HIDDEN, stored(HIDDEN) ? null : true);
  show(!stored(HIDDEN));
};
show(!stored(HIDDEN));
