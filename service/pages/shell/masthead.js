// The bar above every page: the navigation, who is signed in, the language, light or dark, and signing out.
import { address } from "./address.js";
import { iconButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { language, pick, setLanguage } from "./language.js";
import { may, me } from "./rights.js";
import { key, signOut } from "./session.js";
import { signedInButton } from "./signed_in.js";
import { device } from "./storage.js";
import { t } from "./words.js";

function themeButton() {
  const root = document.documentElement;
  const other = root.dataset.theme === "dark" ? "light" : "dark";
  const button = iconButton(other === "dark" ? "moon" : "sun", t(`to_${other}`), () => {
    root.dataset.theme = other;
    device.set("theme", other);
    const next = themeButton();
    button.replaceWith(next);
    next.focus();
  });
  return button;
}

function languageButton() {
  const other = language() === "zh" ? "en" : "zh";
  function onclick() {
    setLanguage(other);
    dispatchEvent(new Event("paipu:redraw"));
    document.getElementById("language").focus();
  }
  return h("button.quiet", { id: "language", type: "button", lang: other, onclick }, t("other_language"));
}

function navigation(pages, current) {
  const link = (page) => {
    const isCurrent = page === current || page.path === current?.section;
    return h("a", { href: address(page.path.split("/")), "aria-current": isCurrent ? "page" : null }, pick(page.nav));
  };
  return h("nav", { "aria-label": t("navigation") }, pages.filter((page) => page.nav && may(page.role)).map(link));
}

export function drawMasthead(pages, current) {
  fill(
    document.getElementById("masthead"),
    h("button.skip", { type: "button", onclick: () => document.getElementById("page").focus() }, t("skip")),
    h("a.brand", { href: "#/" }, h("img", { src: "pages/icon.svg", alt: "" }), t("brand")),
    key() && navigation(pages, current),
    h(
      "div.masthead-tools",
      me() && signedInButton(me()),
      languageButton(),
      themeButton(),
      key() && iconButton("leave", t("sign_out"), signOut),
    ),
  );
}
