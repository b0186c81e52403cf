// Playing cards, drawn. A card's left strip says all of it, since that is what shows in a fanned hand.
import { h, s } from "../../shell/dom.js";
import { t } from "./words.js";

// Each suit in a box of 20 by 20.
const SUITS = {
  S: "M10 0C7.5 4 1 7.5 1 12a4.3 4.3 0 0 0 7.8 2.4C8.6 17 7.6 18.8 6 20h8c-1.6-1.2-2.6-3-2.8-5.6A4.3 4.3 0 0 0 19 12C19 7.5 12.5 4 10 0z",
  H: "M10 19.5C7.5 15 .5 11.3.5 6A5 5 0 0 1 10 4.2 5 5 0 0 1 19.5 6c0 5.3-7 9-9.5 13.5z",
  C: "M10 .3a4.4 4.4 0 0 0-3.3 7.4A4.4 4.4 0 1 0 8.9 14c-.2 2.8-1.2 4.7-2.9 6h8c-1.7-1.3-2.7-3.2-2.9-6a4.4 4.4 0 1 0 2.2-6.3A4.4 4.4 0 0 0 10 .3z",
  D: "M10 0q3.5 5.5 8 10-4.5 4.5-8 10-3.5-5.5-8-10Q6.5 5.5 10 0z",
};
const STAR = "M10 0l2.9 6.6 7.1.7-5.4 4.8 1.6 7L10 15.4l-6.2 3.7 1.6-7L0 7.3l7.1-.7z";
const CAP =
  "M3 18C3 13 2.5 10.5 0 9c3.5-1 6 .5 7.5 3.5C7.5 8 8.3 4.5 10 2c1.7 2.5 2.5 6 2.5 10.5C14 9.5 16.5 8 20 9c-2.5 1.5-3 4-3 9zm0 1h14v2H3z";

const mark = (d, x, y, size, kind) =>
  s("path", { d, class: kind, transform: `translate(${x} ${y}) scale(${size / 20})` });

export function rankName(rank) {
  return rank === "T" ? "10" : rank === "B" || rank === "R" ? t(`joker_${rank}`) : rank;
}

export function cardName([suit, rank]) {
  return rank === "B" || rank === "R" ? rankName(rank) : t("card", { suit: t(`suit_${suit}`), rank: rankName(rank) });
}

function jokerFace(rank) {
  const big = rank === "R";
  return [
    [big ? "大" : "小", "王"].map((word, row) => s("text.joker-word", { x: 11.5, y: 18 + row * 17 }, word)),
    mark(CAP, 28, 45, 18, !big && "hollow"),
    [
      [28.5, 52],
      [37, 46],
      [45.5, 52],
    ].map(([cx, cy]) => s("circle", { cx, cy, r: 1.6 })),
    big && mark(STAR, 5, 42, 12),
  ];
}

function suitedFace(suit, rank) {
  const narrow = rank === "T" ? { textLength: 18, lengthAdjust: "spacingAndGlyphs" } : {};
  return [
    s("text.rank", { x: 11.5, y: 20, ...narrow }, rankName(rank)),
    mark(SUITS[suit], 4.5, 23.5, 14),
    mark(SUITS[suit], 26, 44, 21),
  ];
}

function blank(classes, attributes, ...face) {
  const paper = s("rect.paper", { x: 0.5, y: 0.5, width: 49, height: 69, rx: 5 });
  return s("svg.card", { viewBox: "0 0 50 70", class: classes, "aria-hidden": true, ...attributes }, paper, face);
}

/** A wild is gilded, and starred so that colour is not its only mark. */
export function card(code, wild) {
  const [suit, rank] = code;
  const isWild = code === wild;
  return blank(
    ["HD".includes(suit) ? "red" : "black", isWild && "wild"],
    { "data-card": code },
    rank === "B" || rank === "R" ? jokerFace(rank) : suitedFace(suit, rank),
    isWild && [mark(STAR, 4.5, 41, 14, "star"), mark(STAR, 31, 5, 14, "star")],
  );
}

export function cardBack() {
  return blank(
    "back",
    {},
    s("rect.cloth", { x: 3.5, y: 3.5, width: 43, height: 63, rx: 3 }),
    s("path.trim", { d: "M7 7h36v56H7zM25 17l13 18-13 18-13-18zM25 27l6 8-6 8-6-8z" }),
  );
}

export function cardNames(codes, wild) {
  return codes.map((code) => (code === wild ? t("wild_card", { card: cardName(code) }) : cardName(code))).join(", ");
}

/** Overlapping cards, which a screen reader reads as one picture. */
export function fan(codes, wild, label = cardNames(codes, wild)) {
  return h(
    "span.fan",
    { role: "img", "aria-label": label, style: { "--count": codes.length } },
    codes.map((code) => card(code, wild)),
  );
}

const SUIT_SIGNS = "♠♥♣♦";

/** A sentence of the rules as nodes, with its suit signs drawn, since fonts differ on them. */
export function illustrate(text) {
  return text.split(new RegExp(`([${SUIT_SIGNS}])`)).map((part, place) => {
    if (place % 2 === 0) return part;
    const suit = "SHCD"[SUIT_SIGNS.indexOf(part)];
    const named = { viewBox: "0 0 20 20", role: "img", "aria-label": t(`suit_${suit}`) };
    return s("svg.suit", { class: "HD".includes(suit) && "red", ...named }, s("path", { d: SUITS[suit] }));
  });
}
