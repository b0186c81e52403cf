// What each player won or lost in a room over a period.
import { get, path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { number, points, signed } from "../../shell/format.js";
import { icon } from "../../shell/icons.js";
import { empty } from "../../shell/states.js";
import { sheetButtons } from "../acting.js";
import { bounds } from "../days.js";
import { fairnessPanel } from "../fairness/panel.js";
import { applyButton, dayFields, filterForm, folded, quickPeriods } from "../filters.js";
import { badge, figures, panelWith } from "../layout.js";
import { arriving } from "../listing.js";
import { t as shared } from "../words.js";
import { ranking } from "./ranking.js";
import { t } from "./words.js";

const LARGEST_PAGE = 1000;
// The API lists players by id, so ranking them means reading them all.
const MOST_RANKED = 10_000;

async function readAll(route, period, signal) {
  const rewards = { items: [] };
  do {
    const page = await get(route, { ...period, limit: LARGEST_PAGE, after: rewards.next }, { signal });
    Object.assign(rewards, page, { items: [...rewards.items, ...page.items] });
  } while (rewards.next && rewards.items.length < MOST_RANKED);
  return rewards;
}

async function ranks(route, period, signal) {
  const { items, house, next } = await readAll(route, period, signal);
  const differs = (item) => item.due !== item.points;
  const due = (item) =>
    differs(item) ? badge([icon("warning"), signed(item.due)], "warn") : h("span.muted", signed(item.due));
  const summary = figures(
    [shared("players"), number(items.length)],
    [shared("house"), points(house)],
    [t("unsettled"), number(items.filter(differs).length)],
  );
  return [
    next && h("p.notice.warn", t("too_many", { count: number(items.length) })),
    items.length > 0 && summary,
    await ranking(items, {
      label: t("standings"),
      beside: { head: t("due"), cell: due, figure: true },
      none: empty(t("no_play"), t("no_play_advice")),
    }),
  ];
}

export function standings(room, query, signal) {
  const [route, period] = [path`/v1/rooms/${room}/rewards`, bounds(query)];
  const name = ["rewards", room, query.from, query.to].filter(Boolean).join("-");
  return [
    panelWith(
      t("standings"),
      sheetButtons(route, period, name),
      quickPeriods(query, room),
      filterForm(folded(false, h("div.filters", dayFields(query), applyButton()))),
      arriving(() => ranks(route, period, signal)),
    ),
    fairnessPanel(path`/v1/rooms/${room}/fairness`, period, signal),
  ];
}
