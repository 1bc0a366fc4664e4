# What the line says. A domain replaces any of these under `wording:`.
# Of a list, one that can carry all the facts is picked at random, the fuller ones more often.
# {slot} is what the slot is called, {value} its value, and {values} several, each in its `say`.

hello: Hello.
recording: This call is recorded.
open: [How can I help?, What can I do for you?]
reqmore: [Is there anything else?, Can I help with anything else?]
bye: [Thanks for calling. Goodbye., Thank you for calling. Goodbye.]
unfinished: I haven't put anything through.
unfinished_other: I haven't put that last one through.

# A key that ends in _2 or _3 is for a second or third attempt.
request:
  - What {slot} would you like?
  - And the {slot}?
  - What {slot} for the {item}?
  - "What {slot} for the {item}: {options}?"
  - For the {item}, would you like {options}?
request_2:
  - Could you tell me the {slot}?
  - Could you tell me the {slot} for the {item}?
  - "Could you tell me the {slot} for the {item}: {options}?"
request_3:
  - Please say just the {slot}.
  - Please say just the {slot} for the {item}.
  - For the {item}, please say just {options}.
for_item: "For the {item}:"
which_slot: [What should I change?, What would you like to change?]
which_slot_2: [Please tell me what to change., "Which should I change: the {slots}?"]
not_understood: ["Sorry, I didn't catch that.", "Sorry, I missed that."]
not_understood_2: Sorry, I still didn't get that.
# For a sentence that was made out, and is nothing that the line does.
cannot_help: I'm afraid that's not something I can help with.
silence: Sorry, I didn't hear anything.
silence_2: Are you still there?

implicit_confirm: ["Okay, {values}.", "Got it, {values}.", "All right, {values}."]
confirm: ["Was that {values}?", "{values}, is that right?", "Did you say {values}?"]
select: ["Was that {options}?", "Did you say {options}?"]
any: any {slot}
with: with {value}
part_of_day: in the {value}
lunchtime: at lunchtime
night: at night
labelled: "{slot} {value}"

option:
  - I have {options}.
  - There's {options}.
  - On {offered_day}, I have {options}.
  - The {preference} is {options}.
  - The {preference} is {options}, on {offered_day}.
options:
  - I have {options}.
  - There's {options}.
  - I can offer {options}.
  - On {offered_day}, I have {options}.
earliest: earliest
latest: latest
cheapest: cheapest
arrives: You'd arrive at {options}.
pick: [Which would you like?, Which one suits you?]
nearest: ["The closest I have is {option}.", "The nearest is {option}."]
no_such_option: I'm afraid I have nothing else like that.
travel_day: That's on {travel_day}.
today_instead: Here's what I have for today.
estimated: The times are approximate.
request_stop: You may have to ask ahead for it to stop at {request_stop}.
read_back:
  - I have {values}.
  - So that's {values}.
  - I have {items}.
  - "I have {items}: {values}."
  - "So that's {items}: {values}."
way_out: "For the way out:"
way_back: "For the way back:"
coming_back: coming back {value}
back_too_soon: The way back has to leave after you arrive.
way_out_gone: The way out has already left, so I can only change when you come back.
total: That comes to {total}.
yes_or_no: I need a yes or a no.
ruled_out: ["All right, not {value}.", "Okay, not {value}."]
to_be_sure: Just to be sure.
unsure: ["Sorry, I'm not sure I got the {slot}."]
also: That's {values}.
note: "With a note: {note}."
question: [Is that right?, Is that correct?, Have I got that right?]
done: ["That's done. Your reference is {reference}.", "All set. Your reference is {reference}."]
dropped: All right, we'll leave it there.
commit_failed: I'm sorry, I couldn't get that confirmed in our system.

unknown: I've recorded that, but our system hasn't confirmed it, so please don't count on it yet. Your reference is {reference}.
refused: I'm sorry, we can't take that as it stands.
refused_because: "{message}"
just_taken: I'm sorry, someone has just taken that.
twin: I already have exactly this from a short while ago.
another: That would be a new booking, and the earlier one still stands.
other_booking:
  - You already have a booking.
  - "You already have a booking: {values}."
  - "You already have an order: {items}."
  - "You already have an order: {items}, {values}."
second_one: Do you want a second one?
one_moment: ["One moment, please.", "Just a moment."]
unavailable: I'm sorry, I can't reach our system just now.
resume: Now, back to where we were.

take_it: Would you like that one?
no_more: That's all I have.
closest: Here's the closest.
or_another: Or tell me another {slot}.
let_go: It would have to be another {slot}.

none_on_offer: nothing left
which_item: Would you like {options}?
first_item: What would you like?
items: ["Got it, {items}.", "Okay, {items}.", "All right, {items}."]
so_far: So far, that's {items}.
nothing_yet: There's nothing in your order yet.
check_item: ["Was that {items}?", "Did you say {items}?"]
check_item_2: ["Let me check one thing. Was that {items}?", "Just to check, was that {items}?"]
more_items: [Anything else?, Anything more?, Would you like anything else?]
more_items_2: [What else would you like?, What else can I get you?]
removed: I've taken off the {value}.
not_ordered: I don't have that in your order.
contains: Please be aware that, as it comes, the {item_name} contains {contents}.
some_contain: Please be aware that what you need to avoid is in the {dishes}.
many_contain: Please be aware that many of those contain what you need to avoid, so do ask me about any dish.
not_for_item: The {item_name} doesn't come with that choice of {slot}.
we_have: ["We have {dishes}.", "We have {dishes}, and {more} more."]
some_of: "{dishes}, and {more} more"
which_of_many: Which {kind} would you like?
which_of_these:
  - We have {dishes}. Which would you like?
  - We have {dishes}, and {more} more. Which would you like?
deal_part:
  - With the {item}, would you like {options}?
  - "The {item} comes with {how_many} of these: {options}. Which would you like?"
  - The {item} comes with a choice of {kind}. Which would you like?
  - The {item} comes with a choice of {kind}. Which {how_many} would you like?
next_part:
  - And for the next one in the {item}, would you like {options}?
  - "The {item} has {how_many} more of these: {options}. Which would you like?"
  - The {item} has one more choice of {kind}. Which would you like?
  - The {item} has {how_many} more choices of {kind}. Which would you like?
not_in_deal: The {item_name} is on top of the {deal}.
forgone: I'll leave out the {kind}, though the price is the same.
saving: That's with {saving} off, at the price of the {saving_as}.
delivery_fee: That includes {delivery_fee} for delivery.
free_delivery: Delivery is free.
fee_to_come: A delivery may cost more.
between: between {least} and {most}
under_minimum: The minimum for delivery is {minimum}, and that's {short} short.
add_or_collect: Would you like to add something, or collect it instead?
outside_area: I'm sorry, we don't deliver to {value}.
collect_instead: Would you like to collect it instead?
too_soon: The earliest that we can do is {value}.
too_late: I'm sorry, it's too late for today. We're open {hours}.
too_late_to_deliver: I'm sorry, it's too late to deliver today, but you can still collect.
another_day: For which other day would you like it?

spell_name: Could you spell the {slot} for me?
calling_number: Shall I use the number you're calling from?
spell_address: Please say the house number, and then spell the street.

without_proof: If you don't have it, say operator. For something new, say start over.
whose_booking: What name is it under?
not_found: I can't find a booking with those details.
booking:
  - I have it here.
  - "I have it here: {values}."
  - "I have it here: {items}."
  - "I have it here: {items}, {values}."
that_one: Is that the one?
several: I have more than one booking for you.
all_of_it: This would cancel all of it.
cancel_it: Shall I cancel it?
cancelled: That's cancelled.
change_it: Shall I change it to that?
changed: That's changed. Your reference is still {reference}.
# Where the task's `done` tells no reference.
changed_plainly: That's changed.
stands: All right, I'll leave it as it is.
gone_booking: I'm sorry, that booking has been cancelled in the meantime.
outdated: That booking has just been changed by someone else, so I haven't touched it.
passed: The time for that booking has passed, and I have nothing upcoming with those details.
unchanged: That's how the booking already stands, so nothing has changed.
not_yet_cancelled: I haven't cancelled it yet, and I need a yes or a no.
still_stands: Your booking still stands as it was.
untouched: I haven't changed or cancelled that booking.
draft_dropped: All right, I've dropped what we just started.
earlier_stands: Anything that you booked before still stands.
cancel_earlier: Do you also want to cancel something that you booked before?
change_earlier: Do you mean a booking that you made before?
cannot_cancel: I'm afraid I can't cancel on this line, so anything that you've booked still stands.
cannot_change: I'm afraid I can't make changes on this line, so anything that you've booked stands as it was.
only_this_call: I'm afraid I can't get at anything from an earlier call, so it stands as it was.
cancel_instead: I can cancel it and take a new one, or you can say operator.
ask_for_person: To reach a person, say operator.

emergency: This may be an emergency. Please hang up and ring {emergency_number} now.
after_emergency: If it isn't one, how can I help?

answer: The {slot} is {value}.
answer_later: I can tell you that once I have a few details.
no_answer: I'm afraid I don't have that information.
unanswered: I'm afraid I don't have an answer to that.
which_question: Are you asking about {first}, or about {second}?
that_question: Are you asking about {first}?
taught_question: "Just to check, do you mean: {first}?"
taught_answer: "{message}"
suggest: That could be one for {value}. Shall we go with that?
that_day: Would that be for {value}?
noted: I'll make a note of that.
unlisted: ["Sorry, I don't have that {slot}.", "Sorry, I don't have {heard} on my list."]

no_such_date: There's no such date as {value}.
no_such_time: There's no {value} on that day, because the clocks go forward.
past: "{value} has already passed."
future: "{value} is still in the future."
too_small: The {slot} has to be at least {min}.
too_large: The {slot} can't be more than {max}.
length: That's not the right number of digits for the {slot}.
vague: I need a more exact {slot}.
no_year: I need the {slot} with its year.
needed: I do need to know the {slot}.
same: The {other} and the {slot} can't both be {value}.
none_left: There's nothing left on {value}.
no_timetable: I'm afraid I have no timetable for {value}.
too_early: The {slot} has to be after the {other}.
sold_out: I'm sorry, we're out of {value}.
full: I'm sorry, we're fully booked then.
closed_day: I'm sorry, we're closed on {value}.
closed_time: I'm sorry, we're not open at {value}. We're open {hours}.
closed_now: I'm sorry, we're closed just now. We're open {hours}.
nothing: ["I'm afraid I have nothing.", "I'm afraid I have nothing that matches {values}."]
nothing_fits: [I'm afraid I have nothing free., "I'm afraid I have nothing {values}."]
not_together: I can't fit a {value} into one visit, so let's book them one at a time.
not_theirs: ["{person} doesn't do that, but I can offer you {options}.", "For that, I can only offer you {options}."]
not_in: "{person} isn't available on {value}."
booked_up: "{person} has nothing free on {value}."
too_far: I can only book as far ahead as {last_day}.
no_table: I'm afraid I can't take a party of {value}. To reach a person, say operator.
price_from: from {value}
no_charge: free
offered: We can do a {value}.
not_offered: I'm sorry, we don't have {heard} on our list of services.
which_service: We offer {on_offer}. Which would you like?
not_free: I don't have {value} free.
book_it: Would you like to book that?
one_by_one: Let's book them one at a time.
next_visit: Now for the next one.
no_price: There's no set price for a {value}, so we'd have to give you a quote.

restart: All right, let's start over.
back: Going back.
wait: [Of course. Take your time., Sure. Take your time.]
help: I'll take you through it one question at a time.
commands: You can also say repeat, go back, start over, or operator.

keypad_yes_no: You can also press 1 for yes, or 2 for no.
keypad_choice: You can also press 1 for the first, or 2 for the second.
keypad_choices: You can also press 1 for the first, 2 for the second, and so on.
keypad_amount: You can also key in the amount as a whole number, and then press pound.
keypad_digits: You can also key it in, and then press pound.
keypad_date: You can also key in the month and the day, two digits each, and then press pound.
keypad_birth_date: You can also key in the month and the day, two digits each, then the four digits of the year, and then press pound.
keypad_time: You can also key in the time as four digits, by the 24-hour clock.
keypad_letters: You can also spell its first four letters on the keypad.
keypad_person: To reach a person, press 0.

transfer: Of course. Let me find someone for you.
hand_over: I'm sorry, this needs a person. Let me find someone for you.
nobody: Nobody is free right now, but someone can call you back.
carry_on: All right, let's carry on.
give_up: I'm sorry that I couldn't help. Please try again later. Goodbye.
gone: I can't hear you, so I'll hang up now.
too_long: I'm sorry, I have to end the call here. Goodbye.

# How lists are joined.
and: and
or: or
