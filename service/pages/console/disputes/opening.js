// Opening a dispute: on a move in the viewer, or to void a match that is named by its id.
import { address, go } from "../../shell/address.js";
import { get, post } from "../../shell/api.js";
import { field, select } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { confirm } from "../acting.js";
import { callerAmong } from "../caller.js";
import { MAX_ID_LENGTH } from "../filters.js";
import { t as shared } from "../words.js";
import { statusBadges, textBox } from "./parts.js";
import { t } from "./words.js";

const MOST_EARLIER = 5;

const showCase = ({ id }) => go(["disputes", id]);

/** A warning that a colleague may have been here first. The form works without it. */
function earlierCases(match) {
  const element = h("div.trouble");
  const one = (dispute) =>
    h("li", h("a", { href: address(["disputes", dispute.id]) }, shared("move", dispute)), " ", statusBadges(dispute));
  get("/v1/disputes", { match, limit: MOST_EARLIER }).then(
    ({ items }) => fill(element, items.length > 0 && h("div.notice", t("earlier"), h("ul", items.map(one)))),
    () => null,
  );
  return element;
}

export function offerDispute({ match, players, names }, seq) {
  const scope = (value) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "scope", value, checked: value === "move" }),
      t(`scope_${value}`, { seq }),
    );
  const seated = players.map((player, seat) => [player, names[seat] ? `${names[seat]} (${player})` : player]);
  confirm({
    title: t("open_title"),
    fields: [
      earlierCases(match),
      h("fieldset", h("legend", t("scope")), scope("move"), scope("void")),
      field(t("who"), select([["", t("nobody")], ...seated], { name: "player", value: callerAmong(players) ?? "" })),
      textBox(t("what"), true),
    ],
    verb: t("open_verb"),
    act: (values) =>
      post("/v1/disputes", {
        match,
        seq,
        text: values.text,
        player: values.player || null,
        void: values.scope === "void",
      }),
    done: showCase,
  });
}

export function offerVoid() {
  const input = h("input", { name: "match", required: true, maxlength: MAX_ID_LENGTH, autocomplete: "off" });
  confirm({
    title: t("void_title"),
    about: t("void_about"),
    fields: [field(t("void_match"), input), textBox(t("void_why"), true)],
    verb: t("open_verb"),
    act: ({ match, text }) => post("/v1/disputes", { match: match.trim(), text, void: true }),
    done: showCase,
  });
}
