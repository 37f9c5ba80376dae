// Moving by platoon and feature: one tap for each.
import { button, byId, heading, help, html, patch, row } from "/static/dom.js";
import { drawCommands, press } from "../commands.js";
import { clearNews } from "../journal.js";
import { drawMarks, ring } from "../marks.js";
import { act, Asker, scene } from "../seat.js";
import { backToPlay, interrupts, switchTo } from "./switching.js";

const asker = new Asker();
// `goal` is the feature that it is on its way to, which may take several moves.
let platoon = null, name = "", reply = null, goal = null;

export const platoonButtons = () =>
  Object.entries(scene.real_table?.platoons ?? {}).map(([number, called]) => button(called, () => {
    [platoon, name, reply, goal] = [Number(number), called, null, null];
    switchTo(platoons);
  }, { "aria-pressed": String(platoon === Number(number)) }));

async function ask(gesture) {
  if (scene.phase !== "initiative") return;
  const asked = asker.ask("/platoon", { platoon, ...gesture });
  draw();
  reply = (await asked) ?? (reply && { ...reply, action: null });
  goal = reply?.action ? reply.feature : null;
  if (goal) {
    clearNews();
    act(reply.action);
  }
  if (platoon !== null) draw();
}

function draw() {
  const busy = asker.waiting || goal !== null || scene.phase !== "initiative";
  const feature = ([number, label]) => button(label, () => ask({ feature: number }), { disabled: busy });
  drawMarks([], reply?.stands.map((id) => ring("selected", id)));
  patch(byId("orders"),
    row("Move", platoonButtons()),
    heading(`${name} to`, backToPlay),
    reply?.note && html("p", { class: "warning" }, reply.note),
    reply && row("", reply.reaches.map(feature)),
    help("Or tap the feature on the map. It goes at once."));
  drawCommands({ cancel: ["Back", backToPlay] });
  document.body.classList.toggle("asking", asker.waiting);
}

const platoons = {
  keys: { Escape: press("cancel") },
  things: () => [],
  tap: (at) => goal === null && ask({ at }),
  endsAt: interrupts,
  show() {
    draw();
    ask({ feature: goal });
  },
  leave() {
    asker.giveUp();
    [platoon, goal] = [null, null];
    document.body.classList.remove("asking");
  },
};
