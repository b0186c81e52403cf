// Files dropped on any page are taken to the import page, where they wait for the operator's word.
import { go, here } from "../../shell/address.js";
import { may } from "../../shell/rights.js";

let waiting = [];

/** The files dropped since the last call. The window's "paipu:dropped" says that there are some. */
export function takeDropped() {
  return waiting.splice(0);
}

export function acceptDrops() {
  const wanted = (event) => may("operator") && event.dataTransfer?.types.includes("Files");
  const light = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!wanted(event)) return;
    event.preventDefault();
    light(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || light(false));
  addEventListener("drop", (event) => {
    light(false);
    if (!wanted(event)) return;
    event.preventDefault();
    waiting = [...event.dataTransfer.files];
    if (here().segments?.[0] === "import") dispatchEvent(new Event("paipu:dropped"));
    else go(["import"]);
  });
}
