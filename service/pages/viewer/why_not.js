// "Why wouldn't it let me?": asks the rules about a move that was never made.
import { get } from "../shell/api.js";
import { dialog, field, form, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { language } from "../shell/language.js";
import { load } from "../shell/states.js";
import { sentences } from "./sentences.js";
import { seatChoices } from "./seats.js";
import { MOVES, TO_A_SEAT, WITHOUT_PIECES, questionOf, t as moves } from "./why_not_moves.js";
import { t } from "./words.js";

function verdict({ allowed, lines }, game) {
  const notice = h(
    "p.notice",
    { class: allowed ? "good" : "bad" },
    h("strong", t(allowed ? "allowed" : "not_allowed")),
  );
  return h("div.stack", notice, sentences(lines, game));
}

/** A move that broke a rule still stands, so at a finding the question is about the moment before it. */
function momentOf(replay) {
  const { seq, table, event, finding } = replay.frame;
  const seat = replay.allOpen ? (table.turn ?? replay.seat) : replay.seat;
  if (!finding) return { seq, table, seat, hint: t("why_not_moment", { seq }), ...questionOf({}) };
  return {
    seq: seq - 1,
    // Before a `dealt` there is no hand of this deal to pick from.
    table: replay.deal.frames[replay.place - 1]?.table ?? { hands: [] },
    seat: event.seat ?? seat,
    hint: moves("before_finding", { seq }),
    ...questionOf(event),
  };
}

export function askWhyNot(replay) {
  replay.tell("steered");
  const { game, source } = replay;
  const moment = momentOf(replay);
  const { seq, table } = moment;
  const pieces = h("div");
  const picker = h("fieldset.picker", h("legend", game.words("why_not_pick")), pieces);
  const typed = h("input", { name: "cards", autocomplete: "off", autocapitalize: "off", value: moment.pieces.join(" ") });
  const seat = select(seatChoices(replay), { name: "seat", value: moment.seat });
  const named = MOVES[replay.frame.table.game].map((name) => [name, moves(name)]);
  const move = select([["", moves("any_move")], ...named], { name: "move", value: moment.move });
  const to = select([["", moves("due_seat")], ...seatChoices(replay)], { name: "to", value: moment.to });
  const [typedField, toField] = [field(game.words("why_not_typed"), typed), field(moves("to"), to)];
  const outcome = h("div", { "aria-live": "polite" });

  /** After any edit. Loading nothing also drops an answer that is still on its way. */
  function edited() {
    load(outcome, () => null);
    typed.disabled = typedField.hidden = WITHOUT_PIECES.includes(move.value);
    typed.required = !game.asksWithNothing;
    picker.hidden = typed.disabled || !pieces.children.length;
    to.disabled = toField.hidden = !TO_A_SEAT.includes(move.value);
  }

  function toggle({ currentTarget: button }) {
    button.ariaPressed = button.ariaPressed !== "true";
    typed.value = [...pieces.querySelectorAll("[aria-pressed=true]")].map((picked) => picked.value).join(" ");
    edited();
  }

  function pickAsTyped() {
    const wanted = typed.value.split(/[\s,]+/);
    for (const button of pieces.children) {
      const place = wanted.indexOf(button.value);
      button.ariaPressed = place >= 0;
      if (place >= 0) wanted.splice(place, 1);
    }
    edited();
  }

  function layOut() {
    const button = (value) =>
      h(
        "button",
        { type: "button", value, "aria-label": game.pieceName(value), onclick: toggle },
        game.drawPiece(value, table.wild),
      );
    fill(pieces, (table.hands[seat.value] ?? []).map(button));
    pickAsTyped();
  }

  const ask = (values) =>
    load(outcome, async () => {
      const query = { ...values, seq, cards: values.cards?.trim(), lang: language() };
      return verdict(await get(`${source.route}/what-if`, query), game);
    }).then(() => outcome.scrollIntoView({ block: "nearest" }));

  seat.addEventListener("change", () => {
    typed.value = "";
    layOut();
  });
  typed.addEventListener("input", pickAsTyped);
  for (const choice of [move, to]) choice.addEventListener("change", edited);
  layOut();
  dialog(
    game.words("why_not"),
    form(
      ask,
      field(t("why_not_seat"), seat, moment.hint),
      field(moves("move"), move),
      toField,
      picker,
      typedField,
      h("button.primary", game.words("why_not_ask")),
    ),
    outcome,
  );
}
