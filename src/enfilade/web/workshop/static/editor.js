// The editor's frame: its title, undo and redo, and the tabs with their forms.
import { addressOf } from "../address.js";
import { byId } from "../dom.js";
import * as ruleSets from "../library.js";
import { replyTo } from "../http.js";
import { note, notify, on, sentence } from "../page.js";
import * as scenarios from "../scenarios.js";
import { ask, edit, onChange, redo, scenarioId, shownOrder, undo } from "./document.js";
import { check } from "./finish.js";
import * as map from "./map/map.js";
import { Panel } from "./panel.js";

const tabs = [...document.querySelectorAll("[data-tab]")];
let showing = null;

/** What a form has sent the player to the map for, until he turns to something else. */
let errand = null;
addEventListener("click", ({ target }) => target.closest("[data-tool], [data-tab]") && (errand = null), true);

/** Do something on the map, and come back. */
const onMap = (work) => async (...given) => {
  const own = (errand = { from: showing });
  show("map");
  const result = await work(...given);
  if (errand === own) show(own.from);
  return result;
};

/** The map knows a platoon by its place in the file, where one from a template has none until now. */
async function markZone(key) {
  const { edits, key: inFile } = await ask("/api/workshop/place", { key });
  if (edits.length) await edit("Began a platoon’s own zone", edits);
  await map.markZone(inFile);
}

const mapCalls = {
  pickFeatures: onMap(map.pickFeatures),
  pickPoint: onMap(map.pickPoint),
  markZone: onMap(markZone),
};

function panelOf(element) {
  async function draw(wanted) {
    const order = shownOrder();
    return { ...(await ask(`/api/workshop/panel/${element.id}`, wanted)), order };
  }
  return [element.id, new Panel(element, { draw, edit, map: mapCalls })];
}

const panels = Object.fromEntries([...document.querySelectorAll("[data-panel]")].map(panelOf));
const draw = () => (showing === "finish" ? check() : panels[showing]?.draw());

function show(name) {
  showing = name;
  note({ tab: name });
  for (const tab of tabs) {
    tab.ariaSelected = String(tab.dataset.tab === name);
    byId(tab.dataset.tab).inert = tab.dataset.tab !== name;
  }
  return shownOrder() === undefined || draw();
}

async function lead({ tab, key, features }) {
  await show(tab);
  if (tab === "map") map.show(key, features);
  else if (tab === "finish") Object.assign(byId("source"), { open: true }).scrollIntoView({ block: "nearest" });
  else panels[tab].reveal(key);
}

on("click", "[data-tab]", ({ dataset }) => show(dataset.tab));
on("click", "[data-go]", ({ dataset }) => lead(JSON.parse(dataset.go)));
document.addEventListener("map:wanted", () => showing === "map" || show("map"));
on("click", "#undo", undo);
on("click", "#redo", redo);

on("keydown", "body", (_, event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["y", "z"].includes(key) || event.target.matches("input:not([type]), textarea")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});

// The library of house rules is in the browser alone, so the app cannot list it.
for (const type of ["pointerdown", "focusin"]) {
  on(type, "[data-house]", (menu) => {
    const own = ruleSets.sets().filter((set) => !set.binned);
    if (menu.length === 1) menu.append(...own.map((set) => new Option(set.name, ruleSets.rulesOf(set))));
  });
}

on("change", "[data-house]", async (menu) => {
  const [{ text, value }] = menu.selectedOptions;
  menu.selectedIndex = 0;
  const reply = await replyTo(addressOf("/api/workshop/rules", value));
  if (reply.edits?.length) await edit(`Copied in ${text}`, reply.edits);
  else if (reply.edits) notify(`“${text}” are the standard rules, so there is nothing to copy.`);
  else if (reply.message) notify(sentence(reply.message));
});

for (const tab of tabs) tab.disabled = false; // They come disabled, so that no early press is lost.
show(history.state?.tab ?? "map");
let first = true;

onChange(({ document: read, mistakes }) => {
  const { title, done, undone } = scenarios.find(scenarioId);
  byId("workshop-title").textContent = title;
  document.title = `${title} · Enfilade`;
  for (const [id, steps] of [["undo", done], ["redo", undone]]) {
    Object.assign(byId(id), { disabled: !steps.length, title: steps.at(-1)?.label ?? "" });
  }
  Object.assign(byId("mistake-count"), { textContent: mistakes.length, hidden: !mistakes.length });
  if (first && !Object.keys(read).length) {
    byId("source").open = true;
    show("finish");
  } else draw();
  first = false;
});
