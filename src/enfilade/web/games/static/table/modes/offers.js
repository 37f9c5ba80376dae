// Actions on offer, as cards with their odds. The chosen one is opened out.
import { html } from "../dom.js";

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
    pending && html("p", { class: "help" }, html("b", {}, "Working out the odds…")),
    notes.map((note) => html("p", { class: "help" }, `${note}.`)),
  ]);
}
