// Builds elements. A string always becomes a text node, so nothing that a user wrote is ever read as markup.
const SVG = "http://www.w3.org/2000/svg";

function nodes(children) {
  return children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);
}

function isAttributes(value) {
  return value?.constructor === Object;
}

function setAttribute(element, name, value) {
  if (value === null || value === undefined) return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "class")
    element.classList.add(
      ...nodes([value])
        .filter(Boolean)
        .flatMap((part) => part.split(" ")),
    );
  else if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
  else if (name === "value" && "value" in element) element.value = value;
  else if (name.startsWith("aria-") || typeof value !== "boolean") element.setAttribute(name, value);
  else element.toggleAttribute(name, value);
}

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  if (classes.length) element.classList.add(...classes);
  const { value, ...attributes } = isAttributes(rest[0]) ? rest.shift() : {};
  element.append(...nodes(rest));
  // The value comes last: a select needs its options first, and a slider its bounds.
  for (const entry of Object.entries({ ...attributes, value })) setAttribute(element, ...entry);
  return element;
}

/** `h("a.button", { href, onclick }, "text", child)`. Lists are flattened; null and false are left out. */
export function h(tag, ...rest) {
  return build((name) => document.createElement(name), tag, rest);
}

/** The same, for the elements of a drawing. */
export function s(tag, ...rest) {
  return build((name) => document.createElementNS(SVG, name), tag, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/** Has a screen reader say something, without moving the focus. */
export function announce(text) {
  document.getElementById("announcements").textContent = text;
}

const stylesheets = new Map();

/** Loads a stylesheet once: `await stylesheet(new URL("page.css", import.meta.url))`. */
export function stylesheet(url) {
  if (!stylesheets.has(url.href)) {
    const loaded = (done) =>
      document.head.append(h("link", { rel: "stylesheet", href: url, onload: done, onerror: done }));
    stylesheets.set(url.href, new Promise(loaded));
  }
  return stylesheets.get(url.href);
}
