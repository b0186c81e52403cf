// Beside the table: what the present move was, why it is legal or not, and how the points came about.
import { announce, fill, h } from "../shell/dom.js";
import { clock } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { nameOf } from "../shell/words.js";
import { moveActions } from "./move_actions.js";
import { describe, secondsTaken, spoken } from "./moves.js";
import { seatLabel } from "./seats.js";
import { citations, sentences } from "./sentences.js";
import { settlementTables, sinceThen } from "./settlement.js";
import { t } from "./words.js";

function findingNotice({ code, rule, message, put_right }, game) {
  return h(
    "div.notice.finding",
    { class: !put_right && "bad" },
    h("strong", icon("warning"), nameOf(code), citations([rule])),
    message && h("p", game.illustrate(message)),
  );
}

function headline(frame, replay) {
  const { seat, at } = frame.event;
  const seconds = secondsTaken(frame, replay);
  return [
    h(
      "p.when",
      h("span.move-number", t("move_number", frame)),
      at && clock(at, replay.outline.time_zone),
      seconds !== null && seat !== undefined && h("span", t("took", { seconds })),
    ),
    h("p.what", Number.isInteger(seat) && seatLabel(seat, replay), describe(frame, replay)),
  ];
}

export function explanation(replay, autoplay) {
  const body = h("div.explanation-body", { tabindex: 0, role: "group", "aria-label": t("explanation") });
  const actions = h("div.move-actions", moveActions(replay));
  const panel = h("section.panel.explanation", h("h2.unseen", t("explanation")), body, actions);
  replay.watch("move", () => {
    const { frame, game } = replay;
    const settlement = frame.settles ?? replay.settlement;
    const { finding, explanation: lines = [] } = frame;
    const move = h(
      "div.move",
      headline(frame, replay),
      sinceThen(finding?.put_right ?? settlement?.put_right),
      finding && findingNotice(finding, game),
      sentences(
        lines.filter((line) => line.text !== finding?.message),
        game,
      ),
      !frame.explanation && replay.deal.sight === "seat" && h("p.muted", t("unexplained")),
    );
    fill(
      body,
      move,
      settlement && [settlementTables(settlement, replay), sentences(settlement.explanation ?? [], game)],
    );
    body.scrollTop = 0;
    panel.classList.toggle("settling", Boolean(settlement));
    if (!autoplay.playing || finding) announce(spoken(move));
  });
  return panel;
}
