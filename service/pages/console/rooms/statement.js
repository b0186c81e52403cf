// One closed statement.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { empty } from "../../shell/states.js";
import { sheetButtons } from "../acting.js";
import { pageHead, panelWith, particulars } from "../layout.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime } from "../zones.js";
import { ranking } from "./ranking.js";
import { periodOf } from "./statements.js";
import { t } from "./words.js";

export async function render({ params: { room, number }, signal }) {
  const route = path`/v1/rooms/${room}/statements/${number}`;
  const [statement] = await Promise.all([get(route, {}, { signal }), learnZones([room])]);
  const back = h("a.button", { href: address(["rooms", room], { tab: "statements" }) }, t("all_statements"));
  return [
    pageHead(t("statement_title", statement), { about: t("statement_about"), actions: back }),
    panelWith(
      periodOf(statement),
      sheetButtons(route, {}, `statement-${room}-${statement.first_day}`),
      particulars(
        [t("zone"), statement.time_zone],
        [t("closed_at"), roomTime(statement.closed_at, room)],
        [shared("house"), points(statement.house)],
      ),
      await ranking(statement.items, {
        label: t("statement", statement),
        beside: { head: t("carried"), cell: ({ carried }) => points(carried), figure: true },
        none: empty(t("empty_statement")),
      }),
    ),
  ];
}
