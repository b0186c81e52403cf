// The games' rule options as the service declares them, with their words in the reader's language.
import { get } from "../../shell/api.js";
import { language } from "../../shell/language.js";
import { t } from "./words.js";

/** `{ game: [option] }`. */
export async function declaredOptions() {
  return (await get("/v1/options", { lang: language() })).games;
}

export function valueInWords(option, value) {
  if (value === null) return t("default");
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  return option?.values?.find((one) => one.value === value)?.label ?? [value].flat().join(", ");
}
