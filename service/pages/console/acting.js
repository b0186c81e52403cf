// Doing something through the API: once at a time, confirmed where it matters, with a way on if it is refused.
import { download } from "../shell/api.js";
import { dialog, form } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { icon } from "../shell/icons.js";
import { redraw } from "../shell/router.js";
import { failure } from "../shell/states.js";
import { reasonLink } from "./links.js";
import { t } from "./words.js";

export function button(label, onclick, look) {
  return h("button", { type: "button", class: look, onclick }, label);
}

/** A button that first asks the service what would move. A refusal is shown in a dialog. */
export function previewButton(label, preview, look) {
  const element = button(label, () => whileBusy(element, label, preview), look);
  return element;
}

async function whileBusy(element, title, act) {
  if (element.ariaBusy) return;
  element.ariaBusy = true;
  await act().catch((error) => dialog(title, refusal(error)));
  element.ariaBusy = null;
}

/** Draws the page again. The button that had the focus goes with it, so the page itself takes that. */
export function refresh() {
  redraw();
  document.getElementById("page").focus({ preventScroll: true });
}

/** The error, and after a conflict what to do: somebody else was quicker, or another correction is in the way. */
export function refusal(error) {
  const shown = failure(error);
  const { state, reason } = error.document ?? {};
  if (state) shown.append(button(t("refresh"), refresh, "primary"));
  if (reason) shown.append(h("p", t("in_the_way"), " ", reasonLink(reason)));
  return shown;
}

/** A form that runs `act(values)`, and shows above its `buttons` why that failed. */
export function actionForm({ act, fields, buttons, refused = refusal }) {
  const trouble = h("div.trouble");
  async function submit(values) {
    element.ariaBusy = true;
    fill(trouble);
    try {
      await act(values);
    } catch (error) {
      if (error.name !== "AbortError") fill(trouble, refused(error));
    }
    element.ariaBusy = null;
  }
  const element = form(submit, fields, trouble, h("div.row", buttons));
  return element;
}

/** Asks first. The dialog closes once `act(values)` has succeeded, and `done` gets what it gave. */
export function confirm({ title, about, fields, verb, look = "primary", act, done, refused }) {
  async function actAndClose(values) {
    const outcome = await act(values);
    opened.close();
    done(outcome);
  }
  const buttons = [h("button", { class: look }, verb), button(t("go_back"), () => opened.close())];
  const opened = dialog(title, about && h("p", about), actionForm({ act: actAndClose, fields, buttons, refused }));
  opened.querySelector("input:not([type=radio]), textarea")?.focus();
  return opened;
}

/** `name` may hold ids, of which only letters and digits suit a file's name. */
export function fileName(name, extension) {
  return `${name.replace(/[^\p{L}\p{N}_-]/gu, "_")}.${extension}`;
}

export function downloadButton(text, label, route, query, name) {
  const onclick = () => whileBusy(element, label, () => download(route, query, name));
  const element = h("button", { type: "button", "aria-label": label, onclick }, icon("download"), text);
  return element;
}

export function sheetButtons(route, query, name) {
  const one = ([format, text]) =>
    downloadButton(text, t("download", { format: text }), route, { ...query, format }, fileName(name, format));
  return Object.entries({ csv: "CSV", xlsx: "Excel" }).map(one);
}
