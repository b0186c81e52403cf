// Opening a dispute: on a move or a match in the viewer, on a collusion result, or to void a match.
import { address, go } from "../../shell/address.js";
import { get, post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { confirm } from "../acting.js";
import { MAX_ID_LENGTH } from "../filters.js";
import { complainantField, OWN_TICKET, scopeInWords, statusBadges, textBox } from "./parts.js";
import { t } from "./words.js";

const MOST_EARLIER = 5;
// Where a replay stands when nobody has chosen a move.
const FIRST_DEALT = 2;

const showCase = ({ id }) => go(["disputes", id]);

/** Gives a function that opens one case, however often it is tried after a lost reply. */
function opener() {
  const ticket = OWN_TICKET + crypto.getRandomValues(new Uint32Array(3)).join("-");
  return (complaint) =>
    post("/v1/disputes", { ...complaint, ticket }).catch((error) =>
      error.document?.dispute ? { id: error.document.dispute } : Promise.reject(error),
    );
}

/** A warning that a colleague may have been here first. The form works without it. */
function earlierCases(match) {
  const element = h("div.trouble");
  const one = (dispute) =>
    h("li", h("a", { href: address(["disputes", dispute.id]) }, scopeInWords(dispute)), " ", statusBadges(dispute));
  get("/v1/disputes", { match, limit: MOST_EARLIER }).then(
    ({ items }) => fill(element, items.length > 0 && h("div.notice", t("earlier"), h("ul", items.map(one)))),
    () => null,
  );
  return element;
}

/** `text` is the wording of the `collusion` result, if the case is about one. */
export function offerDispute(seated, seq, { text, collusion } = {}) {
  const { match } = seated;
  const scopes = [seq > 1 && "move", "whole", "void"].filter(Boolean);
  const likeliest = seq > FIRST_DEALT ? "move" : "whole";
  const scope = (value) =>
    h(
      "label.check",
      h("input", { type: "radio", name: "scope", value, checked: value === likeliest }),
      t(`scope_${value}`, { seq }),
    );
  const open = opener();
  confirm({
    title: t("open_title"),
    fields: [
      earlierCases(match),
      collusion && h("details", h("summary", t("collusion_attached")), h("p.written", text)),
      h("fieldset", h("legend", t("scope")), scopes.map(scope)),
      complainantField(seated, null),
      textBox(t("what"), { required: true }),
    ],
    verb: t("open_verb"),
    act: (values) =>
      open({
        match,
        seq: values.scope === "move" ? seq : null,
        text: values.text,
        player: values.player || null,
        void: values.scope === "void",
        collusion,
      }),
    done: showCase,
  });
}

export function offerVoid() {
  const input = h("input", { name: "match", required: true, maxlength: MAX_ID_LENGTH, autocomplete: "off" });
  const open = opener();
  confirm({
    title: t("void_title"),
    about: t("void_about"),
    fields: [field(t("match"), input), textBox(t("void_why"), { required: true })],
    verb: t("open_verb"),
    act: ({ match, text }) => open({ match: match.trim(), text, void: true }),
    done: showCase,
  });
}
