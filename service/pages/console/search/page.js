// The first page: one box for a player, a replay code or a match id, with filters. The address holds the search.
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { icon } from "../../shell/icons.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { nameOf } from "../../shell/words.js";
import { rememberCaller } from "../caller.js";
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
import { pageHead, panel } from "../layout.js";
import { arriving, continued, pagesOf, table } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones } from "../zones.js";
import { lookUp } from "./lookup.js";
import { matchColumns, otherReadings, playerCard } from "./results.js";
import { t } from "./words.js";

const FILTERS = ["room", "game", "verdict", "from", "to"];
const VERDICTS = ["clean", "faulty", "incomplete"];

const isFiltered = (query) => FILTERS.some((name) => query[name]);

function searchForm(query, games) {
  const box = h("input", { type: "search", name: "q", value: query.q, maxlength: MAX_ID_LENGTH, autocomplete: "off" });
  const filters = [
    textField("room", shared("room"), query),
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
      folded(isFiltered(query), h("div.filters", filters), quickPeriods(query, query.room)),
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
  const { q, room, game, verdict } = query;
  const read = pagesOf("/v1/matches", { player: q, room, game, verdict, ...bounds(query) }, signal);
  const [first, found] = await Promise.all([read(), q ? lookUp(q, signal) : { exact: [], players: [], similar: [] }]);
  if (found.players.length === 1) rememberCaller(found.players[0].player);
  const label = t(q || isFiltered(query) ? "found" : "latest");
  const columns = matchColumns();
  return [
    found.exact.length > 0 && panel(t("exact"), table(found.exact, { label: t("exact"), columns })),
    found.players.map((player) => playerCard(player, signal)),
    otherReadings(found, q),
    (first.items.length > 0 || found.exact.length === 0) &&
      panel(label, continued(first, read, { label, columns, none: nothingFound(query, found.badCode) })),
  ];
}

export async function render({ query, signal }) {
  const [games] = await Promise.all([gameChoices(), learnZones([query.room])]);
  return [pageHead(t("title")), searchForm(query, games), arriving(() => results(query, signal))];
}
