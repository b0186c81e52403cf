// Draws the page that the address names. A page is a module with `render({ params, query, signal })`,
// which gives its content, with one h1. `signal` is aborted when the reader leaves.
import { address, here } from "./address.js";
import { Problem } from "./api.js";
import { h } from "./dom.js";
import { locale } from "./language.js";
import { drawMasthead } from "./masthead.js";
import { learnRights, may, me } from "./rights.js";
import { key, takeKeyFromAddress } from "./session.js";
import * as signInPage from "./sign_in.js";
import { empty, failure, load } from "./states.js";
import { t } from "./words.js";

function paramsFor(page, segments) {
  const pattern = page.path.split("/");
  const fits = (part, place) => part.startsWith(":") || part === segments[place];
  if (pattern.length !== segments?.length || !pattern.every(fits)) return null;
  return Object.fromEntries(
    pattern.flatMap((part, place) => (part.startsWith(":") ? [[part.slice(1), segments[place]]] : [])),
  );
}

function noSuchPage() {
  return empty(t("no_page"), t("no_page_advice"), h("a.button", { href: "#/" }, t("home")));
}

let visit = new AbortController();

async function draw(pages, { moved }) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  takeKeyFromAddress();
  const home = pages.find((page) => page.nav);
  if (home && here().segments?.length === 0) history.replaceState(null, "", address(home.path.split("/")));
  const { segments, query } = here();
  const page = pages.find((candidate) => paramsFor(candidate, segments));

  document.documentElement.lang = locale();
  for (const open of document.querySelectorAll("dialog")) open.close();
  drawMasthead(pages, page);
  const main = document.getElementById("page");
  await load(main, async () => {
    if (!key() && !page?.open) return signInPage.render();
    if (!page?.open && !me()) {
      await learnRights(signal);
      drawMasthead(pages, page);
    }
    if (!page) return noSuchPage();
    if (!page.open && !may(page.role)) return failure(new Problem(403));
    return (await page.load()).render({ params: paramsFor(page, segments), query, signal });
  });
  if (signal.aborted) return;
  if (!main.querySelector("h1")) main.prepend(h("h1.unseen", main.querySelector(".state-title")?.textContent));
  document.title = `${main.querySelector("h1").textContent} · ${t("brand")}`;
  if (moved) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
}

/** Draws the present page again, as after a change that it should show. */
export function redraw() {
  dispatchEvent(new Event("paipu:redraw"));
}

export function startRouter(pages) {
  addEventListener("hashchange", () => draw(pages, { moved: true }));
  addEventListener("paipu:redraw", () => draw(pages, { moved: false }));
  draw(pages, { moved: false });
}
