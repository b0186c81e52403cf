// Players ranked by their points, as standings and statements both show them.
import { h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { playerLink } from "../links.js";
import { continued, slicesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const COUNTS = ["matches", "deals", "wins", "quits", "top_winner"];

/** Equal points share a place. */
function ranked(items) {
  let place = 0;
  return [...items]
    .sort((one, other) => other.points - one.points)
    .map((item, index, all) => ({
      ...item,
      place: (place = item.points === all[index - 1]?.points ? place : index + 1),
    }));
}

/** `beside` is the column that follows the points. */
export async function ranking(items, { label, beside, none }) {
  const columns = [
    {
      head: shared("player"),
      cell: ({ place, player, name }) => h("span.ranked", h("span.place", place), " ", playerLink(player, name)),
    },
    { head: shared("points"), cell: (item) => h("strong", points(item.points)), figure: true },
    beside,
    ...COUNTS.map((count) => ({ head: t(count), cell: (item) => number(item[count]), figure: true })),
  ];
  const read = slicesOf(ranked(items));
  return continued(await read(), read, { label, columns, none, dense: true });
}
