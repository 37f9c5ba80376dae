// A mode that the player has chosen in place of ordinary play. It lasts until its `endsAt` says so.
import { scene, seat } from "../seat.js";

export let chosenMode = null;

/** With null, go back to play. It is done `quietly` while a new scene is being shown anyway. */
export function switchTo(mode, quietly = false) {
  chosenMode = mode;
  if (!quietly) document.dispatchEvent(new Event("mode"));
}

export const backToPlay = () => switchTo(null);

/** Whether these new entries of the log should stop a run of moves, so that the player can think again. */
export const interrupts = (fresh) => scene.phasing !== seat || fresh.some((entry) => entry.rolls || entry.grave);
