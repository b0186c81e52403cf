// Starting a re-scoring. The address may fill in the selection, as a room's or a player's page does.
import { go } from "../../shell/address.js";
import { post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { actionForm } from "../acting.js";
import { bounds } from "../days.js";
import { choiceField, dayFields, textField, trimmed } from "../filters.js";
import { gameChoices, optionsByGame } from "../games.js";
import { pageHead, panel } from "../layout.js";
import { t as shared } from "../words.js";
import { optionNames } from "./option_names.js";
import { overridesEditor } from "./overrides.js";
import { t } from "./words.js";

function selectionOf(values) {
  const { room, game, player, matches, from, to } = trimmed(values);
  const named =
    matches &&
    matches
      .split("\n")
      .map((match) => match.trim())
      .filter(Boolean);
  return Object.fromEntries(
    Object.entries({ room, game, player, matches: named, ...bounds({ from, to }) }).filter(([, value]) => value),
  );
}

export async function render({ query }) {
  const schemas = await optionsByGame();
  const names = await optionNames(Object.keys(schemas));
  const gameField = choiceField("game", shared("game"), query, await gameChoices());
  const [game, overrides] = [gameField.querySelector("select"), h("div.stack.trouble")];
  let editor;
  function offerOptions() {
    editor = game.value ? overridesEditor(schemas[game.value], names) : null;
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
        textField("player", t("player_id"), query),
        dayFields(query),
      ),
      field(t("match_ids"), h("textarea", { name: "matches", rows: 2 })),
    ),
    panel(t("overrides"), h("p.muted", t("overrides_hint")), overrides),
  ];
  return [
    pageHead(t("new"), { about: t("about") }),
    actionForm({ act, fields, buttons: h("button.primary", t("start")) }),
  ];
}
