// The controls that every page builds on: labelled fields, icon buttons and dialogs.
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

let ids = 0;

export function newId() {
  return `id-${++ids}`;
}

export function field(label, control, hint) {
  control.id ||= newId();
  const hintId = hint && newId();
  if (hint) control.setAttribute("aria-describedby", hintId);
  return h("div.field", h("label", { for: control.id }, label), control, hint && h("p.hint", { id: hintId }, hint));
}

/** `choices` are `[value, label]` pairs. */
export function select(choices, attributes = {}) {
  return h(
    "select",
    attributes,
    choices.map(([value, label]) => h("option", { value }, label)),
  );
}

export function iconButton(name, label, onclick) {
  return h("button.icon-button", { type: "button", "aria-label": label, title: label, onclick }, icon(name));
}

/** A form that sends nothing itself. `onSubmit` gets its values by name, and is not run twice at once. */
export function form(onSubmit, ...children) {
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await onSubmit(Object.fromEntries(new FormData(event.target, event.submitter)));
    } finally {
      busy = false;
    }
  }
  return h("form", { onsubmit }, children);
}

/** Opens a modal dialog, which is gone once closed. */
export function dialog(title, ...children) {
  const id = newId();
  const element = h(
    "dialog",
    { "aria-labelledby": id, onclose: () => element.remove() },
    h(
      "div.dialog-head",
      h("h2", { id }, title),
      iconButton("close", t("close"), () => element.close()),
    ),
    children,
  );
  document.body.append(element);
  element.showModal();
  return element;
}
