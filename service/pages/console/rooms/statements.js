// A room's statements: their list, and the prizes that they pay.
import { address } from "../../shell/address.js";
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { button } from "../acting.js";
import { badge, panelWith } from "../layout.js";
import { continued, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { changeSchedule, closePeriod, periodOf } from "./closing.js";
import { planPanel } from "./plan.js";
import { t } from "./words.js";

export async function statements(room, signal) {
  const read = pagesOf(path`/v1/rooms/${room}/statements`, {}, signal);
  const [first, plan] = await Promise.all([read(), get(path`/v1/rooms/${room}/prizes`, {}, { signal })]);
  const { schedule } = first;
  const link = ({ number }) =>
    h("a", { href: address(["rooms", room, "statements", number]) }, t("statement", { number }));
  const period = (one) => [periodOf(one), one.unscored > 0 && [" ", badge(t("incomplete"), "warn")]];
  const columns = [
    { head: t("statements"), cell: link },
    { head: shared("period"), cell: period },
    { head: t("closed_at"), cell: ({ closed_at }) => roomTime(closed_at, room) },
    { head: shared("house"), cell: ({ house }) => points(house), figure: true },
  ];
  const list = panelWith(
    t("statements"),
    may("operator") && [
      button(t("schedule"), () => changeSchedule(room, schedule)),
      button(t("close"), () => closePeriod(room, schedule, first.items[0], plan), "primary"),
    ],
    h("p.muted", t(schedule.automatic ? `every_${schedule.length}` : "by_hand")),
    continued(first, read, {
      label: t("statements"),
      columns,
      none: empty(t("no_statements"), t("no_statements_advice")),
    }),
  );
  return [list, planPanel(plan)];
}
