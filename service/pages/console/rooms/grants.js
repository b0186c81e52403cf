// The list of a room's grants.
import { path } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { points } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { empty } from "../../shell/states.js";
import { button, previewButton } from "../acting.js";
import { applyButton, filterForm, textField } from "../filters.js";
import { timeline } from "../history.js";
import { badge, panelWith } from "../layout.js";
import { playerWithId } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { offerGrant, offerReversal } from "./granting.js";
import { t } from "./words.js";

function history(grant) {
  const name = (step) => t(step === grant ? "granted" : "reversed");
  const why = ({ text }) => text && h("p.message.written", text);
  return h("div", timeline([grant, grant.reversal].filter(Boolean), grant.room, name, why));
}

function status(grant) {
  if (grant.reversal) return badge(t("reversed"));
  if (!may("operator")) return badge(t("granted"), "good");
  const reverse = () => offerReversal(grant);
  return h("div", previewButton(t("reverse"), reverse));
}

export function grants(room, query, signal) {
  const columns = [
    { head: shared("player"), cell: ({ player, name, id }) => [playerWithId(player, name), h("bdi.message.hint", id)] },
    { head: shared("history"), cell: history },
    { head: shared("status"), cell: status },
    { head: shared("points"), cell: (grant) => h(grant.reversal ? "s" : "strong", points(grant.points)), figure: true },
  ];
  return panelWith(
    t("grants"),
    may("operator") && button(t("give"), () => offerGrant({ room }), "primary"),
    filterForm(h("div.filters", textField("player", shared("player"), query), applyButton())),
    listing(pagesOf(path`/v1/rooms/${room}/grants`, { player: query.player }, signal), {
      label: t("grants"),
      columns,
      none: empty(t("no_grants"), t("no_grants_advice")),
    }),
  );
}
