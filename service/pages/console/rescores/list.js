// The list of re-scorings, newest first.
import { address } from "../../shell/address.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { empty } from "../../shell/states.js";
import { pageHead } from "../layout.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { roomTime } from "../zones.js";
import { overridesInWords, roomOf, selectionInWords, statusBadge } from "./summary.js";
import { t } from "./words.js";

export async function render({ signal }) {
  const read = pagesOf("/v1/rescores", {}, signal, roomOf);
  const columns = [
    { head: t("job"), cell: ({ id }) => h("a.unbroken", { href: address(["rescores", id]) }, shared("job", { id })) },
    { head: shared("status"), cell: statusBadge },
    { head: t("selection"), cell: selectionInWords },
    { head: t("overrides"), cell: await overridesInWords() },
    {
      head: t("changed"),
      cell: ({ result, total }) => result && `${number(result.changed)} / ${number(total)}`,
      figure: true,
    },
    { head: t("started_at"), cell: (rescoring) => roomTime(rescoring.steps[0].at, roomOf(rescoring)) },
  ];
  return [
    pageHead(t("rescores"), {
      about: t("about"),
      actions: [
        h("a.button", { href: "#/inferences/new" }, t("infer")),
        h("a.button.primary", { href: "#/rescores/new" }, t("new")),
      ],
    }),
    h("div.panel", listing(read, { label: t("rescores"), columns, none: empty(t("none"), t("none_advice")) })),
  ];
}
