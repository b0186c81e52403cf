// Wuhan Mahjong, as the viewer sees it. Each game's `game.js` exports these same names.
import { h } from "../../shell/dom.js";
import { callOf } from "./calls.js";
import { tileRow } from "./tiles.js";
import { t } from "./words.js";

export { drawTable } from "./table.js";
export { tile as drawPiece, tileName as pieceName } from "./tiles.js";
export { t as words };

/** There are no tricks, so the jump is by turns: those of `seat`, or with null anybody's. */
export function startsTrick({ event, table }, seat) {
  const takesTurn = event.type === "claimed" || (event.type === "drew" && !table.drawn?.replacement);
  return takesTurn && (seat === null || event.seat === seat);
}

/** A move of this game in a few words and pictures; undefined for an event that all games have. */
export function describe(frame) {
  const { event, table } = frame;
  const tiles = (codes) => tileRow(codes, table.wild);
  switch (event.type) {
    case "drew":
      return [h("span.kind", t(table.drawn?.replacement ? "replaced" : "drew")), tiles([event.tile])];
    case "discarded":
      return [t("discarded"), tiles([event.tile])];
    case "claimed": {
      const meld = !frame.finding && table.melds[event.seat].at(-1);
      return [h("strong", callOf(frame)), tiles(meld?.tiles ?? event.tiles)];
    }
    case "kong_declared":
      return [h("strong", callOf(frame)), tiles([event.tile])];
    case "won":
      return [h("strong", callOf(frame)), table.won?.tile && tiles([table.won.tile])];
    case "exhausted":
      return h("strong", t("exhausted"));
  }
}

/** A sentence of the rules as nodes. Tiles are named in words, so there is nothing to draw. */
export function illustrate(text) {
  return text;
}

/** Whether "why not?" is a question with no pieces picked. */
export const asksWithNothing = true;
