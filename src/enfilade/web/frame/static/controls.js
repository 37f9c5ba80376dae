// Steppers, rows and the other controls of templates/controls.html. They only edit text.
import { chosenText } from "./files.js";
import { changed, on, sentence } from "./page.js";

/** Step the number that the text starts with, so that "3d6+1P" becomes "4d6+1P". A blank counts as its `data-blank`. */
function step(input, by) {
  const { least = -Infinity, most = Infinity, blank = 0 } = input.dataset;
  const [, number, rest] = input.value.trim().match(/^([+-]?\d*\.?\d+)?(.*)$/);
  const next = Number((Number(number ?? blank) + by).toFixed(6));
  const suffix = number === undefined ? "" : rest;
  const kept = Math.min(Math.max(next, Math.ceil(least)), most);
  // Below its least, a value that may be left out is left out.
  input.value = next < least && "optional" in input.dataset ? "" : kept + suffix;
  changed(input);
}

on("click", "[data-step]", (button) => {
  step(button.parentElement.querySelector("input"), Number(button.dataset.step));
});

on("keydown", ".stepper input", (input, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(input, by);
});

on("click", "[data-add]", (button) => {
  const template = button.previousElementSibling;
  const row = template.content.firstElementChild.cloneNode(true);
  template.before(row);
  (row.querySelector("select") ?? row.querySelector("input")).focus();
  changed(row);
});

on("click", "[data-remove]", (button) => {
  const add = button.closest(".rows").querySelector("[data-add]");
  button.closest(".row").remove();
  add.focus();
  changed(add);
});

on("click", "[data-fill]", (button) => {
  const input = document.getElementById(button.dataset.fill);
  input.value = button.getAttribute("aria-pressed") === "true" ? "" : button.value;
  changed(input);
});

on("input", "[data-clears]", (control) => {
  if (!control.value) return;
  for (const name of control.dataset.clears.split(" ").filter(Boolean)) {
    for (const row of document.querySelectorAll(`#field-${name} .row`)) row.remove();
    for (const input of document.querySelectorAll(`#field-${name} [name]:not([type=hidden])`)) {
      if (input.type === "checkbox") input.checked = false;
      else input.value = "";
    }
  }
});

// A change is chosen in words, and goes into its row's hidden field as key=value.
on("input", ".change :is(select, input:not([name]))", (field) => {
  const [whole, key, value] = field.parentElement.children;
  const { example = "" } = key.selectedOptions[0].dataset;
  if (field === key) value.value = example;
  whole.value = key.value ? `${key.value}=${value.value}` : value.value;
  changed(whole);
});

function showChanges() {
  for (const { children } of document.querySelectorAll(".change")) {
    const [whole, key, value] = children;
    const chosen = [...key.options].find((option) => option.value && whole.value.startsWith(`${option.value}=`));
    key.value = chosen?.value ?? "";
    value.value = whole.value.slice(chosen ? chosen.value.length + 1 : 0);
  }
}

document.addEventListener("restored", showChanges);
showChanges();

const IN_AN_ADDRESS = { most: 12_000, tooLarge: "That file is over 12 kB, too long for a link. Take out its comments." };

on("change", "[data-into]", async (input) => {
  const select = document.getElementById(input.dataset.into);
  const refuse = (message) => (select.parentElement.querySelector(".error").textContent = sentence(message));
  const file = await chosenText(input, refuse, IN_AN_ADDRESS);
  if (!file) return;
  select.add(new Option(file.name, file.text, false, true));
  changed(select);
});

on("click", "[data-print]", () => print());

// The menu of rule sets closes as menus do.
on("click", "body", (_, event) => {
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});
on("keydown", ".menu", (menu, event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Each strip of links is scrolled so that the present one can be seen.
for (const link of document.querySelectorAll(".strip [aria-current]")) {
  const strip = link.parentElement;
  strip.scrollLeft = link.offsetLeft - (strip.clientWidth - link.clientWidth) / 2;
}
