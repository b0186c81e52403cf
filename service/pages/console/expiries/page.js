// An expiry's page: its progress, what it would drop or has dropped, and approving or cancelling it.
import { get, path, post } from "../../shell/api.js";
import { announce, fill, h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { button, confirm, sheetButtons } from "../acting.js";
import { timeline } from "../history.js";
import { figures, pageHead, panel, panelWith, particulars, turnTo } from "../layout.js";
import { matchLink, roomLink } from "../links.js";
import { listing, pagesOf } from "../listing.js";
import { t as shared } from "../words.js";
import { learnZones, roomTime } from "../zones.js";
import { beforeInWords, roomOf, roomsInWords, statusBadge } from "./summary.js";
import { t } from "./words.js";

const POLL_MS = 1000;

const isUnderWay = ({ done }) => done !== null;
const isEmpty = ({ matches, files }) => matches + files === 0;
const keptIn = ({ kept }) => Object.values(kept).reduce((sum, count) => sum + count, 0);

function remarks(outcome) {
  const remark = (name) => outcome[name] > 0 && h("p.notice.warn", t(name, { count: number(outcome[name]) }));
  return ["lingering", "inherited_files", "undeleted_files"].map(remark);
}

function stateOf(expiry) {
  const { status, done, dry_run, result } = expiry;
  if (isUnderWay(expiry))
    return [
      h("progress", { "aria-label": t("progress"), ...(dry_run && { max: dry_run.matches || 1, value: done }) }),
      h("p", t("so_far", { count: number(done) })),
    ];
  if (status === "cancelled" && !result) return h("p.notice", t("outcome_cancelled"));
  const outcome = result ?? dry_run;
  const said = status === "cancelled" ? "stopped" : isEmpty(outcome) ? "empty" : status;
  return [
    h("p.notice", { class: said === "finished" ? "good" : "warn" }, t(`outcome_${said}`)),
    figures(
      [t(result ? "dropped" : "to_drop"), number(outcome.matches)],
      [t("events"), number(outcome.events)],
      [t("files"), number(outcome.files)],
      [t("kept"), number(keptIn(outcome))],
    ),
    remarks(outcome),
  ];
}

function nextSteps({ id, status, dry_run }, done) {
  const ask = (step, facts, fields) => () =>
    confirm({
      title: t(`${step}_title`),
      about: t(`${step}_about`, facts),
      fields,
      verb: t(`${step}_verb`),
      look: "danger",
      act: () => post(path`/v1/expiries/${id}/${step}`),
      done,
    });
  return [
    status === "ready" &&
      !isEmpty(dry_run) &&
      button(t("approve"), ask("approve", { count: number(dry_run.matches) }, remarks(dry_run)), "primary"),
    ["running", "ready", "dropping"].includes(status) && button(t("cancel"), ask("cancel"), "danger"),
  ];
}

function matchPanels({ id, status, dry_run, result }, signal) {
  const [route, outcome] = [path`/v1/expiries/${id}/matches`, result ?? dry_run];
  const known = [
    { head: shared("match"), cell: ({ match }) => matchLink(match) },
    { head: shared("room"), cell: ({ room }) => roomLink(room) },
    { head: t("last_at"), cell: ({ last_at, room }) => roomTime(last_at, room) },
    { head: t("events"), cell: ({ events }) => number(events), figure: true },
  ];
  function listed(label, kept, column) {
    const query = { kept, lang: language() };
    const shape = { label, columns: [...known, column] };
    return panelWith(label, sheetButtons(route, query, `expiry-${id}`), listing(pagesOf(route, query, signal), shape));
  }
  const fate = status === "cancelled" && { head: shared("status"), cell: ({ dropped }) => t(dropped ? "gone" : "not_gone") };
  return [
    keptIn(outcome) > 0 && listed(t("kept"), "true", { head: t("why"), cell: ({ message }) => message }),
    outcome.matches > 0 && listed(t(status === "finished" ? "dropped" : "to_drop"), "false", fate),
  ];
}

export async function render({ params: { id }, signal }) {
  const read = () => get(path`/v1/expiries/${id}`, {}, { signal });
  const first = await read();
  await learnZones([roomOf(first)]);
  const [badge, steps] = [h("span"), h("div")];
  const [state, actions, matches] = [h("div.stack"), h("div.row.trouble"), h("div.stack.trouble")];
  let [stage, timer] = [null, null];

  // While the stage stays, only the progress is drawn anew, so the buttons keep their focus.
  function show(expiry) {
    fill(state, stateOf(expiry));
    clearTimeout(timer);
    timer = isUnderWay(expiry) ? setTimeout(follow, POLL_MS) : null;
    if (expiry.status === stage) return;
    if (stage) announce(t(expiry.status));
    stage = expiry.status;
    fill(badge, statusBadge(expiry));
    fill(
      actions,
      nextSteps(expiry, (after) => (show(after), turnTo(state))),
    );
    fill(
      steps,
      timeline(expiry.steps, roomOf(expiry), ({ step }) => t(`step_${step}`)),
    );
    fill(matches, (stage === "ready" || expiry.result) && matchPanels(expiry, signal));
  }

  async function follow() {
    const asked = timer;
    const expiry = await read().catch(() => null);
    // A step that was taken meanwhile has shown something newer.
    if (signal.aborted || asked !== timer) return;
    if (expiry) return show(expiry);
    fill(state, h("p.notice.warn", t("out_of_touch")));
    timer = setTimeout(follow, POLL_MS);
  }
  show(first);

  const asked = particulars([shared("room"), roomsInWords(first)], [t("before"), beforeInWords(first)]);
  return [
    pageHead(t("expiry", { id }), { beside: badge, about: first.delete_inherited && t("delete_inherited") }),
    panel(t("outcome"), asked, state, actions),
    matches,
    panel(shared("history"), steps),
  ];
}
