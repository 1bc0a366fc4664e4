# Model-written word lists, in the spelling of `offhook.domain.words`.

# A sentence that holds one of these is no plain yes, whatever else it holds.
hedges: [
  but, if, unless, except, although, though, however, provided, as long as, only, instead, or,
  maybe, perhaps, possibly, probably, might, guess, suppose, depends, almost, nearly, unsure,
  wait, hold, hang on, stop, cancel, actually, before, later, yet, let me, first, change,
  "no", not, never, nope, dont, doesnt, didnt, isnt, wasnt, wont, cant, cannot, wouldnt, wrong,
  is that, is it, is this, was that, are you, should i, shall i, do i, did i, can i, what, said, says,
  why, how, when, where, which, who, would i, will it, does it, would it
]

# Sayings that hold a hedge and are none.
reassurances: [why not, no problem, no worries, no doubt, not a problem, cant wait, that is it,
  what i said, what i want, what i wanted, what i need, what i would like, what id like, what i asked,
  yeah no thats right, yeah no thats correct, yeah no thats perfect, no yeah thats right,
  no yeah thats correct, no yeah thats perfect]

# A new clause may start at one of these. The first also joins values.
joiners: [and, also, but, so, plus]

# Finds what is booked or ordered in a task's examples: the "flight" of "I need a flight".
thing: '\b(?:a|an) ([a-z]{3,})(?= (?:from|to|for|on|at)\b|$)'

# Everyday words, which are never taken for the name of something that the domain lacks.
common: >
  a able about above across actually after afternoon again against ago ahead all allow almost alone
  along already also although always am among an and another answer any anybody anyone anything
  anyway anywhere apart are area arent around arrange arrive as ask asked asking assist at attend
  available away back bad be because become been before begin behind being believe below best better
  between big bit both break bring brother business busy but buy by call called calling came can
  cannot cant care case catch certain chance change check child children choose city class close
  come comes coming company conference continue cost could couldnt couple course cousin currently
  dad daughter day days dear decide did didnt different do does doesnt doing done dont down drive
  during each early easy eat either else end enough even evening event ever every everybody everyone
  everything exactly example expect fact family far fast father feel few figure finally find fine
  finish first follow for forget forgot found free friend friends from front full fun funeral
  further gave get gets getting give given glad go goes going gone gonna good got gotta great group
  guess guy guys had half hand happen happy hard has hasnt have havent having he head hear heard
  help her here hers herself hes high him himself his hmm hold holiday home honestly hope hoping
  hour hours house how however hurry husband i id idea if ill im important in indeed information
  inside instead interested into is isnt it itll its itself ive job join just keep kid kids kind
  knew know last late later learn least leave leaving left less let lets life like likely line
  listen little live long look looking lot love made make makes making man many matter may maybe me
  mean meant meet meeting mention might mind mine minute minutes miss mom moment money month more
  morning most mother move much must my myself name near nearby need needed needs never new next
  nice night nobody none nor not nothing now number of off office often oh old on once only onto
  open option options or order other others otherwise our ours out outside over own parents part
  partner pay people perhaps person phone pick place plan planning plans play please point possible
  prefer pretty probably problem purchase put question quick quickly quite rather reach read ready
  real really reason remember rest return run said same saw say saying says school search see seeing
  seem seems seen send set several shall she shes short should show side since sister sit small so
  some somebody someone something sometime somewhere son soon sorry sort sound speak special spend
  start stay still stop story stuff such suggest suppose take taken takes taking talk tell than that
  thats the their theirs them themselves then there theres these they theyre thing things think
  thinking this those though thought through till time times to together told too took total toward
  town travel traveling travelling tried trip try trying turn type uh um under understand
  unfortunately until up upcoming upon urgent us use used usually vacation very via visit visiting
  wanna want wanted wants was wasnt watch way we wedding week weekend well went were werent weve
  what whatever whats when where whether which while who whole whom whose why wife will wish with
  within without woman wonder wondering wont word work working world worry would wouldnt write year
  years yet you youd youll young your youre yours yourself youve

# Ways to say the same thing, which are swapped in a domain's own examples.
alike:
  - [I'd like to, I would like to, I want to, I need to, can I, could I, we'd like to, we want to,
     I'm looking to, I'm trying to, I was hoping to, I wanna, I have to, I'm calling to, help me, let me]
  - [I'd like a, I would like a, I want a, I need a, can I get a, can I have a, could I get a,
     we need a, I'm looking for a, get me a, give me a, I'll have a, find me a]
  - [can you, could you, would you, will you, please]
  - [book, reserve, buy, purchase, arrange]
  - [a reservation, a booking]
  - [do you have, have you got, are there, is there, do you offer]
  - [what's, what is, what will be, what about]
  - [what time, when, at what time]
  - [what, which]
  - [how much does, what does, how much will, what will, how much would]
  - [how much is, how much for, how much would be, what's the cost of, what's the price of]
  - [price, cost, charge, total]
  - [is it, is that, is this, will it be, is that one]
  - [does it, does that, will it, would it, does that one]
  - [how long is, how long's, how long will be]
  - [tell me about, I'd like to know about, I'm asking about, give me information on, I want to hear about]
  - [show me, list, give me, tell me, read me]
  - [information, info, details]
  - [leaving, departing, setting off]
  - [leave, depart, set off]
  - [go to, get to, travel to, head to]
  - [going to, heading to, traveling to, headed to, headed for, off to]
  - [I'm, I am, we're, we are, I'll be, we'll be]
