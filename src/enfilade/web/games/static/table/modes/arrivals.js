// Bringing on a platoon with one tap. Each stand still comes on as a move of its own.
import { button, byId, heading, help, html, patch } from "/static/dom.js";
import { showZone } from "../board.js";
import { drawCommands, press } from "../commands.js";
import { clearNews } from "../journal.js";
import { act, Asker, refuse, scene } from "../seat.js";
import { backToPlay, interrupts, switchTo } from "./switching.js";

const asker = new Asker();
let platoon = null, goal = null;

const dueOf = (name) => scene.roster.filter((each) => each.due && each.platoon === name);
// A platoon's list starts with its commander, who should not be the first to draw fire.
const next = () => dueOf(platoon).at(-1);

export const comesWithOthers = (line) => dueOf(line.platoon).length > 1;

export function arrivalButtons() {
  const names = new Set(scene.roster.filter(comesWithOthers).map((each) => each.platoon));
  return [...names].map((name) => button(`Bring on ${name}`, () => {
    platoon = name;
    switchTo(arrivals);
  }));
}

async function bringOn(at) {
  goal = at;
  if (goal && scene.phase === "initiative") {
    const reply = await asker.ask("/plan", { stands: [next().id], tool: "arrive", at });
    if (reply === undefined) return;
    if (reply?.offers.length) {
      clearNews();
      return act(reply.offers[0].action);
    }
    goal = null;
    if (reply) refuse(reply.refusals[0]);
  }
  showZone(next().id);
  patch(byId("orders"),
    heading(platoon, backToPlay),
    html("p", {}, goal ? "It is coming on." : "Tap where it should come on. It goes at once."),
    help("Its stands follow one another, and stop if one is fired on."));
  drawCommands({ cancel: ["Back", backToPlay] });
}

const arrivals = {
  keys: { Escape: press("cancel") },
  things: () => [],
  tap: (at) => goal === null && bringOn(at),
  endsAt: (fresh) => !next() || interrupts(fresh),
  show: () => bringOn(goal),
  leave() {
    asker.giveUp();
    [platoon, goal] = [null, null];
  },
};
