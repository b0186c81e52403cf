// Mahjong tiles, drawn on a face of 60 by 76.
import { h, s } from "../../shell/dom.js";
import { t } from "./words.js";

const NUMERALS = "一二三四伍六七八九";
const HONOURS = {
  E: ["東", "ink"],
  S: ["南", "ink"],
  W: ["西", "ink"],
  N: ["北", "ink"],
  C: ["中", "red"],
  F: ["發", "green"],
};
const INKS = { b: "blue", g: "green", r: "red" };
const grid = (xs, ys) => ys.flatMap((y) => xs.map((x) => [x, y]));

// For each number: the size of a pip, their places, and their inks.
const DOTS = {
  2: [12.5, grid([30], [22, 54]), "gb"],
  3: [10, [[16, 16], [30, 38], [44, 60]], "brg"],
  4: [10, grid([17, 43], [22, 54]), "bggb"],
  5: [9, [...grid([16, 44], [17, 59]), [30, 38]], "bggbr"],
  6: [8.5, grid([19, 41], [15, 42, 61]), "ggrrrr"],
  7: [7.2, [[14, 13], [30, 20], [46, 27], ...grid([20, 40], [46, 63])], "gggrrrr"],
  8: [7.5, grid([20, 40], [13, 29.7, 46.3, 63]), "bbbbbbbb"],
  9: [7.5, grid([13.5, 30, 46.5], [16, 38, 60]), "bbbrrrggg"],
};
const BAMBOOS = {
  2: [27, grid([30], [22, 54]), "gg"],
  3: [27, [[30, 22], [17, 54], [43, 54]], "ggg"],
  4: [27, grid([18, 42], [22, 54]), "gggg"],
  5: [27, [...grid([14, 46], [22, 54]), [30, 38]], "ggggr"],
  6: [27, grid([14, 30, 46], [22, 54]), "gggggg"],
  7: [18, [[30, 16], ...grid([14, 30, 46], [38, 60])], "rgggggg"],
  8: [26, [[11, 22], [23.5, 23, 28], [36.5, 23, -28], [49, 22], [11, 54], [23.5, 53, -28], [36.5, 53, 28], [49, 54]], "gggggggg"],
  9: [18, grid([14, 30, 46], [16, 38, 60]), "grggrggrg"],
};

function dot(r, [cx, cy], ink) {
  return s(
    "g",
    { class: ink },
    s("circle", { cx, cy, r }),
    s("circle.groove", { cx, cy, r: r * 0.52, "stroke-width": r * 0.22 }),
  );
}

function bamboo(length, [x, y, tilt = 0], ink) {
  const half = length / 2;
  return s(
    "g",
    { class: ink, transform: `translate(${x} ${y}) rotate(${tilt})` },
    s("rect", { x: -3.4, y: -half, width: 6.8, height: length, rx: 2 }),
    [-half, -1.8, half - 3.6].map((top) => s("rect", { x: -5, y: top, width: 10, height: 3.6, rx: 1.8 })),
    s("path.groove", { d: `M0 ${4 - half}V-2.5M0 2.5V${half - 4}`, "stroke-width": 1.3 }),
  );
}

function greatDot() {
  const petal = (turn) => s("circle.bone", { cx: 30, cy: 19.5, r: 2.4, transform: `rotate(${turn * 30} 30 38)` });
  return [
    s("circle.green", { cx: 30, cy: 38, r: 23.5 }),
    Array.from({ length: 12 }, (_, turn) => petal(turn)),
    s("circle.bone", { cx: 30, cy: 38, r: 13.5 }),
    dot(11, [30, 38], "red"),
  ];
}

// The one of bamboos is a bird, by custom.
function bird() {
  return [
    s("path.blue", { d: "M33 43c9 3 17 11 20 24-7-4-16-12-20-24z" }),
    s("path.red", { d: "M31 45c6 6 10 14 10 25-5-6-10-15-10-25z" }),
    s("path.blue", { d: "M35 40c8 0 15 4 20 12-7-1-15-5-20-12z" }),
    s("path.green", { d: "M15 20a7.5 7.5 0 0 1 15 0c0 5 9 9 10 24-4 6-15 7-21 1-7-7-4-14-2.5-19z" }),
    s("path.groove", { d: "M22 31c0 7 5 12 13 12M27 31c1 4 3 7 7 8", "stroke-width": 1.5 }),
    s("path.red", { d: "M16 17l-9 4 9 2.5zM21 13c0-4 3-7 8-7-1 2-1 3 3 3-2 3-5 5-11 4z" }),
    s("circle.bone", { cx: 21, cy: 19, r: 1.9 }),
    s("path.red", { d: "M22 47h2l-2 14h-2zM27 48h2l-1 13h-2z" }),
    s("rect.green", { x: 8, y: 60, width: 24, height: 4.5, rx: 2.2 }),
  ];
}

function pips(layouts, draw, number) {
  const [size, places, inks] = layouts[number];
  return places.map((place, index) => draw(size, place, INKS[inks[index]]));
}

// A small Latin index, shown to readers of English.
const index = (text) => s("text.index", { x: 4, y: 15 }, text);

function face(code) {
  const [number, suit] = code;
  if (suit === "p") return number === "1" ? greatDot() : pips(DOTS, dot, number);
  if (suit === "s") return number === "1" ? bird() : pips(BAMBOOS, bamboo, number);
  if (suit === "m") {
    const numeral = s("text.character.ink", { x: 31, y: 33, "font-size": 31 }, NUMERALS[number - 1]);
    return [numeral, s("text.character.red", { x: 30, y: 67, "font-size": 35 }, "萬"), index(number)];
  }
  if (code === "P")
    return s("path.blue", { d: "M11 11h38v54H11zm9 5l-4 4v36l4 4h20l4-4V20l-4-4z", "fill-rule": "evenodd" });
  const [character, ink] = HONOURS[code];
  return [s("text.character", { class: ink, x: 30, y: 57, "font-size": 48 }, character), ink === "ink" && index(code)];
}

function block(classes, attributes, ...drawing) {
  return s(
    "svg.tile",
    { viewBox: "0 0 60 84", class: classes, "aria-hidden": true, ...attributes },
    s("rect.base", { x: 0.5, y: 8, width: 59, height: 76, rx: 7 }),
    s("rect.side", { x: 0.5, y: 4, width: 59, height: 76, rx: 7 }),
    s("rect.top", { x: 0.5, y: 0.5, width: 59, height: 75.5, rx: 7 }),
    drawing,
  );
}

export function tileName(code) {
  return code.length === 1
    ? t(`honour_${code}`)
    : t(`suit_${code[1]}`, { number: code[0], numeral: "一二三四五六七八九"[code[0] - 1] });
}

/** A wild is gilded, and has a starred corner so that colour is not its only mark. */
export function tile(code, wild) {
  const corner = () => [
    s("path.corner", { d: "M33 .5h19.5a7 7 0 0 1 7 7V27z" }),
    s("path.bone", { d: "M51 2.5l1.8 4.2 4.5.4-3.4 3 1 4.4-3.9-2.3-3.9 2.3 1-4.4-3.4-3 4.5-.4z" }),
  ];
  return block(code === wild && "wild", { "data-tile": code }, face(code), code === wild && corner());
}

export function tileBack() {
  return block("back", {});
}

export function tileNames(codes, wild) {
  const name = (code) =>
    code === null ? t("face_down") : code === wild ? t("wild_tile", { tile: tileName(code) }) : tileName(code);
  return codes.map(name).join(", ");
}

/** Tiles side by side, which a screen reader reads as one picture. A null is a tile face down. */
export function tileRow(codes, wild, label = tileNames(codes, wild)) {
  return h(
    "span.tiles",
    { role: "img", "aria-label": label },
    codes.map((code) => (code ? tile(code, wild) : tileBack())),
  );
}
