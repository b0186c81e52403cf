// The page that asks for a key. It stands in for any page that needs one, so the address is kept.
import { get } from "./api.js";
import { field, form } from "./controls.js";
import { fill, h } from "./dom.js";
import { looksLikeKey, signIn, whyEnded } from "./session.js";
import { failure } from "./states.js";
import { t } from "./words.js";

export function render() {
  const outcome = h("div");
  const refuse = () => fill(outcome, h("p.notice.bad", { role: "alert" }, t("key_refused")));

  async function submit({ key: typed, remember }) {
    const key = typed.trim();
    if (!looksLikeKey(key)) return refuse();
    try {
      await get("/v1/me", {}, { key });
      signIn(key, Boolean(remember));
    } catch (error) {
      if (error.status === 401) refuse();
      else fill(outcome, failure(error));
    }
  }

  const input = h("input", { name: "key", type: "password", required: true, autocomplete: "off" });
  return h(
    "section.panel.sign-in",
    h("h1", t("sign_in")),
    whyEnded() && h("p.notice", { class: whyEnded() === "refused" && "warn" }, t(`ended_${whyEnded()}`)),
    form(
      submit,
      field(t("key"), input, t("key_hint")),
      h("label.check", h("input", { type: "checkbox", name: "remember" }), t("remember")),
      outcome,
      h("button.primary", t("sign_in")),
    ),
  );
}
