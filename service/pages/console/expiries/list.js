// Starting an expiry's dry run, and the list of expiries, newest first.
import { address, go } from "../../shell/address.js";
import { post } from "../../shell/api.js";
import { field } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { me } from "../../shell/rights.js";
import { actionForm } from "../acting.js";
import { textField } from "../filters.js";
import { pageHead, panel } from "../layout.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { beforeInWords, roomOf, roomsInWords, statusBadge } from "./summary.js";
import { t } from "./words.js";

function startForm(query) {
  async function act({ before, room, inherited }) {
    const asked = { before, room: room.trim() || undefined, delete_inherited: Boolean(inherited) };
    go(["expiries", (await post("/v1/expiries", asked)).id]);
  }
  const before = h("input", { type: "date", name: "before", value: query.before, required: true, max: "9998-12-31" });
  const fields = [
    h("div.fields", field(t("before"), before, t("before_hint")), textField("room", shared("room"), query, t("room_hint"))),
    !me()?.rooms && h("label.check", h("input", { type: "checkbox", name: "inherited" }), t("delete_inherited")),
  ];
  return actionForm({ act, fields, buttons: h("button.primary", t("start")) });
}

export function render({ query, signal }) {
  const read = pagesOf("/v1/expiries", {}, signal, roomOf);
  const columns = [
    { head: t("expiries"), cell: ({ id }) => h("a.unbroken", { href: address(["expiries", id]) }, t("expiry", { id })) },
    { head: shared("status"), cell: statusBadge },
    { head: shared("room"), cell: roomsInWords },
    { head: t("before"), cell: (expiry) => h("span", beforeInWords(expiry)) },
    { head: t("dropped"), cell: ({ result }) => (result ? number(result.matches) : "–"), figure: true },
    { head: t("started_at"), cell: (expiry) => roomTime(expiry.steps[0].at, roomOf(expiry)) },
  ];
  return [
    pageHead(t("expiries"), { about: t("about") }),
    panel(t("new"), startForm(query)),
    panel(t("earlier"), listing(read, { label: t("earlier"), columns, none: h("p.muted", t("none")) })),
  ];
}
