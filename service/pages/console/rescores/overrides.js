// The fields that override a game's rule options, each made from the option's JSON Schema.
import { field, iconButton, select } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { t } from "./words.js";

/** A control, and how to read it. The API checks whatever a control can't. */
function controlFor(option, schema, names) {
  const types = [schema.type].flat();
  const listed = schema.enum?.filter((value) => value !== null) ?? (types.includes("boolean") && [true, false]);
  if (listed) {
    const control = select(listed.map((value, place) => [place, names.value(option, value)]));
    return { control, read: () => listed[control.value] };
  }
  if (types.includes("integer")) {
    const control = h("input", { type: "number", step: 1, min: schema.minimum, max: schema.maximum, required: true });
    return { control, read: () => Number(control.value) };
  }
  const control = h("input", { required: true, autocomplete: "off" });
  if (!types.includes("array")) return { control, read: () => control.value };
  const figures = () =>
    control.value
      .normalize("NFKC")
      .split(/[\s,、]+/)
      .filter(Boolean);
  return {
    control,
    hint: t("list_hint"),
    read: () => figures().map((text) => (/^-?\d+$/.test(text) ? Number(text) : text)),
  };
}

function overrideRow(option, schema, names, drop) {
  const { control, hint, read } = controlFor(option, schema, names);
  const reset = h("input", { type: "checkbox", onchange: () => (control.disabled = reset.checked) });
  const name = names.name(option);
  const element = h(
    "div.override",
    { role: "group", "aria-label": name },
    field([name, " ", h("code.hint", option)], control, hint),
    h("label.check", reset, t("default")),
    iconButton("close", t("drop_override", { name }), drop),
  );
  return { element, control, read: () => (reset.checked ? null : read()) };
}

/** `schemas` are one game's options. `read()` gives the overrides as the API takes them. */
export function overridesEditor(schemas, names) {
  const [rows, list] = [new Map(), h("div.stack.trouble")];
  const adder = select([["", t("choose")], ...Object.keys(schemas).map((option) => [option, names.name(option)])]);
  function drop(option) {
    rows.get(option).element.remove();
    rows.delete(option);
    adder.focus();
  }
  // A button, since arrow keys change a closed select's value one option at a time.
  function add() {
    const option = adder.value;
    if (!option) return adder.focus();
    if (!rows.has(option))
      rows.set(
        option,
        overrideRow(option, schemas[option], names, () => drop(option)),
      );
    fill(
      list,
      [...rows.values()].map((row) => row.element),
    );
    adder.value = "";
    rows.get(option).control.focus();
  }
  const adding = h(
    "div.filters.adding",
    field(t("override"), adder),
    h("button.apply", { type: "button", onclick: add }, t("add")),
  );
  return {
    elements: [list, adding],
    read: () => Object.fromEntries([...rows].map(([option, row]) => [option, row.read()])),
  };
}
