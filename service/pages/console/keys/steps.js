// The dialogs that make a key and revoke one.
import { path, post, remove } from "../../shell/api.js";
import { dialog, field, select } from "../../shell/controls.js";
import { copyField } from "../../shell/copying.js";
import { fill, h } from "../../shell/dom.js";
import { me } from "../../shell/rights.js";
import { t as shell } from "../../shell/words.js";
import { confirm, refresh } from "../acting.js";
import { t } from "./words.js";

const ROLES = ["viewer", "auditor", "operator", "server"];
const MAX_LABEL_LENGTH = 200;

function showSecret({ key }) {
  // Drawing the page again closes any dialog, so the list waits until this one is closed.
  dialog(t("new_key"), h("p.notice.warn", t("once")), copyField(t("secret"), key)).addEventListener("close", refresh);
}

export function offerKey() {
  const { rooms: own } = me();
  const role = select(
    ROLES.map((name) => [name, shell(`role_${name}`)]),
    { name: "role" },
  );
  const roleField = field(shell("role"), role, shell(`role_${role.value}_may`));
  role.addEventListener("change", () => fill(roleField.lastChild, shell(`role_${role.value}_may`)));
  const rooms = h("textarea", { name: "rooms", rows: 2, required: Boolean(own), value: own?.join("\n") });
  const label = h("input", { name: "label", required: true, maxlength: MAX_LABEL_LENGTH, autocomplete: "off" });
  function act(values) {
    const listed = values.rooms.split("\n").map((room) => room.trim());
    const named = listed.filter(Boolean);
    return post("/v1/keys", { role: values.role, label: values.label.trim(), rooms: named.length ? named : undefined });
  }
  const fields = [
    field(shell("label"), label, t("label_hint")),
    roleField,
    field(shell("rooms"), rooms, t(own ? "own_rooms_hint" : "rooms_hint")),
  ];
  confirm({ title: t("make"), fields, verb: t("make"), act, done: showSecret });
}

export function offerToRevoke({ id, label }) {
  confirm({
    title: t("revoke_named", { name: label ?? id }),
    about: t("revoke_about"),
    fields: id === me().id && h("p.notice.warn", t("revoke_own")),
    verb: t("revoke"),
    look: "danger",
    act: () => remove(path`/v1/keys/${id}`),
    done: refresh,
  });
}
