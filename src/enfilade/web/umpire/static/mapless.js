// The short form for a table with no map, in the lobbies of the umpire and of solo play.
import { form } from "/static/games/starting.js";
import { changed, on } from "/static/page.js";

/** The fields of a table with no map. Those named "side.field" go under their side. */
export function mapless() {
  const asked = { attacker: {}, defender: {} };
  for (const field of form.querySelectorAll("[data-mapless] [name]")) {
    const [name, side] = field.name.split(".").reverse();
    (side ? asked[side] : asked)[name] = field.type === "checkbox" ? field.checked : field.value;
  }
  return asked;
}

on("change", "[name$='.nation']", (select) => {
  const companies = select.closest("[data-side]").querySelector("[name$='.companies']");
  if (!("template" in select.selectedOptions[0].dataset)) companies.value = 0;
  changed(companies);
});
