# How callers order items and change an order. Model-written; docs/engine/understanding.md explains it.

# Phrases by the part that they play. They weigh on what the reader says, and stand in for it on a
# line without one. The longest wins, and `(a|b|)` is one of these, or nothing.
cues:
  a: [a, an]
  the: [the, my, our, her, their, both the]
  it: [it, that, this, those, these, them, em, (that|this) one]
  of_them: [of (them|em|those|these|which)]
  all: [(both|all) of (them|em|those), (them|em|those) (both|all), they (are|should) (both|all),
        theyre (both|all), all (drinks|the drinks|with)]
  first: [(the |)first one, the first (item|drink)]
  second: [(the |)second one, the second (item|drink)]
  third: [(the |)third one, the third (item|drink)]
  last: [(the|that) last (one|item|thing|drink)]
  rest: [the (other|others|rest), the other (one|ones|two)]
  one: [ones]
  portion: [(cup|cups|order|orders|slice|slices|glass|glasses|bottle|bottles|can|cans|piece|pieces) of,
            (bag|bags|side|sides|side order|side orders|portion|portions|bowl|bowls) of,
            of your, x, size, sized, nice, lovely, plain, plain old, good old, fresh, normal, ordinary,
            standard, proper, (pot|pots|mug|mugs) of]
  times: [times]
  twice: [twice]
  just_one: [(just|only) the one]
  # `further` is `more` in "two more lattes", and `extra` in "more foam".
  further: [more, additional]
  extra: [extra, double, double the, (lots|a lot|loads|plenty|a ton|tons) of,
          (go |)heavy( on| on the|)]
  light: [light, less, (go |)(light|easy) (on|with), (a|just a) (little|bit|touch|drizzle)( of|),
          (a|just a) (little|tiny|teeny|teensy|wee|small) bit( of|),
          (a|just a) (little |tiny |teeny |wee |small |)(drop|dab|smidge|pinch|hint) of,
          not (much|too much|too many|a lot of), a small amount of]
  measure: [(pump|pumps|shot|shots|splash|dash|scoop|scoops|spoon|spoons|spoonful|packet|packets)( of|)]
  and: [and, plus, or, nor, as well as]
  but: [but, so, because, since]
  with: [with, along with]
  to: [to, into, for]
  more: [also, add, another, a second, throw in, as well, (dont|do not) forget,
         you (forgot|missed), missing]
  again: [one more, another (one|of those|of them)]
  same: [another of the same, (the |)same (thing |)again, the same( thing|), same (for|but), ditto, likewise,
         double (it|that)]
  "no": ["no", nah, nope]
  without: [without, not, minus, hold, hold (the|any), hold on the, without any, no more,
            free of, avoid, except, (dont|do not) (add|put|include)]
  # With "it" or "that", `remove` takes the last item off. `cancel` needs a name, since
  # "cancel that" may be about the whole order.
  remove: [remove, drop, delete, ditch, lose, get rid of, take (off|out|away) (the|my|that|those),
           cross (off|out)]
  cancel: [cancel, scratch, scrap, strike, forget, forget about, never mind, nevermind, nix,
           (dont|do not|no longer|dont really) (want|need), (didnt|did not|never) (order|want|ask for|say)]
  take: [take]
  "off": ["off", out]
  make: [make]
  change: [change, changed, switch, switched, swap, replace, exchange, turn, upgrade, update]
  correction: [i (mean|meant|said|asked for|wanted|ordered), or rather, should (be|have been),
               (needs|supposed|meant) to be]
  instead: [instead]
  instead_of: [instead of, rather than, in place of]
  # A clause with one of these orders nothing. `inverting` asks only at a clause's start.
  asking: [what, whats, why, how (much|many|big|large|strong|long|is|do|hot|spicy|mild|sweet), tell me, explain,
           describe, do you know, id like to know, want to know, price, prices, cost, costs, question about]
  inverting: [which, is, are, does, do (the|your|they|any), has the]
  opener: [ive, we, wed, were, he, she, its, can( i| we| you| it|), could, may, would, will,
           let me, lemme, lets, give me, gimme, giz, give us, do us, get me, do you, what i (want|need|would like),
           is (it possible|there any way|there a way), would it be possible]
  filler: [um, uh, er, oh, well, okay, sorry, wait, by the way, hmm, hm, hmmm, mm, ah, erm, ooh, oops,
           (you know|tell you|guess) what, go on, hang on, oh right, right then, alright]
  # These are shades of others, as `SHADES` in understanding/orders/units.py has them.
  speaker: [i]
  of_the: [of (the|my|our)]
  # It is only words, unless an item and "off" follow.
  take_a: [take (a|an)]
  something: [something, anything]
  # The line asks for the count, or the kind, of an item beside one of these.
  too_many: [too many, (too few|not enough)]
  wrong: [(is|are) (wrong|not right), (isnt|arent) right]
  one_fewer: [one (less|fewer), (thats |)one too many]
  # The count after one of these is the line's, which the caller goes on to put right.
  reporting: [(youve|you have) (got|put|put down|written|written down|given me|done), you (put|said|wrote|gave me)]
  # The counts beside one of these take the place of those that the order has.
  overall: [in total, in all, altogether, all told, between them]
  # At the end of a phrase, it joins nothing.
  then: [then]
  some: [some, a few, several]
  keeping: [(dont|do not) (drop|remove|delete|lose|cancel|skip), (stick|stay|sticking) (with|to)]
  # Unlike "take", these never order.
  leaving: [leave, cross, knock]
  # It orders the item that the line has just told of.
  adding_it: [(stick|chuck|pop|put|bung|throw) (one|it|that|one of those|one of them) (on|in)]
  naming: [(my |the |)names, (my |the |)name is, (in the |under the |)name of, under the name]
  # Unlike "cancel", it is as often said of a part of an item: "skip the sleeve".
  forgoing: [skip, leave (off|out)]
  # It may join the words of a name: "a tea of mint".
  of: [of]
  # With one of these, a number is the new count of an item that the order has.
  actually: [actually, in fact]
  enough: [(is |are |will be |would be |should be |)(plenty|enough), (will|would|should) (do|suffice)]
  # Before an option, these refuse it: "not too big".
  too: [too]
  not_too: [(not|nothing) too, not (so|very)]
  # A reason for a no, whose words order nothing.
  dislike: [(dont|do not|doesnt|does not) (really |)(like|fancy), hate, hates, cant stand, not keen on,
            not a fan of, (sick|tired) of]
  # A bare number after one of these is an age.
  being: [im, hes, shes, whos, (he|she|who) is, (hes|shes|) (turning|turned|just turned), aged]
  both: [both]
  # Before an option, it is an `all`.
  every: [all]
  # An item with one of these is counted by the people whom it is for.
  each: [each, apiece, each of (them|em|those), per (person|head), a head]
  everything: [everything]
  # Every item of the order is wanted again.
  doubled: [(double|double up|double up on) (everything|the lot|it all|all that|all of it|all of that),
            (double|double up|double up on) (that|this|the|my|our) (whole |)order,
            (all that|all of that|everything|the whole order|the whole lot) (twice|again|times two)]
  # What callers say of themselves. It is no request, and names no dish.
  remark: [(on|off) (a|the|my) (diet|detox|wagon|health kick|fitness kick|health drive), (for|as) a (little |)treat, for my sins,
           (trying to be|being) (good|healthy|naughty), (watching|minding) (my|the) (weight|figure|waistline|calories),
           (treating|spoiling) (myself|ourselves), (cheat|pay) day, payday, counting (the |)calories,
           cant be (bothered|arsed) (cooking|to cook), (feeling|im|were) (lazy|greedy|peckish|starving|hungover)]
  # A number before one of these counts no item.
  money: [pence, p, quid, pound, pounds, cents, dollar, dollars, bucks, euro, euros]
  everyone: [for (everyone|everybody), all (round|around)]
  # The first of these, with the first `and`, is put before other people to have them counted.
  caller: [me, myself]
  caller_will: [id, ill]
  company: [of us]
  # These say whose one of several like items is.
  mine: [mine, mines, hers, (my|her|his) one]
  his: [his]
  anew: [(start|begin) (over|again|afresh|all over|all over again|over again|from scratch|from the beginning)]
  # What follows one of these says more exactly what came before: "a coffee, maybe a latte".
  namely: [maybe, perhaps, preferably, ideally, namely, specifically, probably, say, something like, lets say]
  like: [like]
  # Before a deal, it says that what was ordered is to go into that.
  as: [as]
  # An item's name before one of these is no item: "the coffee run".
  compound: [run, runs, break, party, night, morning, time, shop, place, person, people, drinker, drinkers,
             lover, lovers, fan, addict, snob, habit, machine, maker, table, round, date, club, order, fix]
  wanting: [(can|could|may) (i|we) (get|have|order), (id|wed|i would|we would) like,
            (ill|i will|well|we will) (have|get|try|go for)]
  about: [(what|how) about]
  only: [just, only, only (need|want|wanted), all (i|we) (want|wanted|need) (is|was)]
  please: [please]
  afresh: [(scrap|scratch|forget|cancel) (all that|all of that|all of it|everything|the lot)]
  usually: [usual, usuals, usually, normally, ordinarily, typically, most days, last time, was (going to|gonna)]
  # What follows it, to the end of its phrase, is not ordered.
  had: [(ive|weve|i have|we have|hes|shes|theyve) (already |just |)had, (i|we|he|she) (already|just) had,
        (ive|weve|i have|we have) already got]
  ago: [last (week|night|month), the other (day|night|week), yesterday]
  courtesy: [thanks, thank you, bye, goodbye, for (now|today|me|us), i think]
  finished: [(thats|that is|thatll be|that will be|that would be|thatd be|that should be) (all|it|everything),
             (thats|that is) (all|everything) i (need|needed|want|wanted),
             (thatll|that will|that should|that ought to) do( it| me| us|),
             (thats|that is) (plenty|enough|the lot|my lot|our lot|everyone|everybody), that does it,
             (thats|thatll be) (us|me|your lot)( done|),
             (just|only) (that|this), nothing (else|more),
             that covers (it|everyone|everybody|everything|us),
             (im|i am|were|we are) (done|all set|finished), (thats|that is) (my|the|our) (whole |)order]
  card: [my card number]
  # These hold a cue or a value, and are none.
  word: [one more (thing|time|question), (no|not any) allergies, to go (with|ahead), (start|finish) off,
         (dont think|not sure|not|if) (thats|that is) (all|it|everything|enough), changed my mind, hold on,
         good to go, (have|got|sell|make|serve|offer|carry) here,
         (ill|well|i will|we will|gonna|going to) take (it|that|them|em|those|these) out,
         the same (order|bill|ticket|time), make sure, (why|if) not, no (thanks|thank you|problem|worries), thanks a lot,
         pastry, pastries, beverage, beverages, treat, treats,
         (hot|cold|warm|cool) (drink|drinks|beverage), something (hot|cold|warm|cool)]

# What callers call the line. A menu may have these too.
endearments: [honey, sugar, sweetie, sweet pea, pumpkin, cupcake, duck, hen, chicken, sausage]
# After "that's all", these add nothing.
addressing: [boss, mate, pal, buddy, chief, love, luv, darling, dear, pet, man, bro, sir, my friend, my love, ta, cheers,
             really, then, tonight, today]

# It rules out a kind of a dish: "a coke, not diet".
contrast: not
# The kind that is left without what the others are named for.
plain: plain
# A dish's place among its like: "the second korma".
ranks: {first: "1", second: "2", third: "3", last: last}

# A note that matches one of these regular expressions says what somebody must not have.
avoiding: ['all?erg\w+', 'intoleran\w+', 'co?eliacs?', 'anaphyla\w+', 'sensitiv\w+', 'react\w*', 'avoid\w*', 'no', not,
           nothing, without, free, cant, cannot, mustnt, dont, doesnt, ill, sick]
# Whoever avoids one of a row is warned of a dish whose `allergens` have any of it.
allergens:
  - [nut, peanut, almond, cashew, pistachio, walnut, hazelnut, pecan, macadamia]
  - [gluten, wheat, barley, rye, coeliac, celiac]
  - [dairy, milk, lactose]
  - [shellfish, crustacean, mollusc, prawn, shrimp, crab, lobster, seafood]
  - [fish, seafood]
  - [soy, soya]
  - [sulphite, sulfite]
  - [egg]
  - [sesame]
  - [mustard]
  - [celery]
  - [lupin]

# The words before a dish's number, and those that make it the number of something else.
numbers:
  one: [number, dish, item, num]
  several: [numbers]
  short: "no"
  # It goes before the name that takes the place of "number 9" in "take off number 9".
  article: the
  of_other_things: [phone, telephone, mobile, contact, house, flat, door, apartment, room, order, card, my, our, at, were, from]
  # In a turn with one of these, "a fifty" is money.
  paying: [pay, paying, cash, got a, change (for|from|of)]

# Regular expressions for a question about a part of the menu, and for one about the part in hand.
browsing:
  - '(?:what|which)(?: (?:kinds?|sorts?|types?) of| other| different)? {kind}(?: dishes| options)?(?= (?:do|dyou|have|you|ya|youve|are (?:there|on|you|available)|is there|can|could|please)\b|$)'
  - '(?:what|anything|something)\b.{0,24} (?:for|in the way of|by way of|in terms of) (?:an? |the )?{kind}(?= (?:then|please|today|tonight)\b|$)'
  - 'what(?:s| is| are)(?: on| in(?=.* (?:menu|list|section)))? (?:your|the) {kind}(?: menu| list| section| options| dishes)?(?= (?:again|then|please|you)\b|$)'
  - '(?:tell me|read|list|name|through|hear|remind me)(?: me| out| about| of| what)* (?:the|your) {kind}(?: dishes| options)?(?= (?:again|are|you|please|for me)\b|$)'
  - '(?:you (?:have|do|sell|got)|got|are there|is there) any {kind}(?: dishes| options)?(?= (?:at all|then|please|on|today|tonight)\b|$)'
  - '^(?:and |oh )?any {kind}(?= (?:at all|then|on|today|tonight)\b|$)'
# These may be about a single dish, or one that the menu lacks.
stocking:
  - '(?:do you (?:still )?(?:have|do|sell|make)|have you got|dyou do)(?: an?| any| the)? {kind}(?: dishes)?(?= (?:at all|tonight|today)\b|$)'
# With one of these, the question is about a diet, which the domain's own answers know.
diets: [vegans?, vegetarians?, veggies?, halal, kosher, gluten, dairy, co?eliacs?]
going_on:
  - 'what else'
  - '(?:what|which) (?:kinds?|sorts?|types?|ones) (?:are there|have you got|do you (?:have|do))$'
  - 'any(?:thing)? (?:others?|more)$'
  - '(?:what|which)(?:s| is| are)?(?: the| my)? (?:others?|rest|options|choices?)'
  - '(?:what|which)(?: ones)? (?:have you got|do you (?:have|do)|is there|are there|can i (?:have|choose))$'
  - '(?:go|carry) on$'
  - 'keep going'

# The same, for a question about what has been ordered.
so_far:
  - 'what(?:s| is| have| did)? (?:i|ive|we|weve|you|youve|that) (?:got|ordered?|have|down)(?: down| for me| there)* (?:so far|already)'
  - 'what (?:have|did) (?:i|we) (?:just )?(?:ordered|order|asked? for)'
  - 'what(?:s| is| have you got)(?: down)? (?:on|in|for) (?:my|the|our) order'
  - '(?:read|repeat|run through|go through|go over|recap|remind me of)(?: me| back)* (?:my|the|our) (?:whole )?order'
  - 'read (?:me |us )?(?:(?:it|that|them|everything)(?: all)? )?back'
  - '(?:tell me|read|repeat|run through|go through|go over|check|remind me)(?: me| us| out)* what (?:i|ive|we|weve|you|youve)(?: have)? (?:got|ordered|said|have|put)(?: down| there| for me)*(?: again| please)*$'
  - 'what have (?:i|we) got(?: there| now| again| then)*$'
  - 'what have you (?:got|put|written) down'

# The same, for whether the shop delivers at all.
delivering: ['(?:do you|dyou)(?: guys| lot| still)? (?:deliver|do deliver(?:y|ies))(?: at all| tonight| today)?$']

# A length of time ends in one of these, the first of which may go unsaid. It is a time of day after `from_now`.
durations: [minutes, minute, mins, hour]
from_now: in

# A run of digits as long as a card's is read as this, so that the domain can answer it.
card_number: my card number

# A request that the menu has no option for goes on the order in these words.
item_note: "{request} for the {item}"
# The request for a second choice, of which a dish holds one.
second_choice: "{choice} as well"

# Examples for every domain with items, so that a recogniser knows the cues. {options} is a few of
# the item's slots, and {option} is one.
examples:
  - a {options} {head}
  - a {head} with {option}
  - and a {options} {head} please
  - "{count} {options} {head}"
  - and {count} {head} with {option} and {option}
  - I'd like a {options} {head} with {option}
  - can I get {count} {head}
  - I'll also have a {head}
  - add another {options} {head} too
  - one more {head} as well
  - a {head} without {option}
  - a {head} with no {option} or {option}
  - with extra {option}
  - add {option} to the {head}
  - make the {head} a {option}
  - make it {option} instead
  - make that {count} {head}
  - make them both {option}
  - one of them {option} and the other {option}
  - the {head} should be {option}
  - change the {head} to {option}
  - switch it to a {head}
  - swap that for a {head}
  - replace it with a {head}
  - a {head} instead of that
  - drop the {head}
  - remove the {head} from my order
  - cancel the {head}
  - skip the {head}
  - forget the {head} after all
  - take the {head} off
  - leave out the {option}
  - hold the {option}

# The same, for a menu that has numbers or categories.
menu_examples:
  - a number {number} please
  - two of number {number}
  - and a number {number}
  - can I have number {number}
  - what {category} do you have
  - which {category} have you got
