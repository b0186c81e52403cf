// Where a replay comes from: a match's routes with a key, or a share link's with none.
import { get, path, reaching, request } from "../shell/api.js";
import { language } from "../shell/language.js";
import { expand } from "./frames.js";

export function sourceFor({ match, token }, signal) {
  const route = token ? path`/shared/${token}` : path`/v1/matches/${match}`;
  return {
    route,
    shared: Boolean(token),

    /** The match, with every one of its deals as `items`. */
    async outline() {
      const asked = { after_end: true, lang: language() };
      const outline = await get(`${route}/deals`, asked, { signal });
      while (outline.next) {
        const page = await get(`${route}/deals`, { ...asked, after: outline.next }, { signal });
        Object.assign(outline, page, { items: [...outline.items, ...page.items] });
      }
      return outline;
    },

    /** A deal, chosen by `seq` or `after`. If nothing has come after that cursor, it has only `missing_seq`. */
    async deal(query) {
      const answer = await request("GET", `${route}/frames`, { query: { ...query, lang: language() }, signal });
      if (answer.status === 204) return { missing_seq: Number(answer.headers.get("Paipu-Missing-Seq")) || null };
      const deal = await reaching(answer.json());
      return { ...deal, frames: expand(deal.frames) };
    },
  };
}
