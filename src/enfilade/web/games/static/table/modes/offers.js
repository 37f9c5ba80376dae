// Actions on offer, as cards with their odds. The chosen one is opened out.
import { html } from "../dom.js";
import { ask } from "../seat.js";

let slow = null;

/** Fill in this offer's odds if they are pending, and give up any others, which ends their work. */
export async function weigh(offer, redraw) {
  if (offer === slow?.offer) return;
  slow?.asking.abort();
  slow = offer?.pending ? { offer, asking: new AbortController() } : null;
  if (!slow) return;
  const { signal } = slow.asking;
  const reply = await ask("/odds", { action: offer.action }, signal);
  if (signal.aborted) return;
  Object.assign(offer, reply, { pending: false });
  redraw();
}

const chance = ({ label, percent, exact, p, name }) =>
  html("li", { class: `chance-of is-${name}`, title: `Exactly ${exact}` },
    html("span", {}, label),
    html("span", { class: "meter" }, html("i", { style: `width: ${100 * p}%` })),
    html("b", {}, percent));

export function offerCard(offer, chosen, choose) {
  const { title, outcomes, keeps, pending, notes } = offer;
  const head = html("button", { "aria-expanded": String(chosen), onclick: choose },
    html("span", {}, title),
    !chosen && keeps && html("b", { title: keeps.label }, keeps.percent, html("small", {}, "initiative")));
  return html("li", { class: `offer ${chosen ? "chosen" : ""}` }, head, chosen && [
    keeps && html("ul", { class: "chances" }, chance(keeps), outcomes.map(chance)),
    pending && html("label", { class: "pending" }, "Working out the odds. You need not wait.", html("progress")),
    notes.map((note) => html("p", { class: "help" }, `${note}.`)),
  ]);
}
