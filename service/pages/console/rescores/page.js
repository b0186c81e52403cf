// A re-scoring's page: its progress while it runs, then its result and the steps that it may take.
import { get, path } from "../../shell/api.js";
import { announce, fill, h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { language } from "../../shell/language.js";
import { timeline } from "../history.js";
import { figures, pageHead, panel, particulars, turnTo } from "../layout.js";
import { t as shared } from "../words.js";
import { learnZones } from "../zones.js";
import { details } from "./details.js";
import { prizesPanel } from "./prizes.js";
import { nextSteps } from "./steps.js";
import { isBeingPosted, overridesInWords, roomOf, selectionInWords, statusBadge } from "./summary.js";
import { t } from "./words.js";

const POLL_MS = 1000;

function timeLeft(seconds) {
  if (seconds === null) return t("estimating");
  return seconds < 90
    ? t("seconds_left", { count: Math.ceil(seconds) })
    : t("minutes_left", { count: Math.round(seconds / 60) });
}

function progress({ done, total }, said) {
  return [
    h("progress", { "aria-label": t("progress"), max: total || 1, value: done }),
    h("p", t("done_of", { done: number(done), total: number(total) }), " · ", said),
  ];
}

function outcome({ status, total, result, effects }) {
  const nothing = status === "ready" && ((total === 0 && "empty") || (result.changed === 0 && "unchanged"));
  const tone = { ready: nothing !== "unchanged" && "warn", approved: "good" }[status];
  return [
    h("p.notice", { class: tone }, t(`outcome_${nothing || status}`)),
    status === "ready" && effects.waiting > 0 && h("p.notice.warn", t("waiting", { count: effects.waiting })),
    result &&
      figures(
        [t("total"), number(total)],
        [t("changed"), number(result.changed)],
        [t("left_alone"), number(result.left_alone)],
        [t("gained"), points(effects.rise)],
        [t("lost"), points(-effects.fall)],
      ),
  ];
}

function stateOf(rescoring) {
  const waits = rescoring.waits_for && t("waits_for_archive");
  if (rescoring.status === "running") return progress(rescoring, waits || timeLeft(rescoring.seconds_left));
  return isBeingPosted(rescoring) ? progress(rescoring.posting, waits || t("posting_about")) : outcome(rescoring);
}

export async function render({ params: { id }, signal }) {
  const read = () => get(path`/v1/rescores/${id}`, { lang: language() }, { signal });
  const [first, overrides] = await Promise.all([read(), overridesInWords()]);
  await learnZones([roomOf(first)]);
  const [badge, steps] = [h("span"), h("div")];
  const [state, actions, results] = [h("div.stack"), h("div.stack.trouble"), h("div.stack.trouble")];
  let stage = null;
  let timer = null;

  // While the stage stays, only the progress is drawn anew, so the buttons keep their focus.
  function show(rescoring) {
    fill(state, stateOf(rescoring));
    clearTimeout(timer);
    if (rescoring.status === "running" || isBeingPosted(rescoring)) timer = setTimeout(follow, POLL_MS);
    const now = isBeingPosted(rescoring) ? "posting" : rescoring.status;
    if (now === stage) return;
    if (stage) announce(t(now));
    stage = now;
    fill(badge, statusBadge(rescoring));
    fill(
      actions,
      nextSteps(rescoring, (after) => (show(after), turnTo(state))),
    );
    fill(
      steps,
      timeline(rescoring.steps, roomOf(rescoring), ({ step }) => t(`step_${step}`)),
    );
    if (rescoring.result && !results.hasChildNodes())
      fill(results, prizesPanel(rescoring.effects), details(rescoring, signal));
  }

  async function follow() {
    const asked = timer;
    const rescoring = await read().catch(() => null);
    // A step that was taken meanwhile has shown something newer.
    if (signal.aborted || asked !== timer || !["running", "posting"].includes(stage)) return;
    if (rescoring) return show(rescoring);
    fill(state, h("p.notice.warn", t("out_of_touch")));
    timer = setTimeout(follow, POLL_MS);
  }
  show(first);

  const asked = particulars([t("selection"), selectionInWords(first)], [t("overrides"), overrides(first)]);
  return [
    pageHead(shared("job", { id }), { beside: badge }),
    panel(t("outcome"), asked, state, actions),
    results,
    panel(shared("history"), steps),
  ];
}
