// A text that is shown to be copied, such as a link or a new key.
import { field } from "./controls.js";
import { fill, h } from "./dom.js";
import { t } from "./words.js";

// `navigator.clipboard` is there only on HTTPS and on this machine; the older command works over plain HTTP too.
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    input.focus();
    input.select();
    return document.execCommand("copy");
  }
}

export function copyField(label, text) {
  const input = h("input", { readonly: true, value: text, onfocus: () => input.select() });
  const onclick = async () => fill(button, t((await copy(input)) ? "copied" : "copy_by_hand"));
  const button = h("button", { type: "button", "aria-live": "polite", onclick }, t("copy"));
  return h("div.stack", field(label, input), button);
}
