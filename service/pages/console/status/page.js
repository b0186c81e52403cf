// How far behind the workers are, and the matches that they can't go on with.
import { get, path, post } from "../../shell/api.js";
import { fill, h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { may } from "../../shell/rights.js";
import { actionForm, button, refresh } from "../acting.js";
import { badge, figures, pageHead, panel, turnTo } from "../layout.js";
import { matchLink, roomLink } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { t } from "./words.js";

function retryButton({ match }) {
  async function act() {
    await post(path`/v1/matches/${match}/retry`);
    turnTo(fill(element, badge(t("queued"), "good")));
  }
  const element = h("div", actionForm({ act, buttons: h("button", t("retry")) }));
  return element;
}

function heldUp(name, route, count, columns, signal) {
  const none = h("p.muted", t(`none_${name}`));
  const known = [
    { head: shared("match"), cell: ({ match }) => matchLink(match) },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
  ];
  const shape = { label: t(name), columns: [...known, ...columns], none };
  return panel(
    t(name),
    count === 0 ? none : [h("p.muted", t(`${name}_advice`)), listing(pagesOf(route, {}, signal), shape)],
  );
}

export async function render({ signal }) {
  const status = await get("/v1/status", {}, { signal });
  const seconds = number(Math.ceil(Math.max(status.oldest_work_seconds, status.oldest_unsealed_seconds)));
  const missing = { head: t("missing"), cell: ({ missing_seq }) => shared("move", { seq: missing_seq }) };
  const error = { head: t("error"), cell: (item) => h("code", { lang: "en" }, item.error) };
  const retry = may("operator") && { head: t("action"), cell: retryButton };
  return [
    pageHead(t("title"), { actions: button(t("refresh"), refresh) }),
    h(
      "div.panel",
      figures(
        [t("backlog"), number(status.backlog), status.backlog ? t("behind", { seconds }) : t("caught_up")],
        [t("waiting"), number(status.waiting)],
        [t("set_aside"), number(status.set_aside)],
      ),
    ),
    heldUp("waiting", "/v1/status/waiting", status.waiting, [missing], signal),
    heldUp("set_aside", "/v1/status/set-aside", status.set_aside, [error, retry], signal),
  ];
}
