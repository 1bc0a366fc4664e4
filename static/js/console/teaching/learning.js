// One line's button for learning from corrections, and how that went.

import { element } from "../../dom.js";
import { get, post, remove } from "../api.js";
import { dialog } from "../dialog.js";
import { when } from "../lines.js";
import { button, control, redrawn, table } from "../parts.js";
import { toast } from "../toast.js";

const STEPS = {
  reading: "Reading the stored calls",
  trial: "Trying a new model on calls that it has not seen",
  training: "Training on all the calls",
  policy: "Practising whole calls, which takes some minutes",
  rehearsing: "Checking the line's scripted calls",
};

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const isUnderWay = (run) => ["waiting", "running"].includes(run?.state);

function progress({ state, progress: { step } }) {
  const [names, isWaiting] = [Object.keys(STEPS), state === "waiting"];
  const bar = control("progress", { max: names.length + 1, value: isWaiting ? 0 : names.indexOf(step) + 1, ariaLabel: "Learning" });
  return [element("p", "", `${isWaiting ? "Starting" : STEPS[step]}…`), bar, element("p", "absent", "Calls go on as usual. You may leave this page.")];
}

function comparisons({ comparisons: all }) {
  const rows = all.flatMap(({ held_out: isHeldOut, turns, right, false_yeses: yeses }) => [
    [isHeldOut ? "Understood, in calls it had not seen" : "Understood, of the turns you checked", ...right.map((count) => `${count} of ${turns}`)],
    ["… and wrongly taken for a yes", ...yeses.map(String)],
  ]);
  return rows.length ? table(["", "Before", "After"], rows) : "";
}

function whyKept({ problem, progress: { comparisons: all, step } }) {
  if (step === "rehearsing") return `it would get one of the line's scripted calls wrong (${problem.replace("the new one fails ", "")})`;
  const { right, false_yeses: yeses } = all.at(-1);
  const fault = right[1] < right[0] || yeses[1] <= yeses[0] ? "it understood fewer turns" : "it took more turns for a yes that were none";
  return `${fault}. Look for a correction that is mistaken, or correct more turns`;
}

function outcome(run, line) {
  const verdicts = {
    adopted: () => ["good", `Learned from ${counted(run.progress.corrected, "checked turn")} in ${counted(run.progress.calls, "call")}. New calls get the new model.`],
    restored: () => ["", "You went back to the model from before."],
    kept: () => ["bad", `The line stays as it was. The new model was not used, because ${whyKept(run)}.`],
    failed: () => ["bad", `Learning failed, and the line stays as it was: ${run.problem}.`],
  };
  const [tone, text] = verdicts[run.state]();
  return [element("p", `verdict ${tone}`, element("time", "absent", `${when(run.seen_at, line.name)} · `), text), comparisons(run.progress)];
}

export function learning(line, isOneOfMany) {
  const path = `domains/${encodeURIComponent(line.name)}`;
  const [summary, report] = [element("p", "absent"), control("div", { className: "stack", role: "status" })];
  const showReport = redrawn(report, (run) => (!run ? [] : isUnderWay(run) ? progress(run) : outcome(run, line)));
  const start = button("Learn from corrections", async () => start.ariaDisabled || show(await post(`${path}/learning`)), "primary");
  const restore = button("Restore the model before", askToRestore);
  const title = element("div", "first", element("h2", "", isOneOfMany ? `Learning: ${line.title}` : "Learning"), summary);
  const node = control("section", { className: "card stack learning", hidden: true }, element("div", "filters", title, restore, start), report);
  let model = null;

  function show({ corrected_turns: count, run, model: serving }) {
    model = serving;
    node.hidden = isOneOfMany && !(count || run || model);
    summary.textContent = count ? `${counted(count, "turn")} checked. They take effect once the line has learned.` : "Check some turns, and the line can learn from them.";
    if (count && model) summary.textContent = `${counted(count, "turn")} checked. Learn again after checking more.`;
    start.ariaDisabled = isUnderWay(run) || null;
    restore.hidden = !model || isUnderWay(run);
    showReport(isUnderWay(run) ? { ...run, seen_at: null } : run);
  }

  async function askToRestore() {
    const target = `${path}/models/${model}`;
    const content = [element("p", "", "New calls get the model from before the line last learned. Your corrections stay, so it can learn them again.")];
    if (await dialog({ title: "Restore the model before?", content, action: "Restore", submit: () => remove(target) })) {
      toast("Restored. New calls get the model from before.");
      await refresh();
      start.focus();
    }
  }

  const refresh = async () => show(await get(`${path}/learning`));
  return { node, refresh };
}
