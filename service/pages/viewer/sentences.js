// The rules' own sentences, each followed by the rules that it cites.
import { h } from "../shell/dom.js";
import { t } from "./words.js";

export function citations(rules) {
  return rules.map((rule) => h("span.rule", { title: t("rule", { rule }) }, rule));
}

export function sentences(lines, game) {
  const sentence = ({ text, rules }) => h("li", game.illustrate(text), " ", citations(rules));
  return lines.length > 0 && h("ul.sentences", lines.map(sentence));
}
