// Approving, cancelling and reversing a re-scoring, each after a confirmation that states what will move.
import { go } from "../../shell/address.js";
import { path, post } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { may, me } from "../../shell/rights.js";
import { actionForm, button, confirm, refusal } from "../acting.js";
import { moveLink } from "../links.js";
import { roomOf } from "./summary.js";
import { t } from "./words.js";

/** A new dry run of the same job. Several rooms are its starter's key's, and can't be asked for by another. */
function again(job, look) {
  const { rooms, ...selection } = job.selection;
  if (rooms?.length > 1 && String(rooms) !== String(me().rooms))
    return h("a.button", { href: "#/rescores/new" }, t("new"));
  async function act() {
    const { id } = await post("/v1/rescores", { ...selection, room: roomOf(job) ?? undefined, options: job.options });
    go(["rescores", id]);
  }
  return actionForm({ act, buttons: h("button", { class: look }, t("again")) });
}

function stepButton(step, job, look, done) {
  const { changed = 0, gained = 0, lost = 0 } = job.result ?? {};
  const facts = { count: changed, changed: number(changed), gained: number(gained), lost: number(Math.abs(lost)) };
  function ask() {
    function refused(error) {
      const { match, seq } = error.document ?? {};
      if (error.status !== 409 || step !== "approve" || !seq) return refusal(error);
      // Approving again could only fail again, so the way on takes the form's place.
      const stale = h("p.notice.warn", { role: "alert" }, t("stale"), " ", moveLink(match, seq));
      opened.querySelector("form").replaceWith(stale, again(job, "primary"));
      opened.querySelector(".primary, .button").focus();
    }
    const opened = confirm({
      title: t(`${step}_title`),
      fields: h("p", t(`${step}_about`, facts)),
      verb: t(`${step}_verb`),
      look,
      act: () => post(path`/v1/rescores/${job.id}/${step}`),
      done,
      refused,
    });
  }
  return button(t(step), ask, look);
}

/** The steps that this key may take now. `done` is told the job as it then stands. */
export function nextSteps(job, done) {
  const { status, result } = job;
  const approvable = status === "ready" && result.changed > 0;
  return [
    h(
      "div.row",
      status === "ready" && may("operator") && stepButton("approve", job, approvable && "primary", done),
      ["running", "ready"].includes(status) && stepButton("cancel", job, "danger", done),
      status === "approved" && may("operator") && stepButton("reverse", job, "danger", done),
      ["cancelled", "reversed"].includes(status) && again(job),
    ),
    approvable && !may("operator") && h("p.hint", t("needs_operator")),
  ];
}
