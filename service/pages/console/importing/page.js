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

const ASKS_FOR_OPTION = /\b(zone|room|players)\b/;

/** The chosen files by name, so that choosing a mended file again replaces it. */
function filePicker(signal) {
  const [files, list] = [new Map(), h("ul.files")];
  function add(added) {
    for (const file of added) files.set(file.name, file);
    fill(list, [...files.values()].map(row));
  }
  function row({ name, size }) {
    const remove = () => {
      files.delete(name);
      add([]);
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
    add(input.files);
    input.value = "";
  }
  const input = h("input.unseen", { type: "file", multiple: true, onchange });
  addEventListener("paipu:dropped", () => add(takeDropped()), { signal });
  add(takeDropped());
  const zone = h("label.drop-zone", input, icon("upload"), h("strong", t("drop")), h("span.hint", t("formats")));
  return { files, elements: [zone, list], clear: () => (files.clear(), add([])) };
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
    ),
    list,
  );
}

/** A browser reports a file that it can't read as a broken connection, so each is tried first. */
async function complaintAbout(files) {
  if (files.size === 0) return t("choose_first");
  for (const file of files.values()) {
    const readable = await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => null);
    if (!readable) return t("unreadable", file);
  }
}

export function render({ signal }) {
  const [picker, reading, outcome] = [filePicker(signal), readingFields(), h("div")];
  async function outcomeOf(values) {
    const complaint = await complaintAbout(picker.files);
    if (complaint) return h("p.notice.bad", complaint);
    const body = new FormData();
    for (const file of picker.files.values()) body.append("file", file);
    const query = trimmed({ ...values, players: values.players.replace(/[，、]/g, ",") });
    try {
      const imported = await (await request("POST", "/v1/imports", { query, body })).json();
      picker.clear();
      return receipt(imported);
    } catch (error) {
      reading.open ||= ASKS_FOR_OPTION.test(error.message);
      return problems(error);
    }
  }
  async function act(values) {
    fill(outcome);
    turnTo(fill(outcome, await outcomeOf(values)));
  }
  return [
    pageHead(t("title"), { about: t("about") }),
    h("div.panel", actionForm({ act, fields: [picker.elements, reading], buttons: h("button.primary", t("import")) })),
    outcome,
  ];
}
