// Draws counters, their markers, smoke and the fallen. A counter is 100 units square.
import { inches } from "./camera.js";
import { byId, fill, svg } from "./dom.js";

export const standWidth = Number(byId("table").dataset.stand);
const PLATOONS = ["#f7d154", "#ffffff", "#8fe0a8", "#f9a8d4", "#8fd8f7", "#fdb573", "#cdbdfb"];
const MARKERS = { pinned: "PIN", suppressed: "SUPP", "no fire": "NO FIRE", hugging: "PRONE" };

let board = { stands: [], fallen: [] };
const drawn = new Map();

export const stand = (id) => board.stands.find((each) => each.id === id);
export const placeOf = (id) => (stand(id) ?? board.fallen.findLast((each) => each.id === id))?.at;
export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const placed = ([x, y]) => `transform: translate(${x}px, ${y}px) scale(${standWidth / 100})`;

/** The nearest of these things, each with its `at`, if a finger on the point would be on it. */
export function under(point, things = board.stands) {
  const [nearest] = things.toSorted((a, b) => apart(a.at, point) - apart(b.at, point));
  return nearest && apart(nearest.at, point) <= Math.max(0.62 * standWidth, inches(11)) ? nearest : null;
}

/** A stand that was stopped on top of this one, or under it. */
export const overlapping = ({ id, at, seat }) =>
  board.stands.find((each) => each.id !== id && each.seat === seat && apart(each.at, at) < standWidth / 2);

export function face({ symbol, label, platoon, team, facing, passengers }) {
  const squeezed = label.length > 7 && { textLength: 84, lengthAdjust: "spacingAndGlyphs" };
  return [
    facing != null && svg("path", { class: "nose", d: "M-30-44L0-88 30-44z", transform: `rotate(${facing})` }),
    svg("rect", { class: "base", x: -48, y: -48, width: 96, height: 96, rx: 12 }),
    svg("use", { href: `#symbol-${symbol}`, transform: "translate(-42 -31) scale(.84)" }),
    svg("text", { class: "kind", y: 40, ...squeezed }, label),
    svg("circle", { class: "tag", cx: -36, cy: -37, r: 17, fill: PLATOONS[team % PLATOONS.length] }),
    svg("text", { class: "platoon", x: -36, y: -29, "font-size": platoon.length > 1 ? 19 : 25 }, platoon),
    passengers.length && svg("text", { class: "riders", x: 30, y: -26 }, `+${passengers.length}`),
  ];
}

function markers(names) {
  return names.map((name, row) => {
    const words = MARKERS[name] ?? name.toUpperCase(), width = 16 + 17 * words.length;
    return svg("g", { class: `marker ${name.replace(" ", "-")}`, transform: `translate(0 ${row * 33})` },
      svg("rect", { x: -width / 2, y: -16, width, height: 32, rx: 16 }),
      svg("text", { y: 9 }, words));
  });
}

// Counters are kept from one scene to the next, so that they slide to their new places.
function drawStand(counter) {
  if (!drawn.has(counter.id)) {
    const parts = [svg("g", { "data-stand": counter.id }), svg("g", { class: "markers" })];
    drawn.set(counter.id, parts);
    byId("stands").append(parts[0]);
    byId("markers").append(parts[1]);
  }
  const [body, flags] = drawn.get(counter.id);
  const states = [...(counter.hidden ? ["hidden"] : []), ...counter.markers];
  body.setAttribute("class", `counter ${counter.seat} ${counter.hidden ? "concealed" : ""}`);
  fill(body, svg("title", {}, [counter.name, ...states].join(", ")), face(counter));
  fill(flags, svg("g", {}, markers(counter.markers)));
  put(counter.id, counter.at);
}

export function put(id, at, held = false) {
  for (const part of drawn.get(id)) part.style.cssText = placed(at) + (held ? "; transition: none" : "");
}

export function cloud({ start, end }) {
  const count = Math.ceil((3 * apart(start, end)) / standWidth);
  const puffs = Array.from({ length: count + 1 }, (_, n) => {
    const [cx, cy] = start.map((from, axis) => from + ((end[axis] - from) * n) / count);
    return svg("circle", { cx, cy, r: standWidth * (n % 2 ? 0.42 : 0.3) });
  });
  return svg("g", { class: "cloud" }, svg("title", {}, "Smoke"), puffs);
}

export function drawBoard(next) {
  if (next.obstacles !== board.obstacles) byId("obstacles").innerHTML = next.obstacles;
  board = next;
  for (const [id, parts] of drawn) {
    if (stand(id)) continue;
    parts.forEach((part) => part.remove());
    drawn.delete(id);
  }
  next.stands.forEach(drawStand);
  fill(byId("smoke"), next.smoke.map(cloud));
  fill(byId("fallen"), next.fallen.map(({ at, seat, name }) =>
    svg("path", { class: `grave ${seat}`, style: placed(at), d: "M-22-22L22 22M22-22L-22 22" },
      svg("title", {}, `${name}, lost`))));
}

export function showZone(name) {
  for (const zone of document.querySelectorAll(".zone")) {
    zone.classList.toggle("shown", zone.dataset.zone === String(name));
  }
}
