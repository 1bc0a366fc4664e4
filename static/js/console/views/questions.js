// What callers asked that the line could not answer, and the owner's answers.

import { element } from "../../dom.js";
import { href } from "../address.js";
import { get, post, put, remove } from "../api.js";
import { lineTitle, when } from "../lines.js";
import { liveList } from "../live-list.js";
import { button, changed, firstCall, link, nothing, segments } from "../parts.js";
import { idsOf, pathOf, sort, textOf, tryQuestion, writeAnswer } from "../teaching/answer-form.js";
import { toast } from "../toast.js";

const SHELVES = { waiting: "To answer", answered: "Answered", dismissed: "Dismissed" };
const AT_FIRST = 30;

const times = (count) => (count === 1 ? "once" : count === 2 ? "twice" : `${count} times`);

function wordingRow(wording, line, takeOut) {
  const calls = wording.calls.map(({ call_id: id, time }) => link(href(`call/${id}`), when(time, line, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" })));
  const out = takeOut ? Object.assign(button("Not this question", takeOut, "quiet"), { ariaLabel: `Not this question: ${wording.words}` }) : "";
  const count = wording.ids.length > 1 ? element("span", "absent", ` × ${wording.ids.length}`) : "";
  return element("li", "", element("p", "words", element("q", "", wording.words), count), element("p", "asked-in", ...calls), out);
}

export function questions(place) {
  const { query } = place;
  const shelf = () => (Object.hasOwn(SHELVES, query.get("show")) ? query.get("show") : "waiting");
  const most = () => Number(query.get("most")) || AT_FIRST;
  let [asked, shownFor, isOwnChange] = [0, null, false];

  /** The owner's own change shows at once, though the pointer is on the list. */
  function showChange() {
    isOwnChange = true;
    changed();
  }

  async function act(words, change, undo) {
    await change();
    toast(words, undo && (async () => (await undo(), showChange())));
    showChange();
  }

  // The next card slides under the pointer, where the second click of a pair would land.
  const once = (action) => (event) => event.detail > 1 || action();
  const write = async (line, about) => (await writeAnswer(line, about)) && showChange();
  const caption = (line, words) => element("p", "caption", place.line ? words : `${lineTitle(line)} · ${words}`);

  function groupCard(group) {
    const { line, wordings, count, isDismissed } = group;
    const setApart = (wording) =>
      once(() => act("It is now a question of its own.", () => sort(line, [wording], { apart: true }), () => sort(line, [wording], { apart: false })));
    const dismiss = (dismissed) => () => sort(line, wordings, { dismissed });
    const actions = isDismissed
      ? [button("Bring back", once(() => act("It is back under To answer.", dismiss(false), dismiss(true))))]
      : [button("Answer", () => write(line, { group }), "primary"), button("Dismiss", once(() => act("Dismissed.", dismiss(true), dismiss(false))))];
    const head = element("div", "first", caption(line, `Asked ${times(count)}`), element("h2", "", wordings[0].words));
    const rows = wordings.map((each) => wordingRow(each, line, wordings.length > 1 && !isDismissed && setApart(each)));
    return element("li", "card stack question", element("div", "filters", head, element("div", "filters", ...actions)), element("ul", "wordings", ...rows));
  }

  function answerCard(answer) {
    const { line, id, question, asked: heard, wordings } = answer;
    const path = pathOf(line, `answers/${id}`);
    const takeOut = (wording) =>
      once(() => act("It is back under To answer, and no longer gets this answer.", () => sort(line, [wording], { apart: true }), () => put(path, { ...textOf(answer), asked: wording.ids })));
    const restore = () => post(pathOf(line, "answers"), { ...textOf(answer), asked: idsOf(heard) });
    const drop = once(() => act("Removed. Callers no longer hear it.", () => remove(path), question ? restore : null));
    const count = idsOf(heard).length;
    const head = element("div", "first", caption(line, count ? `Asked ${times(count)} before` : "Your answer"), element("h2", "", question || "This answer needs a question"));
    const own = wordings.map((words) => element("li", "", element("p", "words", element("q", "", words)), element("p", "asked-in absent", "Added by you")));
    return element(
      "li",
      "card stack question",
      element("div", "filters", head, element("div", "filters", button("Edit", () => write(line, { earlier: answer })), button("Remove", drop))),
      question ? "" : element("p", "notice", "Its question was in the words of a caller who has been erased. Edit it, and write one."),
      element("p", "said line", answer.answer),
      element("ul", "wordings", ...own, ...heard.map((each) => wordingRow(each, line, takeOut(each)))),
    );
  }

  const EMPTY = {
    waiting: () => firstCall("No question is waiting for an answer", place.line, "To try one"),
    answered: () => nothing("No answers yet", element("p", "", "Answer what callers have asked, or add a question before anybody asks it.")),
    dismissed: () => nothing("Nothing has been dismissed"),
  };
  const list = liveList({
    className: "stack",
    key: (item) => `${item.line} ${"answer" in item ? item.id : `${item.isDismissed} ${Math.min(...idsOf(item.wordings))}`}`,
    draw: (item) => ("answer" in item ? answerCard(item) : groupCard(item)),
    empty: () => EMPTY[shelf()](),
  });
  const more = Object.assign(button("Show more", () => place.set({ most: most() + AT_FIRST })), { hidden: true });
  const shelves = segments("Questions", SHELVES, shelf(), (show) => place.set({ show, most: null }));
  shelves.classList.add("first");
  const tools = [button("Try a question", () => tryQuestion(place.line?.name)), button("Add a question", () => write(place.line?.name))];

  async function read({ name: line }, wanted) {
    const isDismissed = wanted === "dismissed";
    const items = await (wanted === "answered" ? get(pathOf(line, "answers")) : get(pathOf(line, "questions"), { dismissed: isDismissed }));
    return items.map((item) => ({ ...item, line, isDismissed }));
  }

  return {
    node: element("div", "stack questions", element("div", "filters", shelves, ...tools), list.node, element("p", "pager", more)),
    async refresh() {
      const [mine, wanted] = [++asked, shelf()];
      const all = (await Promise.all((place.line ? [place.line] : place.lines).map((line) => read(line, wanted)))).flat();
      if (mine !== asked) return;
      if (wanted !== "answered") all.sort((one, other) => other.count - one.count);
      const hadFocus = list.node.contains(document.activeElement);
      list.show(all.slice(0, most()), isOwnChange || shownFor !== `${wanted} ${most()}`);
      if (hadFocus && !list.node.contains(document.activeElement)) shelves.querySelector("[aria-pressed=true]").focus({ preventScroll: true });
      [shownFor, isOwnChange, more.hidden] = [`${wanted} ${most()}`, false, all.length <= most()];
    },
  };
}
