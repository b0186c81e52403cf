// Rule options in words. They are the viewer's; an option that it has no word for goes by its own name.
import { t } from "./words.js";

/** Gives `{ name(option), value(option, value) }` for the options of any of `games`. */
export async function optionNames(games) {
  const loaded = await Promise.allSettled(games.map((game) => import(`../../viewer/${game}/words.js`)));
  const catalogues = loaded.flatMap(({ value }) => value?.t ?? []);
  const worded = (key) => catalogues.find((words) => words.has(key))?.(key);
  function value(option, given) {
    if (given === null) return t("default");
    if (typeof given === "boolean") return t(given ? "yes" : "no");
    return worded(`${option}_${given}`) ?? [given].flat().join(", ");
  }
  return { name: (option) => worded(`option_${option}`) ?? option, value };
}
