// Drawing up a plot: choose stands, or mines or wire, and then tap where they are.
import { byId } from "/static/dom.js";
import { notify, on } from "/static/page.js";

/** By side. Each change is sent to be stored, and this is the latest whether or not it has been. */
const drafts = {};
let chosen = new Set();
let laying = null;
/** The editor has chosen them, so a stand that is tapped is chosen in their place. */
let offered = false;

const all = (selector) => [...byId("editor").querySelectorAll(selector)];
export const draft = () => drafts[byId("editor").dataset.seat];
export const forgetDraft = (seat) => delete drafts[seat];
const changed = () => document.dispatchEvent(new Event("drafted"));
export const unlaid = () => all("[data-lay]").map((each) => each.dataset.lay).filter((kind) => !draft()[kind].length).join(" or ");
const unplacedIn = (row) => standsIn(row).filter((stand) => !(stand in draft().stands));
const standsIn = (row) => [...row.querySelectorAll("[data-stand]")].map((each) => each.dataset.stand);

export function startEditing() {
  const { seat, draftPlot } = byId("editor").dataset;
  drafts[seat] ??= { stands: {}, mines: [], wire: [], ...JSON.parse(draftPlot) };
  const [objective] = [...all(`[name=objective][value="${draft().objective}"]`), ...all("[name=objective]:checked")];
  if (objective) [objective.checked, draft().objective] = [true, Number(objective.value)];
  offerNext();
}

/** Choose the next platoon that has stands to hide, from `row` on, and after them the obstacles. */
function offerNext(row) {
  if ("sealed" in byId("editor").dataset) return choose([]);
  const rows = all(".plotting"), next = rows.slice(Math.max(rows.indexOf(row), 0)).find((each) => unplacedIn(each).length);
  const obstacle = all("[data-lay]").find(({ dataset }) => draft()[dataset.lay].length < Number(dataset.most));
  if (next) choose(unplacedIn(next));
  else choose([], obstacle?.dataset.lay);
  offered = true;
  (next ?? obstacle)?.scrollIntoView({ block: "nearest" });
}

function choose(stands, kind = null) {
  [chosen, laying, offered] = [new Set(stands), kind, false];
  const plot = draft();
  for (const button of all("[data-stand]")) {
    button.ariaPressed = String(chosen.has(button.dataset.stand));
    button.lastElementChild.textContent = plot.stands[button.dataset.stand] ?? "–";
    button.classList.toggle("placed", button.dataset.stand in plot.stands);
  }
  for (const button of all("[data-lay]")) {
    const { lay, most } = button.dataset;
    button.ariaPressed = String(lay === laying);
    button.lastElementChild.textContent = `${plot[lay].length} of ${most}${plot[lay].length ? ": " : ""}${plot[lay].join(", ")}`;
  }
  const marked = { plotted: Object.values(plot.stands), mines: plot.mines, wire: plot.wire };
  for (const key of all("[data-where]")) {
    for (const [mark, places] of Object.entries(marked)) key.classList.toggle(mark, places.includes(key.dataset.where));
  }
  byId("prompt").textContent = laying ? `Tap where to lay ${laying}. Tap again to lift.` : chosen.size ? "Tap where the lit stands hide. Any that you leave out start on the table." : "Tap a platoon, or stands, and then where they hide.";
  byId("unplot").hidden = ![...chosen].some((stand) => stand in plot.stands);
}

function lay(where) {
  const [laid, most] = [draft()[laying], Number(all(`[data-lay=${laying}]`)[0].dataset.most)];
  if (laid.includes(where)) laid.splice(laid.indexOf(where), 1);
  else if (laid.length < most) laid.push(where);
  else notify(`That is all your ${laying}. Tap one to lift it.`);
  choose([], laying);
}

function hide(where) {
  const open = JSON.parse(all("[data-open]")[0].dataset.open);
  if (chosen.size && open.includes(where)) return notify("That gives no cover, so nobody can hide there.");
  if (!chosen.size) return;
  for (const stand of chosen) draft().stands[stand] = where;
  offerNext(all("[data-stand][aria-pressed=true]")[0].parentElement);
}

on("click", "#editor [data-where]", ({ dataset }) => {
  (laying ? lay : hide)(dataset.where);
  changed();
});
on("click", "[data-lay]", ({ dataset }) => choose([], dataset.lay === laying && !offered ? null : dataset.lay));
on("change", "#editor [name=objective]", (radio) => {
  draft().objective = Number(radio.value);
  changed();
});

on("click", "[data-stand]", ({ dataset: { stand } }) => {
  if (offered) chosen.clear();
  if (!chosen.delete(stand)) chosen.add(stand);
  choose(chosen);
});

on("click", "[data-platoon]", (button) => {
  const unplaced = unplacedIn(button.parentElement);
  const wanted = unplaced.length ? unplaced : standsIn(button.parentElement);
  choose(!offered && wanted.every((stand) => chosen.has(stand)) ? [] : wanted);
});

on("click", "#unplot", () => {
  for (const stand of chosen) delete draft().stands[stand];
  choose([]);
  changed();
});
