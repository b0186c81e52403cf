// What a reader with a key can do about the present move.
import { offerDispute } from "../console/disputes/opening.js";
import { h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { may } from "../shell/rights.js";
import { askWhyNot } from "./why_not.js";
import { t } from "./words.js";

function disputeButton(replay) {
  const onclick = () => offerDispute(replay.outline, replay.frame.seq);
  return h("button", { type: "button", onclick }, icon("flag"), t("dispute"));
}

/** Drawn once, so an action reads `replay.outline.match` and `replay.frame.seq` when it is used. */
export function moveActions(replay) {
  if (replay.source.shared) return [];
  const onclick = () => askWhyNot(replay);
  const whyNot = h("button", { type: "button", onclick }, icon("question"), replay.game.words("why_not"));
  replay.watch("move", () => (whyNot.disabled = replay.deal.sight === "spectator"));
  return [whyNot, may("auditor") && disputeButton(replay)];
}
