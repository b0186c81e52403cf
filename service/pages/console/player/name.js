// Setting and erasing a display name.
import { path, put, remove } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { may, me } from "../../shell/rights.js";
import { button, confirm, refresh } from "../acting.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

const MAX_NAME_LENGTH = 128;

export function nameButtons({ player, name }) {
  // A name is the whole store's, so a key that is limited to rooms can't touch it.
  if (!may("operator") || me().rooms) return [];
  const route = path`/v1/players/${player}/name`;
  const rename = () =>
    confirm({
      title: t("rename"),
      fields: field(
        t("name"),
        h("input", { name: "name", value: name, required: true, maxlength: MAX_NAME_LENGTH }),
        t("name_hint"),
      ),
      verb: shared("save"),
      act: (values) => put(route, { name: values.name.trim() }),
      done: refresh,
    });
  const erase = () =>
    confirm({
      title: t("erase"),
      about: t("erase_about"),
      verb: t("erase"),
      look: "danger",
      act: () => remove(route),
      done: refresh,
    });
  return [button(t("rename"), rename), name && button(t("erase"), erase)];
}
