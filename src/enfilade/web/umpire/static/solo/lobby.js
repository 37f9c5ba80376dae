// Sketches a table by taps, and starts a solo game on it.
import { byId, html } from "/static/dom.js";
import { form, startWith } from "/static/games/starting.js";
import { posting, reach } from "/static/http.js";
import { changed, on } from "/static/page.js";
import { once } from "/static/presses.js";
import { mapless } from "../mapless.js";

const kept = form.elements.features;
const sketch = byId("sketch");
const size = () => Number(form.elements.size.value);
const fits = (each) => each.column < size() && each.row < size();
// Those outside a smaller grid are kept until the sketch is changed, in case the choice was a slip.
const features = () => JSON.parse(kept.value).filter(fits);
const isIn = ({ dataset }) => (each) => each.column === Number(dataset.column) && each.row === Number(dataset.row);

function drawGrid() {
  const cell = (_, n) => html("button", { type: "button", class: "key", "data-column": `${n % size()}`, "data-row": `${Math.floor(n / size())}` });
  sketch.dataset.size = size();
  sketch.replaceChildren(...Array.from({ length: size() ** 2 }, cell));
  draw();
}

function draw() {
  const all = features();
  for (const cell of sketch.children) {
    const number = all.findIndex(isIn(cell)) + 1, feature = all[number - 1];
    cell.textContent = number || "";
    cell.ariaLabel = feature ? `${feature.kind} ${number}` : "Open ground";
    cell.classList.toggle("theirs", Boolean(feature?.theirs || feature?.objective));
    cell.classList.toggle("objective", Boolean(feature?.objective));
    if (feature) cell.dataset.kind = feature.kind;
    else delete cell.dataset.kind;
  }
}

function keep(all) {
  kept.value = JSON.stringify(all);
  changed(kept);
  draw();
}

on("click", "#sketch button", (cell) => {
  const all = features(), feature = all.find(isIn(cell)), tool = form.elements.tool.value;
  const [column, row] = [cell.dataset.column, cell.dataset.row].map(Number);
  const { enemyRows } = form.querySelector("[name=size]:checked").dataset;
  if (tool === "theirs" || tool === "objective") {
    if (feature) feature[tool] = !feature[tool];
  } else if (!feature) all.push({ column, row, kind: tool, theirs: row < Number(enemyRows) });
  else if (feature.kind === tool) all.splice(all.indexOf(feature), 1);
  else feature.kind = tool;
  keep(all);
});

let laidOut = "[]";
on("click", "#lay-out", (button) =>
  once(button, async () => {
    if (![laidOut, "[]"].includes(kept.value) && !confirm("Replace your sketch?")) return;
    const response = await reach("/api/umpire/solo/layout", posting({ size: size() }));
    if (!response?.ok) return;
    keep(await response.json());
    laidOut = kept.value;
    sketch.scrollIntoView({ block: "center" });
  }));

on("change", "[name=strength]", ({ dataset }) => {
  for (const [name, value] of Object.entries(dataset)) changed(Object.assign(form.elements[`defender.${name}`], { value }));
});
on("click", "#clear", () => confirm("Clear the whole sketch?") && keep([]));
on("change", "[name=size]", drawGrid);
form.addEventListener("restored", drawGrid);
drawGrid();

startWith(() => ({ features: features(), mapless: mapless(), dice: form.elements.dice.value }));
