// Importing record files, dropped or chosen.
import { request } from "../../shell/api.js";
import { field, iconButton } from "../../shell/controls.js";
import { fill, h } from "../../shell/dom.js";
import { number } from "../../shell/format.js";
import { icon } from "../../shell/icons.js";
import { actionForm } from "../acting.js";
import { textField, trimmed } from "../filters.js";
import { pageHead, turnTo } from "../layout.js";
import { t as shared } from "../words.js";
import { zoneInput } from "../zones.js";
import { takeDropped } from "./dropping.js";
import { problems, receipt } from "./outcome.js";
import { t } from "./words.js";

const READING_FIELDS = ["zone", "room", "players", "option"];

const isSame = (one, other) => ["name", "size", "lastModified"].every((fact) => one[fact] === other[fact]);

/** A browser reports a file that it can't read as a broken connection, so each is tried first. */
async function isReadable(file) {
  const start = file.slice(0, 1).arrayBuffer();
  return start.then(Boolean, () => false);
}

/**
 * The chosen files. Files of one name are all kept, as they may be from different folders, but one that has
 * changed since it was chosen can't be read any more, and gives way to its namesake.
 */
function filePicker(signal) {
  const [files, list] = [new Set(), h("ul.files")];
  async function add(...added) {
    for (const held of [...files]) {
      const namesakes = added.filter(({ name }) => name === held.name);
      const replaced = namesakes.length > 0 && (namesakes.some((file) => isSame(file, held)) || !(await isReadable(held)));
      if (replaced) files.delete(held);
    }
    for (const file of added) files.add(file);
    fill(list, [...files].map(row));
  }
  function row(file) {
    const { name, size } = file;
    const remove = () => {
      files.delete(file);
      add();
      input.focus();
    };
    return h(
      "li",
      h("bdi", name),
      h("span.hint", `${number(Math.ceil(size / 1024))} KB`),
      iconButton("close", t("remove", { name }), remove),
    );
  }
  function onchange() {
    add(...input.files);
    input.value = "";
  }
  const input = h("input.unseen", { type: "file", multiple: true, onchange });
  addEventListener("paipu:dropped", () => add(...takeDropped()), { signal });
  add(...takeDropped());
  const zone = h("label.drop-zone", input, icon("upload"), h("strong", t("drop")), h("span.hint", t("formats")));
  return { files, elements: [zone, list], clear: () => (files.clear(), add()) };
}

function readingFields() {
  const { input, list } = zoneInput({ name: "zone" });
  return h(
    "details",
    h("summary", t("reading")),
    h(
      "div.fields",
      field(t("zone"), input, t("zone_hint")),
      textField("room", shared("room"), {}, t("room_hint")),
      field(shared("players"), h("input", { name: "players", autocomplete: "off" }), t("players_hint")),
      field(t("option"), h("input", { name: "option", autocomplete: "off" }), t("option_hint")),
    ),
    list,
  );
}

async function complaintAbout(files) {
  if (files.size === 0) return t("choose_first");
  for (const file of files) if (!(await isReadable(file))) return t("unreadable", file);
}

/** Opens the fields for reading, and marks the one that a refusal is about. Gives that field, if there is one. */
function pointAtField(reading, error) {
  const about = ({ needs, source, field }) => needs ?? (!source && field);
  const name = error.document?.errors?.map(about).find((each) => READING_FIELDS.includes(each));
  const input = name && reading.querySelector(`[name=${name}]`);
  if (input) [reading.open, input.ariaInvalid] = [true, true];
  return input;
}

export function render({ signal }) {
  const [picker, reading, outcome] = [filePicker(signal), readingFields(), h("div")];
  async function act(values) {
    fill(outcome);
    for (const input of reading.querySelectorAll("input")) input.ariaInvalid = null;
    const complaint = await complaintAbout(picker.files);
    if (complaint) return turnTo(fill(outcome, h("p.notice.bad", complaint)));
    const body = new FormData();
    for (const file of picker.files) body.append("file", file);
    const players = values.players.replace(/[，、]/g, ",");
    // `paipu infer` prints its options as flags, ready to be pasted.
    const query = trimmed({ ...values, players, option: values.option.replaceAll("--option", " ") });
    try {
      const imported = await (await request("POST", "/v1/imports", { query, body })).json();
      picker.clear();
      turnTo(fill(outcome, receipt(imported)));
    } catch (error) {
      turnTo(fill(outcome, problems(error)));
      pointAtField(reading, error)?.focus();
    }
  }
  return [
    pageHead(t("title"), { about: t("about") }),
    h("div.panel", actionForm({ act, fields: [picker.elements, reading], buttons: h("button.primary", t("import")) })),
    outcome,
  ];
}
