// Builds elements. Text is always set as text, so no player's words become markup.

export const byId = (id) => document.getElementById(id);

const HANDLERS = ["onclick", "onchange", "oninput"];

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

const nodesOf = (children) =>
  children.flat(Infinity).filter(Boolean).map((child) => (child instanceof Node ? child : new Text(child)));

/** Replace an element's children. Lists are flattened, and false, null and "" left out. */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

// A button with other words is another button, so a press that began on the old one does nothing.
const keyOf = (node) => node.id || node.dataset?.key || (node.nodeName === "BUTTON" && node.textContent);

/** As `fill`, but elements that are still wanted stay, and so keep their focus and any press. */
export function patch(element, ...children) {
  const old = [...element.childNodes];
  for (const node of nodesOf(children)) {
    const key = keyOf(node);
    const match = old.findIndex((each, n) => each.nodeName === node.nodeName && keyOf(each) === key && (key || !n));
    if (match < 0) element.insertBefore(node, old[0] ?? null);
    else {
      old.splice(0, match).forEach((each) => each.remove());
      update(old.shift(), node);
    }
  }
  old.forEach((each) => each.remove());
  return element;
}

/** A <details> that the player has opened stays open. */
export function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
}

function update(old, fresh) {
  if (old instanceof Text) return (old.data = fresh.data);
  if (old.defaultValue !== fresh.defaultValue) old.value = fresh.value;
  copyAttributes(old, fresh);
  for (const name of HANDLERS) old[name] = fresh[name];
  patch(old, [...fresh.childNodes]);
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

/** A labelled row of buttons, unless there are none. */
export const row = (label, buttons) =>
  buttons.length && html("div", { class: "actions" }, label && html("span", { class: "kicker" }, label), buttons);

export function slider(label, value, most, step, onchange) {
  const changed = (event) => onchange(event.target.valueAsNumber);
  const input = html("input", { type: "range", min: 0, max: most, step, value, onchange: changed });
  return html("label", { class: "slider", "data-key": label }, label, input);
}

export const facingSlider = (label, facing, onchange) => slider(label, facing, 355, 5, onchange);

/** The nodes of some markup that the app has written. */
export const fragmentOf = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content;
