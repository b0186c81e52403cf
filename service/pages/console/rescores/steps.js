// Approving, cancelling and reversing a re-scoring, each after a confirmation that states what will move.
import { go } from "../../shell/address.js";
import { get, path, post } from "../../shell/api.js";
import { h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { may, me } from "../../shell/rights.js";
import { actionForm, button, confirm, previewButton, refusal } from "../acting.js";
import { moveLink, reasonLink } from "../links.js";
import { t as shared } from "../words.js";
import { isBeingPosted, roomOf } from "./summary.js";
import { t } from "./words.js";

// A larger one is left to the workers, and the page follows its progress.
const MOST_POSTED_AT_ONCE = 200;

/** A new dry run of the same. Several rooms are its starter's key's, and can't be asked for by another. */
function again(rescoring, look) {
  const { rooms, ...selection } = rescoring.selection;
  if (rooms?.length > 1 && String(rooms) !== String(me().rooms))
    return h("a.button", { href: "#/rescores/new" }, t("new"));
  async function act() {
    const asked = { ...selection, room: roomOf(rescoring) ?? undefined, options: rescoring.options };
    go(["rescores", (await post("/v1/rescores", asked)).id]);
  }
  return actionForm({ act, buttons: h("button", { class: look }, t("again")) });
}

/** Why an approval or a reversal posted nothing. */
function notPosted({ detail, match, seq, reason }) {
  const why = seq ? [t("stale"), " ", moveLink(match, seq)] : detail;
  return h("p.notice.warn", { role: "alert" }, why, reason && [" ", shared("in_the_way"), " ", reasonLink(reason)]);
}

function ask(step, rescoring, said, done) {
  function refused(error) {
    if (error.status !== 409 || step !== "approve" || !error.document.seq) return refusal(error);
    // Approving again could only fail again, so the way on takes the form's place.
    opened.querySelector("form").replaceWith(notPosted(error.document), again(rescoring, "primary"));
    opened.querySelector(".primary, .button").focus();
  }
  const query = step === "cancel" ? {} : { wait: rescoring.total <= MOST_POSTED_AT_ONCE };
  const opened = confirm({
    title: t(`${step}_title`),
    fields: said.filter(Boolean).map((text) => h("p", text)),
    verb: t(`${step}_verb`),
    look: step === "approve" ? "primary" : "danger",
    act: () => post(path`/v1/rescores/${rescoring.id}/${step}`, undefined, { query }),
    done,
    refused,
  });
}

const inWords = ({ rise, fall }) => ({ rise: number(rise), fall: number(fall) });

function approveButton(rescoring, done) {
  const { result, effects, options } = rescoring;
  const said = [
    t("approve_about", { count: result.changed, changed: number(result.changed), ...inWords(effects) }),
    Object.keys(options).length > 0 && t("approve_onward"),
    effects.waiting > 0 && t("waiting", { count: effects.waiting }),
  ];
  return button(t("approve"), () => ask("approve", rescoring, said, done), result.changed > 0 && "primary");
}

function reverseButton(rescoring, done) {
  async function preview() {
    const moves = await get(path`/v1/rescores/${rescoring.id}/reversal`);
    ask("reverse", rescoring, [t("reverse_about", inWords(moves))], done);
  }
  return previewButton(t("reverse"), preview, "danger");
}

/** Whether approval would record anything: points now, or options for the deals still to come. */
function isWorthApproving({ total, result, options }) {
  return total > 0 && (result.changed > 0 || Object.keys(options).length > 0);
}

/** The steps that this key may take now. `done` is told the re-scoring as it then stands. */
export function nextSteps(rescoring, done) {
  const { status, posting } = rescoring;
  if (isBeingPosted(rescoring)) return null;
  const stale = status === "ready" && Boolean(posting?.refusal.seq);
  const approvable = status === "ready" && !stale && isWorthApproving(rescoring);
  const cancel = () => ask("cancel", rescoring, [t("cancel_about")], done);
  return [
    posting && notPosted(posting.refusal),
    h(
      "div.row",
      approvable && may("operator") && approveButton(rescoring, done),
      (stale || ["cancelled", "reversed"].includes(status)) && again(rescoring, stale && "primary"),
      ["running", "ready"].includes(status) && button(t("cancel"), cancel, "danger"),
      status === "approved" && may("operator") && reverseButton(rescoring, done),
    ),
    approvable && !may("operator") && h("p.hint", t("needs_operator")),
  ];
}
