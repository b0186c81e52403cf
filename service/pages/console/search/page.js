// The first page: one box for a player, a replay code or any id, with filters. The address holds the search.
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { nameOf } from "../../shell/words.js";
import { sheetButtons } from "../acting.js";
import { bounds } from "../days.js";
import {
  MAX_ID_LENGTH,
  applyButton,
  choiceField,
  clearLink,
  dayFields,
  filterForm,
  folded,
  quickPeriods,
  textField,
} from "../filters.js";
import { gameChoices } from "../games.js";
import { pageHead, panel, panelWith } from "../layout.js";
import { arriving, continued, pagesOf, table } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones } from "../zones.js";
import { NOTHING, lookUp } from "./lookup.js";
import { matchColumns, otherReadings, playerCard } from "./results.js";
import { t } from "./words.js";

const FILTERS = ["other_player", "room", "sitting", "server", "game", "verdict", "from", "to"];
const VERDICTS = ["clean", "faulty", "incomplete"];

const isFiltered = (query) => FILTERS.some((name) => query[name]);

function searchForm(query, games) {
  const box = h("input", { type: "search", name: "q", value: query.q, maxlength: MAX_ID_LENGTH, autocomplete: "off" });
  const named = [
    textField("other_player", t("other_player"), query),
    textField("room", shared("room"), query),
    textField("sitting", t("sitting"), query),
    textField("server", t("server"), query),
  ];
  const chosen = [
    choiceField("game", shared("game"), query, games),
    choiceField(
      "verdict",
      t("verdict"),
      query,
      VERDICTS.map((verdict) => [verdict, nameOf(verdict)]),
    ),
    dayFields(query),
    applyButton(),
  ];
  return h(
    "div.panel",
    { role: "search" },
    filterForm(
      h("div.search-box", field(t("box"), box), h("button.primary", icon("search"), t("search"))),
      folded(isFiltered(query), h("div.filters", named), h("div.filters", chosen), quickPeriods(query, query.room)),
    ),
  );
}

function nothingFound(query, badCode) {
  if (query.q || isFiltered(query)) {
    return empty(
      t("nothing"),
      t(badCode ? "bad_code" : "nothing_advice"),
      isFiltered(query) && clearLink({ q: query.q }),
    );
  }
  return empty(
    t("no_matches"),
    t("no_matches_advice"),
    may("operator") && h("a.button", { href: "#/import" }, t("import")),
  );
}

async function results(query, signal) {
  const { q, other_player, room, sitting, server, game, verdict } = query;
  const filters = { player: q, other_player, room, sitting, server, game, verdict, ...bounds(query) };
  const read = pagesOf("/v1/matches", filters, signal);
  const [first, found] = await Promise.all([read(), q ? lookUp(q, signal) : NOTHING]);
  const label = t(q || isFiltered(query) ? "found" : "latest");
  const columns = matchColumns();
  const any = first.items.length > 0;
  const meansMore = found.exact.length > 0 || found.disputes.length > 0 || found.isSitting;
  const list = continued(first, read, { label, columns, none: nothingFound(query, found.badCode) });
  return [
    found.exact.length > 0 && panel(t("exact"), table(found.exact, { label: t("exact"), columns })),
    found.players.map((player) => playerCard(player, signal)),
    otherReadings(found, q),
    (any || !meansMore) && panelWith(label, any && sheetButtons("/v1/matches", filters, "matches"), list),
  ];
}

export async function render({ query, signal }) {
  const [games] = await Promise.all([gameChoices(), learnZones([query.room])]);
  return [pageHead(t("title")), searchForm(query, games), arriving(() => results(query, signal))];
}
