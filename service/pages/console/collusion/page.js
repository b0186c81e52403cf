// "They are cheating": a room's pairs of players, or one player's, the least likely first.
import { path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { language } from "../../shell/language.js";
import { empty } from "../../shell/states.js";
import { button, refresh } from "../acting.js";
import { bounds } from "../days.js";
import { applyButton, choiceField, dayFields, filterForm, quickPeriods, textField } from "../filters.js";
import { gameChoices } from "../games.js";
import { badge, pageHead, panel } from "../layout.js";
import { arriving, continued, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones } from "../zones.js";
import { leadPanel, resultColumns } from "./results.js";
import { t } from "./words.js";

const TONES = { suspicious: "bad", nothing_found: "good", too_little: "warn" };

async function ranking(query, signal) {
  const { room, game, player } = query;
  const asked = { game, player, ...bounds(query), lang: language() };
  const read = pagesOf(path`/v1/rooms/${room}/collusion`, asked, signal);
  const first = await read();
  const standing = [badge(t(first.verdict), TONES[first.verdict]), first.behind > 0 && badge(t("behind"), "warn")];
  return [
    h(
      "div.panel.stack",
      h("div.row", standing, first.behind > 0 && button(shared("refresh"), refresh)),
      h("p.written", first.text),
    ),
    first.items.filter(({ suspicious }) => suspicious).map((result) => leadPanel(result, query)),
    first.items.length > 0 &&
      panel(t("ranking"), continued(first, read, { label: t("ranking"), columns: resultColumns(query) })),
  ];
}

export async function render({ query, signal }) {
  const [games] = await Promise.all([gameChoices(), learnZones([query.room])]);
  const fields = [
    textField("room", shared("room"), query),
    textField("player", shared("player"), query),
    choiceField("game", shared("game"), query, games),
    dayFields(query),
  ];
  return [
    pageHead(t("title"), { about: t("about") }),
    h("div.panel.stack", filterForm(h("div.filters", fields, applyButton())), quickPeriods(query, query.room)),
    query.room ? arriving(() => ranking(query, signal)) : h("div.panel", empty(t("which_room"), t("which_advice"))),
  ];
}
