// Draws counters, their markers, smoke and the fallen. A counter is 100 units square.
import { inches } from "/static/camera.js";
import { byId, fill, patch, svg } from "/static/dom.js";

export const standWidth = Number(byId("table").dataset.stand);
const PLATOONS = ["#f7d154", "#ffffff", "#8fe0a8", "#f9a8d4", "#8fd8f7", "#fdb573", "#cdbdfb"];
const MARKERS = { pinned: "PIN", suppressed: "SUPP", "no fire": "NO FIRE", hugging: "PRONE" };

let board = { stands: [], fallen: [] };
const drawn = new Map();

export const stand = (id) => board.stands.find((each) => each.id === id);
export const placeOf = (id) => (stand(id) ?? board.fallen.findLast((each) => each.id === id))?.at;
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const placed = ([x, y], width = standWidth) => `transform: translate(${x}px, ${y}px) scale(${width / 100})`;

/** Some things, each with its `at`, in order of their distance from a point. */
export const nearestFirst = (point, things) => things.toSorted((a, b) => apart(a.at, point) - apart(b.at, point));

/** The nearest of them, if the point is on it. */
export function under(point, things = board.stands) {
  const [nearest] = nearestFirst(point, things);
  return nearest && apart(nearest.at, point) <= Math.max(0.62 * standWidth, inches(13)) ? nearest : null;
}

const colourOf = (platoon) => PLATOONS[[...platoon].reduce((sum, letter) => sum + letter.codePointAt(0), 0) % PLATOONS.length];
const squeezed = (words, letter, room) =>
  words.length * letter > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" };

export function face({ symbol, label, platoon, facing, passengers }) {
  return [
    facing != null && svg("path", { class: "nose", d: "M-26-44L0-78 26-44z", transform: `rotate(${facing})` }),
    svg("rect", { class: "base", x: -48, y: -48, width: 96, height: 96, rx: 12 }),
    svg("use", { href: `#symbol-${symbol}`, transform: "translate(-42 -31) scale(.84)" }),
    svg("text", { class: "kind", y: 40, ...squeezed(label, 12, 84) }, label),
    svg("circle", { class: "tag", cx: -36, cy: -37, r: 17, fill: colourOf(platoon) }),
    svg("text", { class: "platoon", x: -36, y: -29, "font-size": platoon.length > 1 ? 19 : 25 }, platoon),
    passengers.length && svg("text", { class: "riders", x: 30, y: -26 }, `+${passengers.length}`),
  ];
}

/** Markers cover a counter's picture, and leave its name and its platoon's badge clear. */
function markers(names) {
  const height = Math.min(32, 66 / names.length);
  return names.map((name, row) => {
    const words = MARKERS[name] ?? name.toUpperCase(), y = 19 - (row + 1) * height;
    const x = y < -20 ? -18 : -47, width = 47 - x, size = 0.8 * height;
    const text = { x: x + width / 2, y: y + size, "font-size": size, ...squeezed(words, 0.7 * size, width - 10) };
    return svg("g", { class: `marker ${name.replace(" ", "-")}` },
      svg("rect", { x, y, width, height, rx: 8 }), svg("text", text, words));
  });
}

function picture(counter) {
  const states = [...(counter.hidden ? ["hidden"] : []), ...counter.markers];
  return svg("g", { class: `counter ${counter.seat} ${counter.hidden ? "concealed" : ""}` },
    svg("title", {}, [counter.name, ...states].join(", ")), face(counter), markers(counter.markers));
}

/** Every stand on the table, as a thing that can be touched. */
export const standsToTouch = () =>
  board.stands.map((counter) => ({ id: counter.id, at: counter.at, picture: () => picture(counter) }));

// Counters are kept from one scene to the next, so that they slide to their new places.
function drawStand(counter) {
  if (!drawn.has(counter.id)) drawn.set(counter.id, byId("stands").appendChild(svg("g", { "data-stand": counter.id })));
  patch(drawn.get(counter.id), picture(counter));
  put(counter.id, counter.at);
}

export function put(id, at, held = false) {
  drawn.get(id).style.cssText = placed(at) + (held ? "; transition: none" : "");
}

/** Puffs, over the very ground that the smoke hides. */
export function cloud({ start, end, depth }) {
  const deep = depth || 0.6 * standWidth, count = Math.ceil((2 * apart(start, end)) / deep);
  const puffs = Array.from({ length: count - 1 }, (_, n) => {
    const [cx, cy] = start.map((from, axis) => from + ((end[axis] - from) * (n + 1)) / count);
    return svg("circle", { cx, cy, r: deep * (n % 2 ? 0.4 : 0.56) });
  });
  const bank = svg("path", { d: `M${start} ${end}`, "stroke-width": deep });
  return svg("g", { class: "cloud" }, svg("title", {}, "Smoke"), bank, puffs);
}

export function drawBoard(next) {
  if (next.obstacles !== board.obstacles) byId("obstacles").innerHTML = next.obstacles;
  board = next;
  for (const [id, counter] of drawn) {
    if (stand(id)) continue;
    counter.remove();
    drawn.delete(id);
  }
  next.stands.forEach(drawStand);
  fill(byId("smoke"), next.smoke.map(cloud));
  fill(byId("fallen"), next.fallen.map(({ at, seat, name }) =>
    svg("path", { class: `grave ${seat}`, style: placed(at), d: "M-22-22L22 22M22-22L-22 22" },
      svg("title", {}, `${name}, lost`))));
}

/** Dice narrow the zones that the page came with. */
export function drawZones(thrown) {
  for (const { stands, drawn } of thrown) {
    for (const name of stands.length ? stands : ["all"]) document.querySelector(`[data-zone="${name}"]`).innerHTML = drawn;
  }
}

export function showZone(name) {
  for (const zone of document.querySelectorAll(".zone")) {
    zone.classList.toggle("shown", zone.dataset.zone === String(name));
  }
}
