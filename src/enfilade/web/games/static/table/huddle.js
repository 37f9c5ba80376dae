// Works out which thing a touch means. Where a finger could mean several, they open out, each large
// enough to tap. A thing is anything with a place, `at`, and a `picture()` of 100 units square.
import { apart, nearestFirst, placed, standWidth } from "./board.js";
import { inches, inView, onMove } from "/static/camera.js";
import { byId, fill, svg } from "/static/dom.js";

// In pixels: how far from a thing a touch may land, and how near a rival must be to raise a doubt.
const FINGER = { reach: 13, doubt: 18 }, MOUSE = { reach: 9, doubt: 0 };
const CELL = 60, SIZE = 50, MOST = 12;
const small = matchMedia("(max-width: 640px), (max-height: 520px)");

let opened = [];

export const isOpen = () => opened.length > 0;


/** What a touch here may be meant for: nothing, one thing, or a huddle with the nearest first. */
export function touched(point, things, pointerType) {
  if (isOpen()) {
    const [cell] = nearestFirst(point, opened);
    return apart(cell.at, point) <= inches(0.7 * CELL) ? [cell.thing] : [];
  }
  const { reach, doubt } = pointerType === "mouse" && !small.matches ? MOUSE : FINGER;
  const within = (far) => nearestFirst(point, things.filter((thing) => apart(thing.at, point) <= far));
  const [nearest] = within(Math.max(0.62 * standWidth, inches(reach)));
  if (!nearest) return [];
  if (within(Math.max(0.5 * standWidth, inches(doubt))).length < 2) return [nearest];
  return within(Math.max(1.7 * standWidth, inches(doubt))).slice(0, MOST);
}

/** The middles of a grid of cells over the screen, one of which is on the point if it can be. */
function cellsRound(point) {
  const [xs, ys] = inView().map(([least, most], axis) => {
    const side = inches(CELL), first = least + side / 2, last = most - side / 2;
    const start = first + (Math.min(Math.max(point[axis], first), last) - first) % side;
    return Array.from({ length: 1 + Math.floor((last - start) / side + 1e-6) }, (_, n) => start + n * side);
  });
  return xs.flatMap((x) => ys.map((y) => ({ at: [x, y] })));
}

/** Lay a huddle out as a magnifying glass would show it, but with nothing overlapping. */
export function openOut(huddle) {
  const middle = huddle[0].at, free = cellsRound(middle), scale = inches(CELL) / (1.1 * standWidth);
  opened = huddle.slice(0, free.length).map((thing) => {
    const [cell] = nearestFirst(thing.at.map((value, axis) => middle[axis] + (value - middle[axis]) * scale), free);
    free.splice(free.indexOf(cell), 1);
    return { thing, at: cell.at };
  });
  const [[west, east], [north, south]] = inView();
  fill(byId("huddle"),
    svg("path", { class: "veil", d: `M${west} ${north}H${east}V${south}H${west}z` }),
    opened.map(({ thing, at }) => svg("path", { class: "tether", d: `M${thing.at} ${at}` })),
    opened.map(({ thing, at }) =>
      svg("g", { class: "opened", "data-opened": thing.id, style: placed(at, inches(SIZE)) }, thing.picture())));
}

export function closeUp() {
  opened = [];
  fill(byId("huddle"));
}

onMove(closeUp);
