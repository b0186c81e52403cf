// Ranked players and the house's share, as standings and statements both show them.
import { h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { figures } from "../layout.js";
import { playerLink } from "../links.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

export const MEASURES = ["points", "wins", "matches", "top_winner"];
const COUNTS = ["matches", "deals", "wins", "quits", "top_winner"];
// Each part's sign in the house's share.
const PARTS = { tax: 1, fee: 1, prizes: -1, grants: -1 };

const used = (share) => Object.keys(PARTS).filter((part) => share[part]);

export function houseFigures(share) {
  const parts = used(share).map((part) => [t(part), points(PARTS[part] * share[part])]);
  return figures([shared("house"), points(share.house)], ...parts, parts.length > 0 && [t("rest"), points(share.rest)]);
}

/** `beside` is the column that follows the points. Tax, fee, prizes and grants show only where `share` has any. */
export function rankingColumns(share, by, beside) {
  const marked = (name, figure) => (name === by ? h("strong", figure) : figure);
  const count = (name) => ({ head: t(name), cell: (item) => marked(name, number(item[name])), figure: true });
  return [
    {
      head: shared("player"),
      cell: ({ rank, player, name }) => h("span.ranked", h("span.place", rank ?? "–"), " ", playerLink(player, name)),
    },
    { head: shared("points"), cell: (item) => marked("points", points(item.points)), figure: true },
    beside,
    ...[...COUNTS, ...used(share)].map(count),
  ];
}
