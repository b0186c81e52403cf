// The dialog that makes a share link.
import { address } from "../shell/address.js";
import { post } from "../shell/api.js";
import { dialog, field, form, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { load } from "../shell/states.js";
import { t } from "./words.js";

const LIFETIME_HOURS = [1, 24, 7 * 24, 30 * 24];

function linkField(link) {
  const input = h("input", { readonly: true, value: link, onfocus: () => input.select() });
  // The clipboard is there only on HTTPS and on this machine.
  async function onclick() {
    try {
      await navigator.clipboard.writeText(link);
      fill(button, t("copied"));
    } catch {
      input.focus();
      fill(button, t("copy_by_hand"));
    }
  }
  const button = h("button", { type: "button", "aria-live": "polite", onclick }, t("copy"));
  return h("div.stack", field(t("link"), input), button);
}

/** `place` is the query that opens the link at the present move and seat. */
export function offerShare(replay, place) {
  const outcome = h("div");
  const lifetime = (hours) => [hours, hours < 24 ? t("hours", { count: hours }) : t("days", { count: hours / 24 })];
  const make = ({ hours, hide }) =>
    load(outcome, async () => {
      const { token } = await post(`${replay.source.route}/shares`, {
        expires_in: hours * 3600,
        hide_names: Boolean(hide),
      });
      return linkField(new URL(address(["shared", token], place), location.href).href);
    });
  const choices = form(
    make,
    field(t("lifetime"), select(LIFETIME_HOURS.map(lifetime), { name: "hours", value: 7 * 24 })),
    h("label.check", h("input", { type: "checkbox", name: "hide" }), t("hide_names")),
    h("button.primary", t("make_link")),
  );
  // A link on show must be the one that the choices above it describe.
  choices.addEventListener("change", () => fill(outcome));
  dialog(t("share_title"), h("p.muted", t("share_about")), choices, outcome);
}
