// Who is signed in: the key's label and role in the masthead, and its particulars when asked.
import { dialog } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

export function roomsOf({ rooms }) {
  return rooms ? h("bdi", rooms.join(t("comma"))) : t("all_rooms");
}

function showKey(key) {
  const fact = (name, value) => value && h("div", h("dt", t(name)), h("dd", value));
  dialog(
    t("signed_in"),
    h(
      "dl.facts",
      fact("label", key.label && h("bdi", key.label)),
      fact("key", h("code", key.id)),
      fact("role", [h("strong", t(`role_${key.role}`)), h("p.hint", t(`role_${key.role}_may`))]),
      fact("rooms", roomsOf(key)),
    ),
  );
}

export function signedInButton(key) {
  return h(
    "button.signed-in",
    { type: "button", title: t("signed_in"), onclick: () => showKey(key) },
    icon("key"),
    h("bdi.whose", key.label ?? key.id),
    h("span.badge", t(`role_${key.role}`)),
    key.rooms && h("span.whose", roomsOf(key)),
  );
}
