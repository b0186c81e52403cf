// The Guandan table: four hands, the trick, the tribute, the levels and the order of going out.
import { h } from "../../shell/dom.js";
import { SEATS, plate, seatChip, sideOf } from "../seats.js";
import { cardBack, cardNames, fan, rankName } from "./cards.js";
import { t } from "./words.js";

function hand(seat, { hands, hand_sizes, wild }, event) {
  const count = hand_sizes[seat];
  if (!count) return h("div.hand");
  if (!hands[seat]) {
    const label = t("hidden_hand", { count });
    return h(
      "div.hand",
      h("span.fan.down", { role: "img", "aria-label": label }, Array.from({ length: count }, cardBack)),
    );
  }
  const cards = fan(hands[seat], wild, t("hand", { cards: cardNames(hands[seat], wild) }));
  if (event.to === seat) cards.children[hands[seat].indexOf(event.card)]?.classList.add("received");
  return h("div.hand", cards);
}

function place(seat, { order, in_deal }, replay) {
  if (order.includes(seat)) return h("span.tag.place", t(`place_${order.indexOf(seat)}`));
  return !in_deal && replay.settlement?.order && h("span.tag", t("place_last"));
}

function lastMove(seat, { seq, table, finding }) {
  const move = table.trick.findLast((made) => made.seat === seat);
  if (!move) return null;
  const fresh = [move.seq === seq && "fresh", move.seq === seq && finding && "found"];
  if (move.pass) return h("div.play", { class: fresh }, h("span.call", t("passed")));
  const best = move.seq === table.trick.findLast((made) => !made.pass).seq;
  const kind = move.readings[0]?.kind;
  return h(
    "div.play",
    { class: [fresh, best ? "best" : "beaten"] },
    fan(move.laid_out, table.wild),
    kind && h("span.call", t(kind)),
    best && h("span.unseen", t("to_beat")),
  );
}

function tribute(seat, { event, table, finding }) {
  const { payers, refused, moves } = table.tribute;
  const made = moves.filter((move) => move.seat === seat);
  if (!made.length) {
    return payers.includes(seat) && h("div.play", h("span.call", t(refused ? "tribute_refused" : "tribute_due")));
  }
  return made.map((move) => {
    const fresh = move === moves.at(-1) && event.type === `tribute_${move.kind}`;
    return h(
      "div.play.gift",
      { class: [fresh && "fresh", fresh && finding && "found"] },
      fan([move.card], table.wild),
      h("span.call", t(`tribute_${move.kind}`), seatChip(move.to)),
    );
  });
}

function levels({ level, levels: byTeam, owner, wild, shown, deal, in_deal }) {
  const team = (number) =>
    h(
      "div.team",
      { class: in_deal && number === owner && "owner" },
      seatChip(number),
      seatChip(number + 2),
      h("b", rankName(byTeam[number])),
      in_deal && number === owner && h("span.unseen", t("owns")),
    );
  const sample = (label, code) => h("div.sample", fan([code], wild), label);
  return [
    h("div.corner.levels", h("div.level", t("level"), h("b", rankName(level))), h("div", team(0), team(1))),
    h("div.corner.samples", deal > 0 && sample(t("wild"), wild), shown && sample(t("shown"), shown)),
  ];
}

export function drawTable(replay) {
  const { frame } = replay;
  const { table } = frame;
  const exchanging = table.in_deal && table.tribute && !table.trick.length;
  const seated = (seat) => {
    const count = table.hand_sizes[seat];
    return [
      h(
        `div.seat.${sideOf(seat, replay)}`,
        plate(seat, replay, place(seat, table, replay), count > 0 && h("span.tag.count", t("cards_left", { count }))),
        hand(seat, table, frame.event),
      ),
      h(`div.spot.${sideOf(seat, replay)}`, exchanging ? tribute(seat, frame) : lastMove(seat, frame)),
    ];
  };
  return h("div.cloth", levels(table), SEATS.map(seated));
}
