// The rules' own sentences, each followed by the rules that it cites.
import { h } from "../shell/dom.js";
import { ruleLink } from "../shell/rules.js";

export function citations(rules) {
  return rules.map((rule) => ruleLink(rule));
}

export function sentences(lines, game) {
  const sentence = ({ text, rules }) => h("li", game.illustrate(text), " ", citations(rules));
  return lines.length > 0 && h("ul.sentences", lines.map(sentence));
}
