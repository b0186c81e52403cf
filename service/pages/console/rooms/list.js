// The list of rooms.
import { address, go } from "../../shell/address.js";
import { field, form } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { get } from "../../shell/api.js";
import { empty } from "../../shell/states.js";
import { MAX_ID_LENGTH } from "../filters.js";
import { pageHead } from "../layout.js";
import { PAGE_SIZE, listing } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

function columns() {
  const link = (label, segments, query) => h("a", { href: address(segments, query) }, label);
  const more = ({ room }) =>
    h(
      "span.names",
      link(t("statements"), ["rooms", room], { tab: "statements" }),
      link(t("matches"), ["matches"], { room }),
      link(t("findings"), ["findings"], { room }),
    );
  return [
    { head: shared("room"), cell: ({ room }) => link(shared("room_named", { room }), ["rooms", room]) },
    { head: t("zone"), cell: ({ time_zone }) => time_zone },
    { head: t("see"), cell: more },
  ];
}

export function render({ signal }) {
  const read = (after) => get("/v1/rooms", { limit: PAGE_SIZE, after }, { signal });
  const input = h("input", { name: "room", required: true, maxlength: MAX_ID_LENGTH, autocomplete: "off" });
  const open = ({ room }) => room.trim() && go(["rooms", room.trim()]);
  return [
    pageHead(t("rooms")),
    h(
      "div.panel.stack",
      form(open, h("div.filters", field(t("room_id"), input), h("button.apply", t("open_room")))),
      listing(read, { label: t("rooms"), columns: columns(), none: empty(t("no_rooms"), t("no_rooms_advice")) }),
    ),
  ];
}
