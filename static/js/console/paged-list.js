// A live list that is read a page at a time. The address keeps the pages that led to this one.

import { element } from "../dom.js";
import { get } from "./api.js";
import { liveList } from "./live-list.js";
import { button } from "./parts.js";

/** `path()` and `parameters()` say what to ask for; the rest is for `liveList`. */
export function pagedList(place, { path, parameters, read = get, labels = ["Newer", "Older"], ...look }) {
  const list = liveList(look);
  const cursors = () => place.query.get("page")?.split(",") ?? [];
  const turn = async (to) => (await place.set({ page: to.join(",") }, { push: true }), scrollTo(0, 0));
  const back = button(labels[0], () => turn(cursors().slice(0, -1)));
  const on = button(labels[1], () => turn([...cursors(), next]));
  let [next, shown, asked] = [null, null, 0];
  back.hidden = on.hidden = true;
  return {
    node: element("div", "stack", list.node, element("p", "pager", back, on)),
    async refresh() {
      const mine = ++asked;
      const request = [path(), { ...parameters(), cursor: cursors().at(-1) }];
      const page = await read(...request);
      if (mine !== asked) return page;
      list.show(page.items, shown !== JSON.stringify(request));
      [next, shown] = [page.next, JSON.stringify(request)];
      [back.hidden, on.hidden] = [!cursors().length, !next];
      return page;
    },
  };
}
