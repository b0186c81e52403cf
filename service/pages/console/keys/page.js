// The keys in force and the revoked ones, and each look that a key took at an open deal.
import { h } from "../../shell/dom.js";
import { dateTime } from "../../shell/format.js";
import { me } from "../../shell/rights.js";
import { roomsOf } from "../../shell/signed_in.js";
import { empty } from "../../shell/states.js";
import { t as shell } from "../../shell/words.js";
import { button } from "../acting.js";
import { withQuery } from "../filters.js";
import { badge, choices, pageHead } from "../layout.js";
import { moveLink, roomLink } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { offerKey, offerToRevoke } from "./steps.js";
import { t } from "./words.js";

function keyName(id, label) {
  return [label && [h("bdi", label), " "], h("code.hint", id), id === me().id && [" ", badge(t("yours"), "good")]];
}

function keyColumns(last) {
  return [
    { head: shell("key"), cell: ({ id, label }) => keyName(id, label) },
    { head: shell("role"), cell: ({ role }) => shell(`role_${role}`) },
    { head: shell("rooms"), cell: roomsOf },
    { head: t("made"), cell: ({ created_at }) => dateTime(created_at) },
    last,
  ];
}

function revokeButton(key) {
  const element = button(t("revoke"), () => offerToRevoke(key), "danger");
  element.ariaLabel = t("revoke_named", { name: key.label ?? key.id });
  return element;
}

const LISTS = {
  in_force: () => ["/v1/keys", {}, keyColumns({ head: t("actions"), cell: revokeButton })],
  revoked: () => [
    "/v1/keys",
    { revoked: true },
    keyColumns({ head: t("revoked"), cell: ({ revoked_at }) => dateTime(revoked_at) }),
  ],
  looks: () => [
    "/v1/looks",
    {},
    [
      { head: shell("key"), cell: ({ key, key_label }) => keyName(key, key_label) },
      { head: t("where"), cell: ({ match, seq }) => moveLink(match, seq) },
      { head: shared("room"), cell: ({ room }) => roomLink(room) },
      { head: shared("time"), cell: ({ at }) => dateTime(at) },
    ],
  ],
};

export function render({ query, signal }) {
  const tab = Object.hasOwn(LISTS, query.tab) ? query.tab : "in_force";
  const [route, filters, columns] = LISTS[tab]();
  const tabs = Object.keys(LISTS).map((name) => [t(name), withQuery({ tab: name }), name === tab]);
  return [
    pageHead(t("title"), { about: t("about"), actions: button(t("make"), offerKey, "primary") }),
    choices(t("shown"), tabs),
    h("div.panel", listing(pagesOf(route, filters, signal), { label: t(tab), columns, none: empty(t("none")) })),
  ];
}
