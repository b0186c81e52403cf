// Beside the table: what the present move was, why it is legal or not, and how the points came about.
import { announce, fill, h } from "../shell/dom.js";
import { clock, points } from "../shell/format.js";
import { icon } from "../shell/icons.js";
import { nameOf } from "../shell/words.js";
import { moveActions } from "./move_actions.js";
import { describe, secondsTaken, spoken } from "./moves.js";
import { SEATS, seatLabel } from "./seats.js";
import { citations, sentences } from "./sentences.js";
import { t } from "./words.js";

function findingNotice({ code, rule, message }, game) {
  return h(
    "div.notice.bad.finding",
    h("strong", icon("warning"), nameOf(code), citations([rule])),
    message && h("p", game.illustrate(message)),
  );
}

function settlementTable({ points: due, paid }, replay) {
  const differs = SEATS.some((seat) => paid && paid[seat] !== due[seat]);
  const heads = [t("by_rules"), t("by_server"), differs && t("owed")].filter(Boolean);
  const row = (seat) =>
    h(
      "tr",
      { class: paid && paid[seat] !== due[seat] && "differs" },
      h("th", { scope: "row" }, seatLabel(seat, replay)),
      h("td.figure", points(due[seat])),
      h("td.figure", paid ? points(paid[seat]) : h("span.muted", t("not_reported"))),
      differs && h("td.figure", h("strong", points(due[seat] - paid[seat]))),
    );
  return h(
    "table.settlement",
    { "aria-label": t("settlement") },
    h(
      "thead",
      h(
        "tr",
        h("th", { scope: "col" }, t("settlement")),
        heads.map((head) => h("th.figure", { scope: "col" }, head)),
      ),
    ),
    h("tbody", SEATS.map(row)),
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
    const { frame, settlement, game } = replay;
    const { finding, explanation: lines = [] } = frame;
    const move = h(
      "div.move",
      headline(frame, replay),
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
      settlement && [settlementTable(settlement, replay), sentences(settlement.explanation ?? [], game)],
    );
    body.scrollTop = 0;
    panel.classList.toggle("settling", Boolean(settlement));
    if (!autoplay.playing || finding) announce(spoken(move));
  });
  return panel;
}
