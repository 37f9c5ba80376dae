// What every script needs of its page: events, its history, and ways to tell the player something.

/** Milliseconds without a key, after which what is typed is taken to be whole. */
export const TYPING_PAUSE = 300;

/** Handle an event on any element that matches, including those that come later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Tell the page that a script has changed a field, as if the player had. */
export function changed(element) {
  element.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Keep notes with this step of the browser's history. */
export const note = (notes) => history.replaceState({ ...history.state, ...notes }, "");

/** Load the page afresh when Back returns to it, in place of the copy that the browser kept. */
export function reloadOnReturn() {
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}

const voice = Object.assign(document.createElement("p"), { className: "unseen", role: "status" });
document.body.append(voice);

/** Tell those who use a screen reader. */
export function say(words) {
  voice.textContent = words.replace(/\s+/g, " ").trim();
}

const NOTICE_TIME = 8000;
const notice = Object.assign(document.createElement("p"), { className: "notice", hidden: true });
let noticeTimer = null;
document.body.append(notice);

/** Show a short message over the page for a while. It moves nothing, and taps pass through it. */
export function notify(words) {
  Object.assign(notice, { textContent: words, hidden: false });
  say(words);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_TIME);
}

/** A message with a capital, unless it starts with the name of a file or a key. */
export const sentence = (words) => words.replace(/^\p{Ll}(?!\S*\.\w)/u, (first) => first.toUpperCase());

export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
