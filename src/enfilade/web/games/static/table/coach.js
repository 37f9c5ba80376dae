// The tutorial: shows the first lesson that the player has not put away.
import { button, byId, fill, html } from "./dom.js";
import { key } from "./seat.js";

const KEPT = `enfilade.lessons.${key}`;
const learnt = new Set(JSON.parse(localStorage.getItem(KEPT)));

export function teach(lessons) {
  const lesson = lessons.find((each) => !learnt.has(each.title));
  byId("lesson").hidden = !lesson;
  for (const counter of document.querySelectorAll("[data-stand]")) {
    counter.classList.toggle("taught", counter.dataset.stand === String(lesson?.stand));
  }
  if (!lesson) return;
  const putAway = () => {
    localStorage.setItem(KEPT, JSON.stringify([...learnt.add(lesson.title)]));
    teach(lessons);
  };
  fill(byId("lesson"), html("b", {}, lesson.title), button("Got it", putAway, { kind: "quiet" }), html("p", {}, lesson.text));
}
