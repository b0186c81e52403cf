// Line icons on a 24-unit grid. They are decoration: whatever holds one also has a name in words.
import { s } from "./dom.js";

const PATHS = {
  sun: "M12 8a4 4 0 100 8 4 4 0 000-8zM12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4L19 5",
  moon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5z",
  leave: "M10 4H5v16h5m5-12l4 4-4 4m4-4H9",
  key: "M8 10a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM11.3 11.2L19.5 3M16 6.5l3 3",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  warning: "M12 3.5l9.5 16.5h-19zM12 10v4.5m0 2.7v.1",
  empty: "M3 13l3-8h12l3 8v6H3zm0 0h5.5l1 2.5h5l1-2.5H21",
  search: "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 20h14",
  link: "M10 14a4 4 0 005.7 0l3-3A4 4 0 0013 5.3l-1 1M14 10a4 4 0 00-5.7 0l-3 3a4 4 0 005.7 5.7l1-1",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13.5C7 18 10 18.5 12 20c2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5zm0 0V20",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  question: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-.9.7-1.5 1.2-1.5 2.3m0 2.9v.1",
  clock: "M12 3a9 9 0 100 18 9 9 0 000-18zm0 4.5V12l3 2",
  keyboard: "M3 6h18v12H3zm4 4h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1M8 14.5h8",
  play: "M8 5l11 7-11 7z",
  pause: "M8.5 5v14m7-14v14",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  back_twice: "M12 6l-6 6 6 6m7-12l-6 6 6 6",
  forward_twice: "M12 6l6 6-6 6M5 6l6 6-6 6",
  back_end: "M6 5v14M18 6l-7 6 7 6z",
  forward_end: "M18 5v14M6 6l7 6-7 6z",
};

export function icon(name) {
  return s("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d: PATHS[name] }));
}
