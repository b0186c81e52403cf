// "The deal was rigged": the fairness answer for a player or a room. It reads many deals, so it waits to be asked.
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { load } from "../../shell/states.js";
import { nameOf, t as shell } from "../../shell/words.js";
import { button } from "../acting.js";
import { badge, panelWith } from "../layout.js";
import { playerLink } from "../links.js";
import { continued, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const TONES = { ordinary: "good", unusual: "bad" };

function holder({ player, name, seat }) {
  if (player !== null) return playerLink(player, name);
  return seat === null ? t("table") : shell("seat", { seat });
}

function columns() {
  return [
    { head: t("holder"), cell: holder },
    { head: shared("game"), cell: ({ game }) => nameOf(game) },
    { head: t("prize"), cell: ({ prize_name }) => prize_name },
    { head: t("hands"), cell: ({ hands }) => number(hands), figure: true },
    { head: t("observed"), cell: ({ observed }) => number(observed), figure: true },
    { head: t("expected"), cell: ({ expected }) => expected.toFixed(1), figure: true },
    { head: t("p_value"), cell: ({ p_value }) => p_value.toPrecision(2), figure: true },
  ];
}

export function fairnessPanel(route, query, signal) {
  const read = pagesOf(route, { ...query, lang: language() }, signal);
  async function judged() {
    const first = await read();
    const items = [...first.tables, ...first.items];
    const comparisons = continued({ ...first, items }, read, { label: t("comparisons"), columns: columns(), dense: true });
    return [
      h("p", badge(t(first.verdict), TONES[first.verdict])),
      h("p.written", first.text),
      comparisons && h("details", h("summary", t("comparisons")), comparisons),
    ];
  }
  const answer = h("div.stack", { "aria-live": "polite" }, h("p.muted", t("about")));
  return panelWith(
    t("title"),
    button(t("check"), () => load(answer, judged)),
    answer,
  );
}
