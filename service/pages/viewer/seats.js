// How a seat is named, in a sentence and on the table.
import { h } from "../shell/dom.js";
import { signed } from "../shell/format.js";
import { t as common } from "../shell/words.js";
import { t } from "./words.js";

export const SEATS = [0, 1, 2, 3];
// Play goes anticlockwise, so the next seat is on the right.
const SIDES = ["bottom", "right", "top", "left"];

export function sideOf(seat, replay) {
  return SIDES[(seat - replay.seat + 4) % 4];
}

export function seatName(seat, replay) {
  return replay.nameAt(seat) ?? common("seat", { seat });
}

/** The seat's number, by which the explanations call it. */
export function seatChip(seat) {
  return h(`span.seat-chip.seat-${seat}`, { role: "img", "aria-label": common("seat", { seat }) }, seat);
}

export function seatLabel(seat, replay) {
  return h("span.seat-label", seatChip(seat), h("bdi", { title: seatName(seat, replay) }, seatName(seat, replay)));
}

export function seatChoices(replay) {
  return SEATS.map((seat) => [seat, [common("seat", { seat }), replay.nameAt(seat)].filter(Boolean).join(" · ")]);
}

/** Whether, by the notes so far, a seat last went into the state `on` and not out of it. */
function isNoted(seat, replay, on, off) {
  const earlier = replay.outline.items.filter((deal) => deal.seq < replay.deal.seq).flatMap((deal) => deal.notes);
  const events = [...earlier, ...replay.deal.frames.slice(0, replay.place + 1).map((frame) => frame.event)];
  return events.findLast((event) => event.seat === seat && [on, off].includes(event.what))?.what === on;
}

/** A seat's name plate: who it is, their points, and a game's own `tags`. */
export function plate(seat, replay, ...tags) {
  const { table } = replay.frame;
  const change = replay.settlement?.points[seat];
  const toMove = table.turn === seat;
  const title = t("sit", { name: seatName(seat, replay) });
  const sit = { type: "button", title, "data-seat": seat, onclick: () => replay.sit(seat) };
  return h(
    "div.plate",
    { class: toMove && "to-move" },
    h("button.who", sit, seatLabel(seat, replay)),
    h(
      "div.tags",
      h("span.score", t("score", { points: signed(table.totals[seat]) })),
      Boolean(change) && h("span.tag", { class: change > 0 ? "up" : "down" }, signed(change)),
      tags,
      replay.deal.sight === "all" && !table.hands[seat] && h("span.tag", t("hand_unknown")),
      isNoted(seat, replay, "auto_play", "manual_play") && h("span.tag.note", t("on_auto_play")),
      isNoted(seat, replay, "disconnected", "reconnected") && h("span.tag.note", t("offline")),
      toMove && h("span.unseen", t("to_move")),
    ),
  );
}
