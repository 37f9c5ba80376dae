// Builds elements. Text is always set as text, so no player's words become markup.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replace an element's children. Lists are flattened, and false, null and "" left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, { kind = "", ...more } = {}) =>
  html("button", { class: `button ${kind}`, onclick, ...more }, label);

export const help = (...words) => html("p", { class: "help" }, words);

export const heading = (words, onclick) =>
  html("h3", {}, words, html("button", { class: "remove", "aria-label": "Deselect", onclick }, "×"));

export function slider(label, value, most, step, onchange) {
  const changed = (event) => onchange(event.target.valueAsNumber);
  const input = html("input", { type: "range", min: 0, max: most, step, value, onchange: changed });
  return html("label", { class: "slider" }, label, input);
}

export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
