# How values are given, corrected and asked about, in any domain. Model-written.

lead_in:
  say:
    - (um|uh|well|okay|oh|so|er|let's see|hmm|ah|right|alright)
    - (I'd like|I would like|I want|I need|can I have|can I get|could I get|I'll have|I'll take|give me|we'd like|we need|I prefer)
    - (I'm looking for|I'm after|find me|do you have|is there|I was hoping for|I'm thinking|I was thinking)( a| an| something| some|)
    - (let's say|let's do|make it|say|how about|what about|maybe|probably|preferably|ideally|I think|I guess|just|only)
    - (it's|it is|that's|that would be|it'll be|it would be|it should be|I said|that will be)

tail:
  say:
    - (please|please|if possible|if you can|I think|I guess|{thankyou}|then|if that's okay)
    - (is fine|would be good|would be great|works|works for me|is good|sounds good|will do|would be best|is best)

answer:
  after: [request, request, request, request, select, invalid]
  draws: 900
  say:
    - "{value}"
    - "{neutral}"
    - "({lead_in} |){neutral}( {tail}|)"
    - "{value} please"
    - "{value}"
    - "{cued}"
    - "{lead_in} {value}"
    - "{lead_in} {value}( {tail}|)"
    - "{value} {tail}"
    - "{lead_in} {cued}"
    - "{cued} {tail}"
    - "{value} (and |){other}"
    - "{cued} (and |){other}"
    - (the|my) {name} is {value}

answer_oddly:
  after: [request]
  draws: 300
  odd: true
  say:
    - ({common} |){common} {value}( {common}| {junk}|)
    - "{lead_in} {value} {junk}"
    - "{junk} {value}"
    - "{value}"
    - "({common} |{junk} |){common} {neutral}"
    - "{lead_in} {junk} {cued} {common} {junk}"
    - "{common} {common} {common} {cued}( {common} {common}|)"

take_option:
  after: [select]
  draws: 140
  say:
    - ({lead_in} |){same}
    - (the|I'll take the|book the|give me the|let's do the) {same}( one| one| {thing}| please|)
    - the one (at|on|for|in) {same}

take_listed:
  after: [listing]
  draws: 160
  say:
    - ({lead_in} |){same}
    - (the|I'll take the|book the|give me the|let's do the) {same}(| one| {thing}| please)
    - the one (at|on) {same}
    - (|I'll take |I'd like |give me |book |let's go with )the {ordinal} (one|one|{thing})( please|)

volunteer:
  after: [hello, hello, request_other, request_other, reqmore, offer]
  draws: 520
  say:
    - "{several}"
    - "{lead_in} {several}( {tail}|)"
    - "{cued}"
    - "{lead_in} {cued}"
    - ({lead_in} |){unasked}( please|)
    - "{sentence}"
    - ({hello} |{lead_in} |){sentence}( {tail}|)
    - (the|my) {name} is {value}

volunteer_oddly:
  after: [hello, request_other]
  draws: 420
  odd: true
  say:
    - "{lead_in} ({junk} |){several} {junk}"
    - "{lead_in} {junk} (with|in the|for|that {junk}) {several}( {common} {common} {junk}|)"
    - "{common} {common} {junk} {common} {several}"
    - "{task} {common} {junk}( {common} {junk}|)"
    - "{task}"
    - "{task} (for|because of|to see|to visit) (a|my|our) {junk}( {junk}|)"
    - "{task} (with|and) {stray} {junk}"
    - (I have a|it's for a|there's a|we're going to a) {junk} (so |and |){task}

# A listed value is meant, whatever words of a new trade stand around it.
ramble:
  after: [hello, hello, request, request_other, offer]
  draws: 600
  odd: true
  say:
    - ({lead_in} |){chatter} {cued} {chatter}
    - ({lead_in} |)({chatter} |){cued} {chatter} {other}( {chatter}|)
    - "{lead_in} (a |){junk} (in the|that {junk}|with|{junk}) {cued} ({junk} of {junk}|{chatter})( {other}|)"
    - "{lead_in} (a |){cued} {junk} {junk} (that {junk}|in the|{chatter}) {other}"
    - "{chatter} {cued}( please|)"

ask_for_task:
  after: [hello, hello, hello, reqmore, request_other, offer]
  draws: 480
  say:
    - "{task}"
    - "{task}"
    - ({hello}|um|okay|so|well|actually|please|and) {task}
    - "{task} (please|{thankyou}|if possible|for me)"
    - "{task} {several}"

yes_with_more:
  after: [confirm]
  draws: 150
  say:
    - "{affirm} (and |){other}"
    - "{plain_yes} {same}( is right| please|)"
    - "{same}"

yes_with_task:
  after: [reqmore]
  draws: 40
  say: ["{plain_yes} {task}"]

plain_yes: {means: affirm, say: [(yes|yes|yeah|yep)]}
plain_no: {means: negate, say: [(no|no|no|nope|no no|no sorry|oh no|wrong)]}

correct:
  after: [confirm, read_back, read_back]
  draws: 620
  say:
    - "{plain_no} {value}"
    - "{plain_no} ({value}|{cued})( please| instead|)"
    - "{plain_no} (I said|I meant|I want|it's|make it|make that|it should be|I need|I asked for) ({value}|{cued})"
    - "{negate} (I said |it's |I want |)({value}|{cued})"
    - (actually|sorry|wait|I said|I meant|oh|hang on) ({value}|{cued})( instead|)
    - (actually |wait |can you |could you |can we |let's |)(make it|make that|change it to|change that to|switch it to|switch to|move it to|do) {value}( instead| please|)
    - (yes|yeah|okay|that's right|sure|fine|correct|almost) (but|except|only|but actually|oh wait|no wait|although) (make it |it's |change it to |I want |it should be |can you make it |)({value}|{cued})( instead|)
    - (yes|yeah|okay) (actually |and |)make (it|that) {value}
    - ({plain_no} |yes but |can you |I want to |please |)(change|switch|move|set|update) (the|my) {name} to {value}
    - ({plain_no} |actually |)(the|my) {name} (is|should be|was|needs to be) {value}
    - "{value}( instead|)"
    - "{cued}"
    - "{plain_no} {cued} (and |){other}"

replace:
  after: [confirm, read_back, request_other]
  draws: 480
  say:
    - ({plain_no} |)not {old} {value}
    - ({plain_no} |)(it's |I said |)not {old} (but|it's|I said|I want|make it) {value}
    - ({plain_no} |)(I said |it's |I want |I meant |){value} (and |)not {old}
    - ({plain_no} |)not {old_cued} (but |)({cued}|{value})
    - ({plain_no} |){cued} not ({old_cued}|{old})
    - (make it |I want |can I have |)({value}|{cued}) (instead of|rather than) {old}
    - (instead of|rather than) {old} (make it |I want |can I have |){value}
    - (change|switch|swap) {old} (to|for) {value}
    - ({plain_no} |)(not|it's not|I didn't say|I don't want|I never said|anything but|I do not want) ({old}|{old_cued})
    - ({plain_no} |){old} (is wrong|is not right|isn't right|doesn't work|is no good|won't work)
    - I (can't|cannot) (do|make) {old}( how about {value}|)

rule_out:
  after: [request, hello]
  draws: 60
  say:
    - (not|anything but|anything except|I don't want|definitely not|anything other than) {refused}
    - not {refused} {value}

cannot_do:
  after: [request, request, hello]
  draws: 110
  say:
    - (I|we) (can't|cannot) (do|make|manage) {refused}
    - "{refused} (doesn't work|won't work|doesn't suit|is no good|is bad)( for me|)"
    - "{refused}( is|'s) (out|out|no good)"
    - I'm (busy|tied up|not free|not around|unavailable) (on |){refused}

stumble:
  after: [request]
  draws: 130
  say:
    - "{dropped} (I mean|sorry|no|no wait|no sorry|sorry I mean|or rather|actually|actually no|no make that|oops) {value}"
    - "{dropped_cued} (I mean|sorry|no|no wait|no sorry|sorry I mean|or rather|actually|no make that) ({value}|{cued})"

stumble_unasked:
  after: [hello, request_other]
  draws: 110
  say:
    - ({other} |{lead_in} |){dropped_cued} (I mean|sorry|no|no wait|no sorry|sorry I mean|or rather|actually|no make that) ({value}|{cued})

stumble_in_sentence:
  after: [hello]
  draws: 70
  say: ["{dropped_sentence} (I mean|sorry|no|no wait|sorry I mean|or rather|no make that) {value}"]

change:
  after: [read_back, read_back, confirm, request_other, which_slot, select]
  draws: 260
  say:
    - ({plain_no} |yes but |wait |)(the|my) {wrong_name} (is wrong|is incorrect|isn't right|is not right|is off|was wrong|needs to change|needs changing)
    - ({plain_no} |yes but |actually |)(I want to |I'd like to |I need to |can I |can you |could we |let's |please |)(change|fix|correct|switch|update|modify) (the|my) {wrong_name}( please|)
    - ({plain_no} |)(that's the |you have the |you've got the |it's the |)wrong {wrong_name}
    - ({plain_no} |)you (got|have) (the|my) {wrong_name} wrong
    - ({plain_no} |)(I want |I need |can I have |can I pick |how about |)(a different|another) {wrong_name}
    - ({plain_no} |)(not that|that's not the right) {wrong_name}
    - (go back to|everything but|it's all right except|all good apart from) the {wrong_name}

amend:
  after: [booked]
  draws: 240
  say:
    - "{amends}(actually |sorry |wait |oh |yes |)(can I |can you |could we |please |I need to |)(change|move|switch) (it|that) to {value}( instead|)"
    - "{amends}(actually |sorry |wait |oh |)(can you |can we |)make (it|that) ({value}|{cued})( instead|)"
    - "{amends}(actually |sorry |wait |oh no |)(I meant|it should be|it should have been) ({value}|{cued})"
    - "{amends}(actually |sorry |)(can I |can you |I need to |I'd like to |)(change|move|switch) the {name} to {value}"
    - "{amends}(actually |sorry |wait |yes |)(can I |can you |I need to |I'd like to |I want to )(change|move) (it|that)"
    - "{amends}(sorry |wait |oh |)(I made a mistake|I got that wrong|I gave you the wrong {name})"

undo:
  means: restart
  after: [booked]
  draws: 40
  say:
    - (actually |sorry |wait |no wait |oh )(can you |please |)(cancel|scrap|undo) (it|that)( please|)

name_the_slot:
  after: [which_slot]
  draws: 170
  say:
    - (the |the |my |um the |just the |it's the |){wrong_name}( please|)
    - (the |){wrong_name}
    - the {name} (should be|is|to) {value}
    - ({cued}|{value}|make it {value})

recall:
  after: [request_other, read_back, confirm, question]
  draws: 110
  say:
    - (sorry |)(what|which) {asked_name} (did I say|did I give you|do you have|have you got|was that|was it|is that|is it|did you say|did I pick)( again|)
    - (what's|what is|what was|remind me of|can you tell me|can you repeat|read me) (the|my) {asked_name}( again|)

check:
  after: [offer, read_back, question]
  draws: 110
  say:
    - (is it|is that|was that|is this|so is it|and is that|is that one|will it be) ({checked}|{checked_cued})
    - (did you say|did I say|do you have it as) {checked}

ask:
  after: [offer, select, read_back, question, hello, request, reqmore]
  draws: 520
  say:
    - "{question}"
    - "{question}"
    - (and|um|okay|so|sorry|wait|first|before that|by the way|one question|also|but|hang on) {question}
    - (can you tell me|do you know|I'd like to know|I was wondering|could you tell me|just wondering) {question}
    - "{question} (please|again|then|for that|for that one|on that one|though|exactly)"
    - (what's|what is|can I have|can I get|give me|tell me|I need|may I have|could you give me|what about) (the|their|its) {topic}( please|)
    - (the |and the |){topic}( please|)

ask_oddly:
  after: [offer, select, read_back, question, hello, request]
  draws: 240
  odd: true
  say: ["{question}", "{question}", "{question} (for|on|with) (the|this|that|my) {thing}"]

ask_more:
  after: [offer, read_back, question]
  draws: 200
  say:
    - "{question} and {question}"
    - (what's|can I have|) the {topic} and (the |){topic}
    - (yes|yeah|okay) but {question}
    - "{affirm} {question}"
    - "{affirm} (and |){question} (and |){question}"
    - "{plain_yes} {task}"
    - "{plain_no} {question}"

not_listed:
  after: [request, request, invalid, confirm]
  draws: 300
  odd: true
  say:
    - "{unlisted}"
    - "{unlisted}( please|)"
    - (um|it's|I said|I'd like|I want|how about|do you have|make it) {unlisted}
    - "{unlisted_cued}"
    - "{plain_no} ({unlisted}|{unlisted_cued})"

not_listed_unasked:
  after: [hello, hello, request_other, read_back]
  draws: 220
  odd: true
  say:
    - "{unlisted_sentence}"
    - "{unlisted_sentence}"
    - ({lead_in} |){unlisted_cued}( {other}|)
    - "{other} {unlisted_cued}"

# A bare number answers the question asked, or nothing.
stray_number:
  after: [request_other]
  draws: 60
  odd: true
  say: ["{stray}"]

stray_name:
  draws: 50
  odd: true
  after: [hello, request, request_other]
  say: ["({chatter} |)(in the|of|a|kind of) {name}"]

counting:
  after: [hello, offer, request_other, read_back]
  draws: 90
  odd: true
  say:
    - (I have|is there|are there|with|it has|there are|I saw|we've got|only) {stray} {junk}( {common}|)
    - "{common} {junk} {stray} {junk}"
