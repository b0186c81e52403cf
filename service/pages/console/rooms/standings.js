// A room's players ranked over a period, for one game or all.
import { path } from "../../shell/api.js";
import { field, select } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { signed } from "../../shell/format.js";
import { icon } from "../../shell/icons.js";
import { empty } from "../../shell/states.js";
import { sheetButtons } from "../acting.js";
import { bounds } from "../days.js";
import { fairnessPanel } from "../fairness/panel.js";
import { applyButton, asTyped, choiceField, dayFields, filterForm, folded, quickPeriods } from "../filters.js";
import { gameChoices } from "../games.js";
import { badge, panelWith } from "../layout.js";
import { arriving, continued, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { MEASURES, houseFigures, rankingColumns } from "./ranking.js";
import { t } from "./words.js";

const counting = (query) => ({ ...bounds(query), game: query.game, by: query.by ?? "points" });

export function measureField(by = "points") {
  const measures = MEASURES.map((measure) => [measure, t(`by_${measure}`)]);
  return field(t("rank_by"), select(measures, { name: "by", value: by }));
}

export async function standingsFilters(query) {
  const game = choiceField("game", shared("game"), query, await gameChoices());
  const fields = h("div.filters", dayFields(query), game, measureField(query.by), applyButton());
  return filterForm(folded(Boolean(query.game || query.by), fields));
}

async function ranks(route, asked, signal) {
  const read = pagesOf(route, asked, signal);
  const first = await read();
  const due = (item) =>
    item.due === item.points ? h("span.muted", signed(item.due)) : badge([icon("warning"), signed(item.due)], "warn");
  return [
    (first.items.length > 0 || first.house !== 0) && houseFigures(first),
    continued(first, read, {
      label: t("standings"),
      columns: rankingColumns(first, asked.by, { head: t("due"), cell: due, figure: true }),
      none: empty(t("no_play"), t("no_play_advice")),
      dense: true,
    }),
  ];
}

export function standings(room, query, filters, signal) {
  const route = path`/v1/rooms/${room}/rewards`;
  const name = ({ game, from, to }) => ["rewards", room, game, from, to].filter(Boolean).join("-");
  return [
    panelWith(
      t("standings"),
      asTyped(filters, query, (typed) => sheetButtons(route, counting(typed), name(typed))),
      quickPeriods(query, room),
      filters,
      arriving(() => ranks(route, counting(query), signal)),
    ),
    fairnessPanel(path`/v1/rooms/${room}/fairness`, bounds(query), signal),
  ];
}
