// A dry run's result by player, by match and by deal, and what it left alone. The address holds `by`.
import { here, replaceQuery } from "../../shell/address.js";
import { path } from "../../shell/api.js";
import { fill, h } from "../../shell/dom.js";
import { number, points, signed } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { empty } from "../../shell/states.js";
import { button, sheetButtons } from "../acting.js";
import { panelWith } from "../layout.js";
import { cited, matchLink, moveLink, playerLink } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const VIEWS = ["player", "match", "unit", "left_alone"];

const where = () => ({ head: t("where"), cell: ({ match, seq }) => moveLink(match, seq) });

function changesView(id, by) {
  const columns = [
    by === "match" && { head: shared("match"), cell: ({ match }) => matchLink(match) },
    by === "unit" && where(),
    { head: shared("player"), cell: ({ player, name }) => playerLink(player, name) },
    { head: shared("before"), cell: ({ before }) => signed(before), figure: true },
    { head: shared("change"), cell: ({ difference }) => h("strong", points(difference)), figure: true },
    { head: shared("after"), cell: ({ after }) => signed(after), figure: true },
    by === "player" && { head: t("matches"), cell: ({ matches }) => number(matches), figure: true },
    { head: t("rules"), cell: ({ rules }) => cited(rules) },
  ];
  const none = empty(t("no_changes"), t("no_changes_advice"));
  return { route: path`/v1/rescores/${id}/changes`, query: { by }, shape: { columns, none, dense: by === "player" } };
}

function leftAloneView(id) {
  const why = ({ reason, message }) => [h("strong", t(`reason_${reason}`)), h("span.message", message)];
  const shape = { columns: [where(), { head: t("why"), cell: why }], none: empty(t("none_left_alone")) };
  return { route: path`/v1/rescores/${id}/left-alone`, query: { lang: language() }, shape };
}

export function details({ id }, signal) {
  const [downloads, rows] = [h("div.row"), h("div")];
  function show(view) {
    const { route, query, shape } = view === "left_alone" ? leftAloneView(id) : changesView(id, view);
    for (const [place, tab] of tabs.entries()) tab.ariaPressed = VIEWS[place] === view;
    fill(downloads, sheetButtons(route, query, `rescore-${id}-${view}`));
    fill(rows, listing(pagesOf(route, query, signal), { ...shape, label: t(`by_${view}`) }));
  }
  const tabs = VIEWS.map((view) => button(t(`by_${view}`), () => (replaceQuery({ by: view }), show(view))));
  show(VIEWS.find((view) => view === here().query.by) ?? VIEWS[0]);
  return panelWith(
    t("details"),
    downloads,
    h("div.chips", { role: "group", "aria-label": t("details") }, tabs),
    rows,
    h("p.hint", t("details_hint")),
  );
}
