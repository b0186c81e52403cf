// Every page, by address. One with `nav` is in the navigation, and the first of those is the home page.
// `section` names the navigation entry that a page belongs to. An `open` page needs no key.
export const PAGES = [
  { path: "matches/:match", section: "matches", load: () => import("./viewer/page.js") },
  { path: "shared/:token", open: true, load: () => import("./viewer/page.js") },
];
