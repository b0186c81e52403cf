// One closed statement: its lines, the prizes that it paid, and the play that it had to leave out.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { empty } from "../../shell/states.js";
import { sheetButtons } from "../acting.js";
import { pageHead, panel, panelWith, particulars } from "../layout.js";
import { matchLink, playerLink } from "../links.js";
import { continued, slicesOf, table } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime } from "../zones.js";
import { periodOf } from "./closing.js";
import { planInWords } from "./plan.js";
import { houseFigures, rankingColumns } from "./ranking.js";
import { t } from "./words.js";

/** Equal points share a rank. A line with only a grant or a correction has none. */
function byPoints(items) {
  const played = (item) => item.matches > 0 || item.deals > 0 || item.top_winner > 0;
  const sorted = items.filter(played).sort((one, other) => other.points - one.points);
  let rank = 0;
  const ranked = sorted.map((item, index) => ({
    ...item,
    rank: (rank = item.points === sorted[index - 1]?.points ? rank : index + 1),
  }));
  return [...ranked, ...items.filter((item) => !played(item))];
}

function leftOut({ unscored, held_up }) {
  const one = (held) => h("li", matchLink(held.match), " ", t(held.set_aside ? "set_aside" : "waited", held));
  return unscored > 0 && h("div.notice.warn", h("p", t("unscored", { count: unscored })), h("ul", held_up.map(one)));
}

function prizes({ plan, awarded }) {
  const columns = [
    { head: shared("player"), cell: ({ player, name }) => playerLink(player, name) },
    { head: t("why"), cell: ({ text }) => h("div", text) },
    { head: t("prizes"), cell: (prize) => h("strong", number(prize.points)), figure: true },
  ];
  const paid = awarded.length > 0 && table(awarded, { label: t("prizes"), columns });
  return plan && panel(t("prizes"), h("p.muted", planInWords(plan)), paid);
}

export async function render({ params: { room, number: which }, signal }) {
  const route = path`/v1/rooms/${room}/statements/${which}`;
  const [statement] = await Promise.all([get(route, {}, { signal }), learnZones([room])]);
  const back = h("a.button", { href: address(["rooms", room], { tab: "statements" }) }, t("all_statements"));
  const read = slicesOf(byPoints(statement.items));
  const carried = { head: t("carried"), cell: (item) => points(item.carried), figure: true };
  return [
    pageHead(t("statement_title", statement), { about: t("statement_about"), actions: back }),
    panelWith(
      periodOf(statement),
      sheetButtons(route, {}, `statement-${room}-${statement.first_day}`),
      particulars([t("zone"), statement.time_zone], [t("closed_at"), roomTime(statement.closed_at, room)]),
      leftOut(statement),
      houseFigures(statement),
      continued(await read(), read, {
        label: t("statement", statement),
        columns: rankingColumns(statement, "points", carried),
        none: empty(t("empty_statement")),
        dense: true,
      }),
    ),
    prizes(statement),
  ];
}
