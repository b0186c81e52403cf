// A re-scoring's page: its progress while it runs, then its result and the steps that it may take.
import { get, path } from "../../shell/api.js";
import { announce, fill, h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { timeline } from "../history.js";
import { figures, pageHead, panel, particulars, turnTo } from "../layout.js";
import { t as shared } from "../words.js";
import { learnZones } from "../zones.js";
import { details } from "./details.js";
import { nextSteps } from "./steps.js";
import { overridesInWords, roomOf, selectionInWords, statusBadge } from "./summary.js";
import { t } from "./words.js";

const POLL_MS = 1000;

function timeLeft(seconds) {
  if (seconds === null) return t("estimating");
  return seconds < 90
    ? t("seconds_left", { count: Math.ceil(seconds) })
    : t("minutes_left", { count: Math.round(seconds / 60) });
}

function progress({ done, total, seconds_left }) {
  return [
    h("progress", { "aria-label": t("progress"), max: total || 1, value: done }),
    h("p", t("done_of", { done: number(done), total: number(total) }), " · ", timeLeft(seconds_left)),
  ];
}

function outcome({ status, total, result }) {
  const unchanged = status === "ready" && result.changed === 0;
  const tone = { ready: !unchanged && "warn", approved: "good" }[status];
  return [
    h("p.notice", { class: tone }, t(unchanged ? "outcome_unchanged" : `outcome_${status}`)),
    result &&
      figures(
        [t("total"), number(total)],
        [t("changed"), number(result.changed)],
        [t("left_alone"), number(result.left_alone)],
        [t("gained"), points(result.gained)],
        [t("lost"), points(-Math.abs(result.lost))],
      ),
  ];
}

export async function render({ params: { id }, signal }) {
  const read = () => get(path`/v1/rescores/${id}`, {}, { signal });
  const [first, overrides] = await Promise.all([read(), overridesInWords()]);
  await learnZones([roomOf(first)]);
  const [badge, state, actions, steps, results] = [
    h("span"),
    h("div.stack"),
    h("div.stack.trouble"),
    h("div"),
    h("div.trouble"),
  ];
  let status = null;

  // While the status stays, only the progress is drawn anew, so the buttons keep their focus.
  function show(job) {
    fill(state, job.status === "running" ? progress(job) : outcome(job));
    if (job.status === status) return;
    if (status) announce(t(job.status));
    status = job.status;
    fill(badge, statusBadge(job));
    fill(
      actions,
      nextSteps(job, (after) => (show(after), turnTo(state))),
    );
    fill(
      steps,
      timeline(job.steps, roomOf(job), ({ step }) => t(`step_${step}`)),
    );
    if (job.result && !results.hasChildNodes()) fill(results, details(job, signal));
  }

  async function follow() {
    while (status === "running" && !signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const job = await read().catch(() => null);
      if (status !== "running") return;
      if (job) show(job);
      else fill(state, h("p.notice.warn", t("out_of_touch")));
    }
  }
  show(first);
  follow();

  const asked = particulars([t("selection"), selectionInWords(first)], [t("overrides"), overrides(first)]);
  return [
    pageHead(shared("job", { id }), { beside: badge }),
    panel(t("outcome"), asked, state, actions),
    results,
    panel(shared("history"), steps),
  ];
}
