// What was done in a turn whose words are not kept.

import { labelOf } from "./meaning.js";

// Each takes what its acts were about.
const ABOUT = {
  request: (things) => `Asked for ${things}`,
  confirm: (things) => `Checked ${things}`,
  implicit_confirm: (things) => `Repeated ${things}`,
  select: (things) => `Gave a choice for ${things}`,
  offer: (things) => `Made an offer for ${things}`,
  inform: (things) => `Told them ${things}`,
  invalid: (things) => `Said that it could not take ${things} they gave`,
  answer: (things) => `Answered a question about ${things}`,
};

const DEEDS = {
  "Greeted the caller": "hello",
  "Told them to ring the emergency number": "emergency",
  "Read the details back, and asked for a yes": "read_back",
  "Asked a yes-or-no question": "confirm yes_or_no to_be_sure",
  "Asked for more details": "request which_slot",
  "Gave them a choice": "select offer closest",
  "Answered their question": "answer inform offered contains some_contain many_contain",
  "Asked if there was anything else": "reqmore",
  "Said goodbye": "bye",
  "Said that the call is recorded": "recording",
  "Said that it had not understood": "not_understood unsure no_such_option",
  "Said that it had heard nothing": "silence",
  "Said that it had no answer": "unanswered no_answer no_price no_timetable",
  "Said that it could not do that": "cannot_help cannot_cancel cannot_change not_offered unlisted invalid",
  "Said that it was not to be had": "not_free just_taken sold_out no_more too_late too_late_to_deliver",
  "Said that it could not find the booking": "not_found gone_booking",
  "Said that it had not gone through": "commit_failed refused refused_because",
  "Said that it could not tell whether it had gone through": "unknown",
  "Said that it could not look that up": "unavailable",
  "Said that they already have a booking": "twin",
  "Said that the booking stands": "stands still_stands untouched unchanged earlier_stands not_yet_cancelled",
  "Said that you are closed": "closed_now",
  "Said that nobody could take the call": "nobody",
  "Began to hand them over to a person": "transfer hand_over",
  "Asked them to wait": "one_moment",
  "Took a note": "noted",
  "Said what it can do": "help commands",
  "Started again": "restart",
};
const DEED_OF = new Map(Object.entries(DEEDS).flatMap(([deed, acts]) => acts.split(" ").map((act) => [act, deed])));
const listed = new Intl.ListFormat("en");

export function lineDid({ number, prompt_acts: acts }, known) {
  const deeds = [...new Set(acts.map(({ act }) => act))].map((name) => {
    const slots = new Set(acts.filter(({ act, slot }) => act === name && slot).map(({ slot }) => labelOf(slot, known)));
    // Only its first words are a greeting. Later, the same act leaves it to the caller to go on.
    if (name === "hello" && number > 1) return acts.length > 1 ? "" : "Asked how it could help";
    if (!slots.size || !Object.hasOwn(ABOUT, name)) return DEED_OF.get(name);
    return ABOUT[name](listed.format([...slots].map((label) => (name === "answer" ? label : `the ${label}`))));
  });
  return `${[...new Set(deeds.filter(Boolean))].join(". ") || "Replied"}.`;
}

export const callerDid = ({ medium }) => ({ speech: "Spoke.", text: "Typed.", keys: "Pressed keys." })[medium] ?? "Answered.";

export const whyNotKept = (line) =>
  line?.keeps_words === false
    ? "This line is set to keep no words, for its callers’ privacy. Here is what was done in each turn."
    : "Where words could hold something private, such as a phone number, they are not kept. Those turns say in italics what was done.";
