// The fields that override a game's rule options, each made from the option's declaration.
import { field, iconButton, select } from "../../shell/controls.js";
import { h } from "../../shell/dom.js";
import { cited } from "../links.js";
import { valueInWords } from "./options.js";
import { t } from "./words.js";

/** A control that shows `given`, and how to read it. The API checks whatever a control can't. */
function controlFor(option, given) {
  if (option.kind === "number") {
    const limits = { min: option.least, max: option.most };
    const control = h("input", { type: "number", step: 1, required: true, ...limits, value: given });
    return { control, read: () => Number(control.value) };
  }
  if (option.kind === "numbers") {
    const control = h("input", { required: true, autocomplete: "off", value: [given ?? []].flat().join(", ") });
    const figures = () => control.value.normalize("NFKC").match(/[^\s,、]+/g) ?? [];
    return { control, read: () => figures().map((text) => (/^-?\d+$/.test(text) ? Number(text) : text)) };
  }
  const listed = option.values?.map(({ value }) => value) ?? [true, false];
  const choices = listed.map((value, place) => [place, valueInWords(option, value)]);
  const control = select(choices, { required: true, value: listed.indexOf(given ?? listed[0]) });
  return { control, read: () => listed[control.value] };
}

function overrideRow(option, given, drop) {
  const { control, read } = controlFor(option, given);
  const reset = h("input", { type: "checkbox", checked: given === null });
  reset.onchange = () => (control.disabled = reset.checked);
  reset.onchange();
  const usual = option.derived ?? (option.default === null ? t("unset") : valueInWords(option, option.default));
  const hint = [cited([option.rule]), t("option_hint", { usual })];
  const element = h(
    "div.override",
    { role: "group", "aria-label": option.label },
    field([option.label, " ", h("code.hint", option.name)], control, hint),
    h("label.check", reset, t("default")),
    iconButton("close", t("drop_override", { name: option.label }), drop),
  );
  return { element, control, read: () => (reset.checked ? null : read()) };
}

/** `options` are one game's, and `given` the overrides to begin with. `read()` gives them as the API takes them. */
export function overridesEditor(options, given) {
  const [rows, list] = [new Map(), h("div.stack.trouble")];
  const adder = select([["", t("choose")], ...options.map(({ name, label }) => [name, label])]);
  // The form is not sent while a rule is chosen and not added.
  adder.onchange = () => adder.setCustomValidity(adder.value && t("not_added"));
  function drop(name) {
    rows.get(name).element.remove();
    rows.delete(name);
    adder.focus();
  }
  function show(option, value) {
    const row = overrideRow(option, value, () => drop(option.name));
    rows.set(option.name, row);
    list.append(row.element);
  }
  // A button, since arrow keys change a closed select's value one option at a time.
  function add() {
    const option = options.find(({ name }) => name === adder.value);
    if (!option) return adder.focus();
    if (!rows.has(option.name)) show(option);
    adder.value = "";
    adder.onchange();
    rows.get(option.name).control.focus();
  }
  for (const option of options) if (Object.hasOwn(given, option.name)) show(option, given[option.name]);
  const adding = h(
    "div.filters.adding",
    field(t("override"), adder),
    h("button.apply", { type: "button", onclick: add }, t("add")),
  );
  return {
    elements: [list, adding],
    read: () => Object.fromEntries([...rows].map(([name, row]) => [name, row.read()])),
  };
}
