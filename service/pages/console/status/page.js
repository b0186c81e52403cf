// How far behind the workers are, the alerts, and the matches that they can't go on with.
import { address } from "../../shell/address.js";
import { get, path, post } from "../../shell/api.js";
import { fill, h } from "../../shell/dom.js";
import { dateTime, number } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { may } from "../../shell/rights.js";
import { nameOf } from "../../shell/words.js";
import { actionForm, button, refresh } from "../acting.js";
import { badge, figures, pageHead, panel, turnTo } from "../layout.js";
import { matchLink, roomLink } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { archivePanel } from "./archive.js";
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

function gaps({ missing, more_missing }) {
  const listed = missing.map(({ first, last }) => (first === last ? `${first}` : `${first}–${last}`)).join(", ");
  return t(more_missing ? "gaps_and_more" : "gaps", { listed });
}

function alerts(status, signal) {
  const state = ({ cleared_at }) => (cleared_at ? [badge(t("cleared"), "good"), " ", dateTime(cleared_at)] : badge(t("standing"), "bad"));
  // The service's sentence names a kind of finding by its code, as a log or a webhook needs it.
  const worded = ({ text, code }) => (code ? text.replace(code, () => `“${nameOf(code)}”`) : text);
  const lead = ({ kind, room, server, code }) =>
    kind === "finding_rate" && h("a", { href: address(["findings"], { room, server, code }) }, t("see_findings"));
  const columns = [
    { head: t("what"), cell: (alert) => [worded(alert), " ", lead(alert)] },
    { head: t("raised"), cell: ({ raised_at }) => dateTime(raised_at) },
    { head: t("state"), cell: state },
  ];
  const list = (standing, label, none) =>
    listing(pagesOf("/v1/alerts", { standing, lang: language() }, signal), { label, columns, none: h("p.muted", none) });
  return [
    panel(t("alerts"), status.alerts.length ? list("true", t("alerts"), t("no_alerts")) : h("p.muted", t("no_alerts"))),
    panel(t("past_alerts"), list("false", t("past_alerts"), t("no_past_alerts"))),
  ];
}

function webhook({ failures, error, delivered_at }) {
  return panel(
    t("webhook"),
    failures > 0 && h("p", badge(t("failing"), "bad"), " ", t("failures", { failures: number(failures), error })),
    h("p.muted", delivered_at ? [t("delivered"), " ", dateTime(delivered_at)] : t("never_delivered")),
  );
}

export async function render({ signal }) {
  const status = await get("/v1/status", { lang: language() }, { signal });
  const [standing, past] = alerts(status, signal);
  const seconds = number(Math.ceil(Math.max(status.oldest_work_seconds, status.oldest_unsealed_seconds)));
  const missing = { head: t("missing"), cell: gaps };
  const error = { head: t("error"), cell: (item) => h("code", { lang: "en" }, item.error) };
  const retry = may("operator") && { head: t("action"), cell: retryButton };
  return [
    pageHead(t("title"), { actions: button(t("refresh"), refresh) }),
    status.trouble && h("p.panel", { role: "alert" }, badge(t("trouble"), "bad"), " ", status.trouble.message),
    h(
      "div.panel",
      figures(
        [t("backlog"), number(status.backlog), status.backlog ? t("behind", { seconds }) : t("caught_up")],
        [t("waiting"), number(status.waiting)],
        [t("set_aside"), number(status.set_aside)],
      ),
    ),
    standing,
    heldUp("waiting", "/v1/status/waiting", status.waiting, [missing], signal),
    heldUp("set_aside", "/v1/status/set-aside", status.set_aside, [error, retry], signal),
    status.archive && archivePanel(status.archive, status.waiting_for_archive),
    status.webhook && webhook(status.webhook),
    past,
  ];
}
