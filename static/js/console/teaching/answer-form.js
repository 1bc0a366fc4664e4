// Writing an answer, and hearing what the line then says.

import { element } from "../../dom.js";
import { get, post, put, remove } from "../api.js";
import { dialog } from "../dialog.js";
import { lines } from "../lines.js";
import { changed, choice, control, field } from "../parts.js";
import { toast, warn } from "../toast.js";

export const pathOf = (line, rest) => `domains/${encodeURIComponent(line)}/${rest}`;
export const idsOf = (wordings) => wordings.flatMap(({ ids }) => ids);
export const textOf = ({ question, answer, wordings }) => ({ question, answer, wordings });

/** Takes those wordings out of any answer. `how` may have `dismissed` and `apart`. */
export const sort = (line, wordings, how) => put(pathOf(line, "questions"), { ids: idsOf(wordings), ...how });

const hint = (text) => element("p", "absent hint", text);
const asSentence = (words) => words[0].toUpperCase() + words.slice(1) + (/[.?!]$/.test(words) ? "" : "?");

/** Null where there is no choice to make. */
const lineChoice = (line) => (line ? null : choice("Line", Object.fromEntries(lines.map(({ name, title }) => [name, title])), lines[0].name, () => {}));

async function announce(line, saved, undo) {
  toast("Saved. The next caller who asks will hear it.", async () => (await undo(), changed()));
  changed();
  const { reply, is_taught: isTaught } = await post(pathOf(line, "trials"), { words: saved.question });
  if (!isTaught) warn(`The line already deals with those words, and that comes first. It says: “${reply}”`);
}

/** For a group of callers' wordings, for an `earlier` answer, or for neither. */
export async function writeAnswer(line, { group, earlier } = {}) {
  const heard = group?.wordings ?? [];
  const given = group ? await get(pathOf(line, "answers")) : [];
  const whose = lineChoice(line);
  const question = control("input", { value: earlier?.question ?? (group ? asSentence(heard[0].words).slice(0, 200) : ""), required: true, maxLength: 200 });
  const answer = control("textarea", { value: earlier?.answer ?? "", required: true, maxLength: 600, rows: 3, autofocus: Boolean(question.value) });
  const others = control("textarea", { value: earlier?.wordings.join("\n") ?? "", rows: 2 });
  const ticks = heard.map(() => control("input", { type: "checkbox", checked: true }));
  const known = Object.fromEntries(given.map((each) => [` ${each.id}`, each.question || each.answer]));
  const same = choice("Same as", { "": "No, it is a new question", ...known }, "", (id) => {
    earlier = given.find((each) => each.id === Number(id));
    question.value = earlier?.question ?? asSentence(heard[0].words);
    answer.value = earlier?.answer ?? "";
    others.value = earlier?.wordings.join("\n") ?? "";
  });
  const content = [
    whose ? field("Line", whose) : "",
    given.length ? field("Same as one you have answered?", same) : "",
    element("div", "field", field("Question", question), hint("The line may read it out, to check what a caller means. Leave out anything personal.")),
    element("div", "field", field("Answer", answer), hint("Said just as you write it. A sentence or two is best on the phone.")),
    heard.length > 1
      ? element("fieldset", "ticks", element("legend", "caption", "It answers these"), ...heard.map(({ words }, at) => element("label", "", ticks[at], words)))
      : "",
    field("Other ways to ask, one on each line (optional)", others),
  ];

  async function submit() {
    line = whose?.value ?? line;
    const [taken, left] = [true, false].map((state) => heard.filter((_, at) => ticks[at].checked === state));
    const wordings = others.value.split("\n").map((each) => each.trim()).filter(Boolean);
    const body = { question: question.value, answer: answer.value, wordings, asked: idsOf(taken) };
    const before = earlier;
    if (left.length) await sort(line, left, { apart: true });
    const saved = await (before ? put(pathOf(line, `answers/${before.id}`), body) : post(pathOf(line, "answers"), body));
    const path = pathOf(line, `answers/${saved.id}`);
    announce(line, saved, async () => {
      await (before ? put(path, textOf(before)) : remove(path));
      if (before && taken.length) await sort(line, taken, {});
    });
  }
  return dialog({ title: earlier ? "Change the answer" : group ? "Answer this question" : "Add a question", content, action: "Save answer", submit });
}

export function tryQuestion(line) {
  const whose = lineChoice(line);
  const words = control("input", { required: true, maxLength: 200, autofocus: true, autocomplete: "off" });
  const reply = control("div", { className: "exchange", role: "status" });
  const ask = control("button", { className: "primary" }, "Ask");
  const content = [whose ? field("Line", whose) : "", element("div", "filters trial", field("What a caller says", words), ask), reply];
  ask.onclick = async (event) => {
    event.preventDefault();
    if (!words.reportValidity()) return;
    const said = words.value;
    const answer = await post(pathOf(whose?.value ?? line, "trials"), { words: said }).then(
      (tried) => element("p", "said line", tried.reply),
      (error) => element("p", "notice", error.message),
    );
    reply.replaceChildren(element("p", "said caller", said), answer);
    words.select();
  };
  return dialog({ title: "Try a question", content });
}
