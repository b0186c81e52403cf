// Asking which options a stored room was played under. The address may fill in the room and the period.
import { go } from "../../shell/address.js";
import { post } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { actionForm } from "../acting.js";
import { bounds } from "../days.js";
import { choiceField, dayFields, textField, trimmed } from "../filters.js";
import { gameChoices } from "../games.js";
import { pageHead } from "../layout.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

export async function render({ query }) {
  async function act(values) {
    const { room, game, from, to } = trimmed(values);
    const asked = Object.entries({ room, game, ...bounds({ from, to }) }).filter(([, value]) => value);
    const { id } = await post("/v1/inferences", Object.fromEntries(asked));
    go(["inferences", id]);
  }
  const room = textField("room", shared("room"), query);
  room.querySelector("input").required = true;
  const fields = h("div.fields", room, choiceField("game", shared("game"), query, await gameChoices()), dayFields(query));
  return [
    pageHead(t("title"), { about: t("about") }),
    h("div.panel", actionForm({ act, fields, buttons: h("button.primary", t("start")) })),
  ];
}
