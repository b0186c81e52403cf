// Starting a re-scoring. The address may fill in the selection, and `options` as JSON.
import { go } from "../../shell/address.js";
import { post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { nameOf } from "../../shell/words.js";
import { actionForm } from "../acting.js";
import { bounds, isDay, shifted } from "../days.js";
import { choiceField, dayFields, textField, trimmed } from "../filters.js";
import { pageHead, panel } from "../layout.js";
import { t as shared } from "../words.js";
import { declaredOptions } from "./options.js";
import { overridesEditor } from "./overrides.js";
import { t } from "./words.js";

function selectionOf(values) {
  const { room, game, player, matches, from, to, since, until } = trimmed(values);
  const named = matches && matches.split(/\s*\n\s*/);
  const period = since || until ? { since, until } : bounds({ from, to });
  return Object.fromEntries(Object.entries({ room, game, player, matches: named, ...period }).filter(([, set]) => set));
}

/** A link's bounds that are not whole days are shown as they are, since rounding would select other deals. */
function periodFields(query) {
  const { since, until } = query;
  if ([since, until].some((bound) => bound && !isDay(bound)))
    return [textField("since", t("since"), query), textField("until", t("until"), query)];
  return dayFields({ from: since, to: until && shifted(until, -1), ...query });
}

/** The overrides that a link gives, or null if they are not all options of its game. */
function linkedOptions({ game, options = "{}" }, declared) {
  try {
    const given = JSON.parse(options);
    return Object.keys(given).every((name) => declared[game].some((option) => option.name === name)) ? given : null;
  } catch {
    return null;
  }
}

export async function render({ query }) {
  const declared = await declaredOptions();
  const games = Object.keys(declared).map((game) => [game, nameOf(game)]);
  const gameField = choiceField("game", shared("game"), query, games);
  const [game, overrides] = [gameField.querySelector("select"), h("div.stack.trouble")];
  const linked = linkedOptions(query, declared);
  let editor;
  function offerOptions() {
    editor = game.value ? overridesEditor(declared[game.value], (game.value === query.game && linked) || {}) : null;
    fill(overrides, editor?.elements);
  }
  game.addEventListener("change", offerOptions);
  offerOptions();

  async function act(values) {
    const { id } = await post("/v1/rescores", { ...selectionOf(values), options: editor?.read() ?? {} });
    go(["rescores", id]);
  }
  const fields = [
    panel(
      t("selection"),
      h("p.muted", t("selection_hint")),
      h(
        "div.fields",
        textField("room", shared("room"), query),
        gameField,
        textField("player", t("player"), query),
        periodFields(query),
      ),
      field(t("match_ids"), h("textarea", { name: "matches", rows: 2 })),
    ),
    panel(t("overrides"), h("p.muted", t("overrides_hint")), !linked && h("p.notice.warn", t("bad_link")), overrides),
  ];
  return [
    pageHead(t("new"), { about: t("about") }),
    actionForm({ act, fields, buttons: h("button.primary", t("start")) }),
  ];
}
