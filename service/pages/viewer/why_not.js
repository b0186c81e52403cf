// "Why wouldn't it let me?": asks the rules about a move that was never made.
import { get } from "../shell/api.js";
import { dialog, field, form, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { language } from "../shell/language.js";
import { load } from "../shell/states.js";
import { sentences } from "./sentences.js";
import { seatChoices } from "./seats.js";
import { t } from "./words.js";

function verdict({ allowed, lines }, game) {
  const notice = h(
    "p.notice",
    { class: allowed ? "good" : "bad" },
    h("strong", t(allowed ? "allowed" : "not_allowed")),
  );
  return h("div.stack", notice, sentences(lines, game));
}

export function askWhyNot(replay) {
  replay.tell("steered");
  const { game, frame, source } = replay;
  const { seq, table } = frame;
  const pieces = h("div");
  const picker = h("fieldset.picker", h("legend", game.words("why_not_pick")), pieces);
  const typed = h("input", {
    name: "cards",
    autocomplete: "off",
    autocapitalize: "off",
    required: !game.asksWithNothing,
  });
  const seat = select(seatChoices(replay), {
    name: "seat",
    value: replay.allOpen ? (table.turn ?? replay.seat) : replay.seat,
  });
  const outcome = h("div", { "aria-live": "polite" });

  function toggle({ currentTarget: button }) {
    button.ariaPressed = button.ariaPressed !== "true";
    typed.value = [...pieces.querySelectorAll("[aria-pressed=true]")].map((picked) => picked.value).join(" ");
    fill(outcome);
  }

  function layOut() {
    const hand = table.hands[seat.value] ?? [];
    const button = (value) =>
      h(
        "button",
        { type: "button", value, "aria-label": game.pieceName(value), "aria-pressed": false, onclick: toggle },
        game.drawPiece(value, table.wild),
      );
    fill(pieces, hand.map(button));
    picker.hidden = !hand.length;
    typed.value = "";
    fill(outcome);
  }

  const ask = (values) =>
    load(outcome, async () => {
      const query = { seq, seat: values.seat, cards: values.cards.trim(), lang: language() };
      return verdict(await get(`${source.route}/what-if`, query), game);
    }).then(() => outcome.scrollIntoView({ block: "nearest" }));

  seat.addEventListener("change", layOut);
  layOut();
  dialog(
    game.words("why_not"),
    form(
      ask,
      field(t("why_not_seat"), seat, t("why_not_moment", { seq })),
      picker,
      field(game.words("why_not_typed"), typed),
      h("button.primary", game.words("why_not_ask")),
    ),
    outcome,
  );
}
