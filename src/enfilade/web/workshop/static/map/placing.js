// What moving, turning and resizing do to an item's placing. Each gives only the values that change.
import { onTable } from "/static/camera.js";
import { between, bounds, minus, plus, stepped, times, turned } from "./geometry.js";

const SMALLEST = 0.5, LARGEST = 144;
export const CORNERS = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

const length = (inches) => Math.min(Math.max(stepped(inches, 0.1), SMALLEST), LARGEST);
const degrees = (angle) => Math.round(((angle % 360) + 360) % 360) % 360;

export const isClosed = (form) => !["line", "ribbon"].includes(form);
export const middleOf = ({ at, points }) => at ?? between(...bounds(points));

export const cornersOf = ({ at, size, turn = 0, points }) =>
  points ?? (size ? CORNERS.map((way) => plus(at, turned(times(way, size[0] / 2, size[1] / 2), turn))) : [at]);

/** As much of a step as leaves it on the table. */
function allowed({ at, points }, step) {
  const [low, high] = bounds(points ?? [at]);
  return [low, high].reduce((left, corner) => minus(onTable(plus(corner, left)), corner), step);
}

export function moved(placing, step) {
  const shifted = (point) => onTable(plus(point, allowed(placing, step)));
  return placing.points ? { points: placing.points.map(shifted) } : { at: shifted(placing.at) };
}

export function rotated(placing, angle) {
  const { size, points, turn = 0, facing } = placing, middle = middleOf(placing);
  return {
    ...(points && { points: points.map((point) => onTable(plus(middle, turned(minus(point, middle), angle)))) }),
    ...(size && { turn: degrees(turn + angle + 180) - 180 }),
    ...(facing !== undefined && { facing: degrees(facing + angle) }),
  };
}

export function scaled(placing, factor) {
  const { size, points } = placing, middle = middleOf(placing);
  if (size) return { size: size.map((side) => length(side * factor)) };
  return points ? { points: points.map((point) => onTable(plus(middle, times(minus(point, middle), factor)))) } : {};
}

/** Pull one corner of a box, while the opposite one stays where it is. */
export function pulled({ at, size, turn = 0 }, way, step) {
  const along = turned(step, -turn);
  const grown = size.map((side, axis) => length(side + way[axis] * along[axis]));
  const shift = times(minus(grown, size), way[0] / 2, way[1] / 2);
  return { at: onTable(plus(at, turned(shift, turn))), size: grown };
}

/** Pull the inner side of a strip. */
export function deepened({ depth, edge }, [east, south]) {
  return { depth: Math.max(1, stepped(depth + { north: south, south: -south, west: east, east: -east }[edge], 0.5)) };
}

export function stripOf({ depth, edge }, table) {
  const [west, east] = { west: [0, depth], east: [table.width - depth, table.width] }[edge] ?? [0, table.width];
  const [north, south] = { north: [0, depth], south: [table.depth - depth, table.depth] }[edge] ?? [0, table.depth];
  return [[west, north], [east, north], [east, south], [west, south]].map(onTable);
}
