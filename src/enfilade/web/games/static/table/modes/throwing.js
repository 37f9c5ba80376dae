// A throw of real dice: tap what each shows, have it rolled, or dispute the shot.
import { button, byId, help, html, patch, row } from "/static/dom.js";
import { store, stored } from "/static/storage.js";
import { placeOf } from "../board.js";
import { reveal } from "/static/camera.js";
import { drawCommands, press } from "../commands.js";
import { dice } from "../journal.js";
import { drawMarks, marksOf } from "../marks.js";
import { key, scene, submit } from "../seat.js";

// The last die of a throw waits this long, so that a slip can be taken back.
const GRACE = 900;
const KEPT = "throw";
const pips = byId("dice").content.children;
let faces = [], hits = null, sending = null;

const wanted = () => scene.real_table.throw;
const begun = () => faces.length > 0 || hits !== null;
// The key is a secret, and what is stored goes into backups.
const thisThrow = () => `${key.slice(0, 6)} ${scene.revision}`;
const picture = (face) => (wanted().sides === 6 ? pips[face - 1].cloneNode(true) : html("b", { class: "die" }, `${face}`));

function send(message, path = "/throw") {
  clearTimeout(sending);
  submit(path, message);
}

/** Keep the faces so far, or else a number of hits. */
function give(next, scored = null) {
  clearTimeout(sending);
  [faces, hits] = [next, scored];
  store(KEPT, begun() ? { of: thisThrow(), faces, hits } : null);
  if (hits !== null || faces.length === wanted().count) sending = setTimeout(() => send(hits === null ? { faces } : { hits }), GRACE);
  draw();
}

const add = (face) => face <= wanted().sides && faces.length < wanted().count && give([...faces, face]);

function draw() {
  const { title, purpose, count, sides, by_hits: byHits, working, earlier, disputes } = wanted();
  const numbers = (most) => Array.from({ length: most }, (_, n) => n + 1);
  patch(byId("orders"),
    html("p", { id: "action" }, title),
    html("p", { class: "handful" }, dice(earlier), purpose,
      numbers(count).map((n) => (faces[n - 1] ? picture(faces[n - 1]) : html("i", { class: "die" })))),
    byHits && row("Or its hits", [0, ...numbers(count)].map((n) =>
      button(`${n}`, () => give([], n), { id: `hits-${n}`, "aria-pressed": `${n === hits}`, "data-repeats": "" }))),
    working.map((line) => help(line)),
    row("On the table", (begun() ? [] : disputes).map((label, dispute) => button(label, () => send({ dispute }, "/dispute")))));
  patch(byId("holding"),
    html("div", { class: "faces", role: "group", "aria-label": "What a die shows", "data-repeats": "" },
      numbers(sides).map((face) => html("button", { id: `face-${face}`, "aria-label": `${face}`, onclick: () => add(face) }, picture(face)))));
  drawCommands({
    back: ["Undo a die", begun() && (() => give(faces.slice(0, -1)))],
    go: ["Roll it for me", !begun() && (() => send({}))],
  });
}

/** The lines of fire, and a mover at the point where it is fired on. */
function drawShot() {
  const { shots, mover } = wanted(), end = shots[0]?.[1];
  const paths = end && placeOf(mover) ? [{ stand: mover, start: placeOf(mover), end }] : [];
  drawMarks(...marksOf({ paths, shots, threats: [] }));
  if (end) reveal(end);
}

export const throwing = {
  keys: {
    Enter: press("go"),
    Backspace: press("back"),
    ...Object.fromEntries([..."1234567890"].map((digit, n) => [digit, () => add(n + 1)])),
  },
  show(before) {
    drawShot();
    const kept = stored(KEPT);
    // A change of settings, say, is a new scene with the same throw.
    const same = before?.phase === "throw" && JSON.stringify(before.real_table.throw) === JSON.stringify(wanted())
      && before.log.at(-1)?.number === scene.log.at(-1)?.number && faces.length < wanted().count && hits === null;
    if (!same && kept?.of === thisThrow()) give(kept.faces, kept.hits);
    else give(same ? faces : []);
  },
  leave() {
    clearTimeout(sending);
    store(KEPT, null);
    patch(byId("holding"));
  },
};
