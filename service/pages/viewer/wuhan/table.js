// The mahjong table. Each seat's tiles lie on a sheet of their own, which the stylesheet turns to face that seat.
import { dialog } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { dealName } from "../move_list.js";
import { SEATS, plate, sideOf } from "../seats.js";
import { callOf } from "./calls.js";
import { tileNames, tileRow } from "./tiles.js";
import { t } from "./words.js";

const MOST_WAITS_DRAWN = 4;

function named(key, codes, wild, facts) {
  return tileRow(codes, wild, t(key, { ...facts, tiles: tileNames(codes, wild) }));
}

/** The tile just drawn, or won on, stands apart at the right. */
function hand(seat, { hands, hand_sizes, drawn, won, wild }) {
  const count = hand_sizes[seat];
  const tiles = hands[seat] ? [...hands[seat]] : Array(count).fill(null);
  const taken = won?.seat === seat && won.from !== null;
  const apart = taken ? won : [drawn, won].find((move) => move?.seat === seat);
  if (apart && !taken && tiles.includes(apart.tile)) tiles.push(...tiles.splice(tiles.indexOf(apart.tile), 1));
  if (taken) tiles.push(won.tile);
  if (!tiles.length) return null;
  const row = hands[seat] ? named("hand", tiles, wild) : tileRow(tiles, wild, t("hidden_hand", { count }));
  row.classList.add("hand");
  if (apart) row.lastChild.classList.add("apart", ...(won?.seat === seat ? ["latest"] : []));
  return row;
}

/** The claimed tile is dimmed; a concealed kong lies with its ends face down. */
function meld({ kind, tiles, from, claimed }, wild) {
  const shown = kind === "concealed" ? [null, tiles?.[1] ?? null, tiles?.[2] ?? null, null] : tiles;
  const facts = { kind: t(t.has(kind) ? kind : `kong_${kind}`), seat: from };
  const row = named(from === null ? "meld" : "meld_from", shown, wild, facts);
  if (claimed) row.children[shown.indexOf(claimed)]?.classList.add("claimed");
  return row;
}

function river(seat, { table, event, finding }) {
  const { discards, wild, last_discard, won } = table;
  if (!discards[seat].length) return null;
  const row = named("discards", discards[seat], wild);
  row.classList.add("river");
  if (last_discard?.seat === seat || (won?.from === seat && won.tile === discards[seat].at(-1))) {
    row.lastChild.classList.add("latest");
    row.lastChild.classList.toggle("fresh", event.type === "discarded");
    row.lastChild.classList.toggle("found", Boolean(finding) && event.seat !== undefined);
  }
  return row;
}

/** A button that lays out more tiles than the table has room for. */
function more(label, title, about, codes, wild) {
  const onclick = () => dialog(title, about && h("p.muted", about), h("div.spread-out", tileRow(codes, wild)));
  return h("button.more", { type: "button", title, onclick }, label);
}

function waits(kinds, wild) {
  if (!kinds?.length) return null;
  const count = kinds.length;
  const shown =
    count > MOST_WAITS_DRAWN
      ? more(t("waits_many", { count }), t("waits_all"), null, kinds, wild)
      : tileRow(kinds, wild);
  return h("div.waits", t("waits"), shown);
}

function seated(seat, replay) {
  const { frame } = replay;
  const { table } = frame;
  const side = sideOf(seat, replay);
  const aside = table.set_aside[seat];
  const value = number(table.multipliers[seat]);
  const call = frame.event.seat === seat && callOf(frame);
  const tags = [
    h(
      "span.tag.multiplier",
      { role: "img", "aria-label": t("multiplier", { value }), title: t("multiplier", { value }) },
      `×${value}`,
    ),
    table.dealer === seat && h("span.tag.place", t("dealer")),
  ];
  return [
    h(
      `div.sitter.${side}`,
      plate(seat, replay, tags),
      (table.in_deal || frame.finding?.code === "false_win") && waits(table.waits[seat], table.wild),
    ),
    h(
      `div.sheet.${side}`,
      hand(seat, table),
      h(
        "div.melds",
        table.melds[seat].map((one) => meld(one, table.wild)),
      ),
      aside.length > 0 && h("div.aside", named("set_aside", aside, table.wild)),
      river(seat, frame),
    ),
    call && h(`div.shout.${side}`, { class: frame.finding && "found" }, call),
  ];
}

function wallCount({ table, event }) {
  const { wall, wild, last_round, tiles_left: count } = table;
  const label = t(event.type === "exhausted" ? "exhausted" : last_round ? "last_round" : "tiles_left", { count });
  return wall ? more(label, t("wall"), t("wall_about"), wall, wild) : h("span", label);
}

function centre(replay) {
  const { indicator, wild, turn, deal } = replay.frame.table;
  const sample = (label, code) => h("div.sample", tileRow([code], wild), label);
  return h(
    "div.centre",
    { class: turn !== null && `turn-${sideOf(turn, replay)}` },
    h("b", dealName(deal)),
    indicator && [
      h("div.samples", sample(t("indicator"), indicator), sample(t("wild"), wild)),
      wallCount(replay.frame),
    ],
  );
}

export function drawTable(replay) {
  return h(
    "div.cloth",
    centre(replay),
    SEATS.map((seat) => seated(seat, replay)),
  );
}
