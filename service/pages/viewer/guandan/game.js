// Guandan, as the viewer sees it. Each game's `game.js` exports these same names.
import { h } from "../../shell/dom.js";
import { seatChip } from "../seats.js";
import { fan } from "./cards.js";
import { t } from "./words.js";

export { card as drawPiece, cardName as pieceName, illustrate } from "./cards.js";
export { drawTable } from "./table.js";
export { t as words };

export function startsTrick({ seq, table }) {
  return table.trick[0]?.seq === seq;
}

/** A move of this game in a few words and pictures; undefined for an event that all games have. */
export function describe({ seq, event, table }) {
  const move = table.trick.find((made) => made.seq === seq);
  switch (event.type) {
    case "played":
      return [
        fan(move?.laid_out ?? event.cards, table.wild),
        move?.readings[0] && h("span.kind", t(move.readings[0].kind)),
      ];
    case "passed":
    case "tribute_refused":
      return h("span.kind", t(event.type));
    case "tribute_paid":
    case "tribute_returned":
      return [fan([event.card], table.wild), t(event.type), seatChip(event.to)];
  }
}

/** Whether "why not?" is a question with no pieces picked. */
export const asksWithNothing = false;
