// Pan and zoom, by mouse, wheel and fingers, and what a tap or a drag on the table means.
// The page has an SVG, #table, with its size in inches, and the buttons #zoom-in, #zoom-out and #zoom-all.
import { byId } from "./dom.js";

const table = byId("table");
let width = Number(table.dataset.width), depth = Number(table.dataset.depth);
const MARGIN = 0.7, NEAREST = 110, SLOP = 9, DOUBLE_TIME = 350, MIDDLE_BUTTON = 1;
// Something smaller than this many pixels cannot be made out, and is enlarged to twice that.
const TINY = 9;

// The middle of the screen in inches, and pixels to the inch.
let x = width / 2, y = depth / 2, scale = 0, whole = true;
const fingers = new Map();
let press = null, tapped = null, lastTap = null;
const watchers = [];

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const inches = (pixels) => pixels / scale;

export const isLow = ([, south]) => south > y;

/** The west and east, and the north and south, limits of what is on the screen. */
export function inView() {
  const box = table.viewBox.baseVal;
  return [[box.x, box.x + box.width], [box.y, box.y + box.height]];
}

export const onMove = (watcher) => watchers.push(watcher);

function apply() {
  const box = table.getBoundingClientRect();
  if (!box.width || !box.height) return;
  const least = Math.min(box.width / (width + 2 * MARGIN), box.height / (depth + 2 * MARGIN));
  scale = whole ? least : clamp(scale, least, Math.max(NEAREST, least));
  const across = box.width / scale, down = box.height / scale;
  // Zoomed in, the edge can be brought clear of the buttons and the dice that float over it.
  const slack = MARGIN + (scale > least ? inches(90) : 0);
  const within = (at, seen, size) =>
    seen >= size + 2 * slack ? size / 2 : clamp(at, seen / 2 - slack, size + slack - seen / 2);
  [x, y] = whole ? [width / 2, depth / 2] : [within(x, across, width), within(y, down, depth)];
  whole = scale <= least;
  table.setAttribute("viewBox", `${x - across / 2} ${y - down / 2} ${across} ${down}`);
  watchers.forEach((watcher) => watcher());
}

export function pointAt({ clientX, clientY }) {
  const box = table.getBoundingClientRect();
  return [x + inches(clientX - box.x - box.width / 2), y + inches(clientY - box.y - box.height / 2)];
}

export const onTable = ([east, south]) =>
  [clamp(east, 0, width), clamp(south, 0, depth)].map((value) => Number(value.toFixed(2)));

export function zoom(factor, [east, south] = [x, y]) {
  factor = Math.min(factor, Math.max(1, NEAREST / scale));
  [x, y] = [east + (x - east) / factor, south + (y - south) / factor];
  scale *= factor;
  whole = false;
  apply();
}

export function showAll() {
  whole = true;
  apply();
}

/** Look at a table of another size. */
export function setSize(across, down) {
  if (across === width && down === depth) return;
  [width, depth] = [across, down];
  showAll();
}

/** Bring a point on to the screen, if it is not there already. */
export function reveal([east, south]) {
  const { width: across, height: down } = table.viewBox.baseVal;
  if (press || (Math.abs(east - x) < across / 2 - 0.7 && Math.abs(south - y) < down / 2 - 0.7)) return;
  [x, y] = [east, south];
  apply();
}

/** On a small screen, zoom in on a point until something of this size can be made out. */
export function closeIn(point, size) {
  if (size * scale < TINY) zoom((2 * TINY) / (size * scale), point);
}

const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** Whether a tap is the second half of a double one, which would land on whatever the first opened. */
const isSecond = (tap, first) =>
  first && tap.timeStamp - first.timeStamp < DOUBLE_TIME && pixelsApart(tap, first) < 2 * SLOP;

function pinch(event) {
  const before = fingers.get(event.pointerId);
  const other = [...fingers.values()].find((finger) => finger !== before);
  x -= inches(event.clientX - before.clientX) / 2;
  y -= inches(event.clientY - before.clientY) / 2;
  const middle = { clientX: (event.clientX + other.clientX) / 2, clientY: (event.clientY + other.clientY) / 2 };
  zoom(pixelsApart(event, other) / (pixelsApart(before, other) || 1), pointAt(middle));
}

function drag(event, grab) {
  const before = fingers.get(event.pointerId);
  if (!press.moved && pixelsApart(event, press) < SLOP) return;
  if (!press.moved) Object.assign(press, { moved: true, held: grab(pointAt(press), event) });
  if (press.held) return press.held.move(onTable(pointAt(event)), event);
  x -= inches(event.clientX - before.clientX);
  y -= inches(event.clientY - before.clientY);
  apply();
}

/**
 * `tap(point, event)` gets each tap. `grab(point, event)` may give something to drag in place
 * of the table, with `move(point, event)`, `drop(point, event)` and `cancel()`.
 */
export function listen({ tap, grab }) {
  const letGo = () => {
    if (press?.moved) press.held?.cancel();
    press = null;
  };
  table.addEventListener("pointerdown", (event) => {
    tapped = null;
    if (event.button > MIDDLE_BUTTON) return;
    table.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    if (fingers.size > 1) return letGo();
    const pans = event.button === MIDDLE_BUTTON;
    press = { clientX: event.clientX, clientY: event.clientY, moved: pans };
  });
  table.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    if (fingers.size === 2) pinch(event);
    else if (press) drag(event, grab);
    fingers.set(event.pointerId, event);
  });
  table.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    const ended = press;
    press = null;
    if (ended?.moved) ended.held?.drop(onTable(pointAt(event)), event);
    else if (ended) tapped = event;
  });
  // A tap is taken as a click, which the page's guard swallows if it is a button's second press.
  table.addEventListener("click", () => {
    if (!tapped) return;
    if (!isSecond(tapped, lastTap)) tap(pointAt(tapped), (lastTap = tapped));
    tapped = null;
  });
  // Chrome would take a quick drag for a fling, and the next tap as only stopping it.
  table.addEventListener("touchmove", (event) => press?.moved && event.cancelable && event.preventDefault(), { passive: false });
  table.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    letGo();
  });
}

table.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
  zoom(Math.exp(-pixels / 500), pointAt(event));
}, { passive: false });

/** Where the selected thing is, if it is on the screen. The buttons zoom about it, to keep it there. */
function selectedPoint() {
  const ring = table.querySelector(".ring.selected")?.getBoundingClientRect();
  const point = ring && pointAt({ clientX: ring.x + ring.width / 2, clientY: ring.y + ring.height / 2 });
  if (point && inView().every(([from, to], axis) => from < point[axis] && point[axis] < to)) return point;
}

byId("zoom-in").onclick = () => zoom(1.5, selectedPoint());
byId("zoom-out").onclick = () => zoom(1 / 1.5, selectedPoint());
byId("zoom-all").onclick = showAll;
new ResizeObserver(apply).observe(table);
apply();
