// Where a replay comes from: a match's routes with a key, or a share link's with none.
import { get, path } from "../shell/api.js";
import { language } from "../shell/language.js";
import { expand } from "./frames.js";

export function sourceFor({ match, token }, signal) {
  const route = token ? path`/shared/${token}` : path`/v1/matches/${match}`;
  return {
    route,
    shared: Boolean(token),

    /** The match, with every one of its deals as `items`. */
    async outline() {
      const outline = await get(`${route}/deals`, {}, { signal });
      while (outline.next) {
        const page = await get(`${route}/deals`, { after: outline.next }, { signal });
        Object.assign(outline, page, { items: [...outline.items, ...page.items] });
      }
      return outline;
    },

    /** A deal, chosen by `seq` or `after`; null if nothing has come after that cursor. */
    async deal(query) {
      const deal = await get(`${route}/frames`, { ...query, lang: language() }, { signal });
      return deal && { ...deal, frames: expand(deal.frames) };
    },
  };
}
