// What the panel says while no action is chosen: about the selected stand, or about the game.
import { stand } from "../board.js";
import { button, heading, help, html, row } from "/static/dom.js";
import { storySoFar } from "../journal.js";
import { scene, seat } from "../seat.js";
import { terms } from "../tabs.js";
import { arrivalButtons, comesWithOthers } from "./arrivals.js";
import { platoonButtons } from "./platoons.js";

export const whyNot = (...words) => html("p", { class: "why-not" }, words);
const isAllowed = (each) => !each.why_not;

/** `handlers` has what its buttons do: `select`, `toggle`, `aim` and `choose`. */
export function selectionCard(selection, selected, acting, handlers) {
  const { name, facts, stuck, choices, mates, targets } = selection;
  const open = targets.filter(isAllowed), barred = targets.filter((each) => each.why_not);
  const target = (each) => button(each.name, () => handlers.aim(each.id), { kind: "target", disabled: !acting });
  const choice = (each) => button(each.label, () => handlers.choose(each), { kind: each.why_not && "barred", title: each.why_not });
  const others = scene.board.stands.filter(({ id, seat: side }) => side === seat && id !== selected[0] && !mates.includes(id));
  const mate = (id, label) =>
    button(label, () => handlers.toggle(id), { "data-key": `mate ${id}`, "aria-pressed": String(selected.includes(id)) });
  return [
    heading(name, () => handlers.select([])),
    acting && html("p", {}, stuck ?? `Tap the ground to move${open.length ? ", or a ringed enemy to attack" : " there"}.`),
    row("", choices.filter(isAllowed).map(choice)),
    row("Can shoot", open.map(target)),
    acting && row("Act with", mates.filter(stand).map((id) => mate(id, stand(id).label))),
    acting && others.length && html("details", { "data-key": `others ${name}` },
      html("summary", {}, "Act with stands of other platoons"),
      help("Any squad may join a charge, and a higher commander or an observer a group move."),
      row("", others.map((each) => mate(each.id, each.name)))),
    row("Cannot", choices.filter((each) => each.why_not).map(choice)),
    help(`${facts.join(" · ")}. It cannot see the shaded ground.`),
    barred.length && html("details", { "data-key": name },
      html("summary", {}, open.length ? "Why not the others?" : "No target. Why not?"),
      barred.map((each) => whyNot(html("b", {}, each.name), each.why_not))),
  ];
}

export const arrivalOf = ({ id, name }) => ({ tool: "arrive", stand: id, label: name, prompt: "Tap where it should come on." });

/** `handlers` has `find` and `choose`. */
export function idleCard(acting, handlers) {
  if (!acting) return [storySoFar(), help(scene.against_computer ? "The computer is playing." : "Waiting for your opponent."), terms()];
  const arrive = (line) => button(`Bring on ${line.name}`, () => handlers.choose(arrivalOf(line)));
  const due = scene.roster.filter((each) => each.due);
  const find = ({ id, name }) => button(name, () => handlers.find(id));
  return [
    row("Move", platoonButtons()),
    html("p", {}, "Tap one of your stands to move it or to fire."),
    row("", [...arrivalButtons(), ...due.filter((each) => !comesWithOthers(each)).map(arrive)]),
    due.some(comesWithOthers) && html("details", { "data-key": "singly" },
      html("summary", {}, "Or one stand at a time"),
      row("", due.filter(comesWithOthers).map(arrive))),
    row("Could rally", scene.roster.filter((each) => each.shaken).map(find)),
    row("Could replace a lost commander", scene.roster.filter((each) => each.promotable).map(find)),
    storySoFar(),
    terms(),
  ];
}
