// Making the map agree with the real table: a stand's status or place, or a line of sight.
import { button, byId, heading, help, html, patch, row } from "/static/dom.js";
import { standsToTouch } from "../board.js";
import { drawCommands, press } from "../commands.js";
import { drawMarks, ghost, ring } from "../marks.js";
import { act, Asker } from "../seat.js";
import { whyNot } from "./cards.js";
import { backToPlay } from "./switching.js";

const KILLED = 3;
const asker = new Asker();
let first = null, gesture = {}, reply = null, sent = false;

async function tap(at, thing) {
  if (first === null && !thing) return;
  gesture = first === null || thing?.id === first ? {} : thing ? { target: thing.id } : { at };
  first ??= thing.id;
  reply = null;
  draw();
  reply = await asker.ask("/correct", { stands: [first], ...gesture });
  if (reply !== undefined) draw();
}

function choose(action) {
  sent = true;
  if (action.do !== "SetStatus" || action.status !== KILLED || confirm("Remove this stand for good?")) act(action);
}

function draw() {
  drawMarks([], [ring("selected", first), ring("target", gesture.target), gesture.at && ghost(first, gesture.at)]);
  patch(byId("orders"),
    heading("Correct from the real table", backToPlay),
    reply && html("p", { id: "action" }, reply.title),
    reply && row("", reply.choices.map(([label, action]) => button(label, () => choose(action)))),
    reply?.refusals.map((words) => whyNot(words)),
    help(first === null ? "Tap a stand of either side." : "Tap the ground to shift it, or another stand for their sight and cover."));
  drawCommands({ cancel: ["Back", backToPlay] });
}

export const correcting = {
  keys: { Escape: press("cancel") },
  holdsUpComputer: true,
  things: standsToTouch,
  tap,
  endsAt: () => sent,
  show: draw,
  leave() {
    asker.giveUp();
    [first, gesture, reply, sent] = [null, {}, null, false];
  },
};
