// What a reader with a key can do about the present move.
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { askWhyNot } from "./why_not.js";

/** Drawn once, so an action reads `replay.outline.match` and `replay.frame.seq` when it is used. */
export function moveActions(replay) {
  if (replay.source.shared) return [];
  const onclick = () => askWhyNot(replay);
  const whyNot = h("button", { type: "button", onclick }, icon("question"), replay.game.words("why_not"));
  replay.watch("move", () => (whyNot.disabled = replay.deal.sight === "spectator"));
  return [whyNot];
}
