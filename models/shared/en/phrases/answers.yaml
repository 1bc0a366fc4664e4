# Yes, no and what lies between. Model-written; docs/engine/understanding.md explains the notation.

affirm:
  means: affirm
  after: [confirm, read_back, question, confirm, read_back, offer, select, reqmore, request]
  draws: 600
  say:
    - "yes"
    - (yeah|yep|yup|yah|yea|aye|ya|yes yes|yeah yeah)
    - (yes|yeah|yep) (please|indeed|it is|I do|I would|I am|sure|of course|okay|sir|ma'am|you can|we do)
    - (um|uh|oh|well|okay|alright|so|ah|uh huh|mhm) (yes|yeah)( please|)
    - (yes |yeah |yep |)(that's|that is|it's|this is) (right|correct|fine|good|great|perfect|okay|it|the one)( for me| for us|||)
    - (yes |yeah |)(that's|that is|this is) (exactly |just |)what I (want|wanted|need|would like|asked for|said)
    - (yes |yeah |)(that's|that is|it's|everything is|everything's) (all |quite |absolutely |exactly |)(right|correct)
    - (correct|right|exactly|precisely|affirmative|confirmed|confirm|indeed|agreed|spot on|perfect)
    - (sure|certainly|absolutely|definitely|of course|sure thing|for sure|by all means|you bet|totally)
    - (yes |yeah |okay |)(that |that all |it |)(sounds|looks|seems) (good|great|right|fine|perfect|lovely|correct)( to me|)
    - (yes |yeah |)(that|it) (works|will work|would work|suits me|will do|should work)( for me| for us| fine|)
    - (yes |yeah |)(that would|that'd|that will|that'll) be (great|fine|good|perfect|lovely|nice|wonderful)
    - (yes |yeah |)(you got it|you've got it|you have it right|you got that right|all good|all correct|works for me)
    - (yes|yeah|yep) (perfect|great|good|fine|excellent|lovely|wonderful|brilliant|awesome|exactly|correct|right|absolutely)
    - (yes |)I (confirm|agree|accept)( that| it| the details|)
    - (sure |yes |yeah |)why not
    - (sure|yes|yeah) (no problem|no worries)
    - (yes|yeah|yep) (that's|that is|that sounds|that would be) {junk}

# Among so many ways to say yes, the commonest would be drawn only once or twice.
usual_yes:
  means: affirm
  after: [read_back, read_back, confirm]
  draws: 90
  say:
    - that's (right|right|correct|it|fine|good)
    - (sounds good|sounds right|go ahead|it is|correct)

# A yes with a sigh or a flourish. Its "no" is a manner of speech only before "that's right".
colourful_yes:
  means: affirm
  after: [read_back, read_back, confirm, question]
  draws: 130
  say:
    - (yes|yeah|yep) (I'm afraid so|I am afraid so|unfortunately|sadly|I think so|I believe so|very much so)
    - (unfortunately|sadly|I'm afraid) yes
    - (yeah no|no yeah) that's (right|correct|perfect)
    - (yes|yeah|yep|aye) (that's|that is) (grand|smashing|super|ideal|brilliant|lovely|spot on|bang on|the ticket)
    - (yes|yeah|yep) (that'll do|that will do|that'll do nicely|that suits|that suits us|go on|please do)
    - (yes|yeah) (it is|it does|we are|we would|I have|he is|she is|you have|you may)( indeed|)

proceed:
  means: affirm
  after: [read_back, read_back, question, confirm]
  draws: 320
  say:
    - (book|book|reserve|order|confirm|do) (it|that)
    - (yes |yeah |okay |sure |alright |please |great |)go ahead( please| then| with it| with that|)
    - (yes |yeah |okay |sure |please |great |perfect |)(book|reserve|order|confirm|do) (it|that)( please| now| for me| then|)
    - (yes |okay |)(go ahead and|you can|please|let's) (book|reserve|order|confirm|do) (it|that)
    - (yes |yeah |okay |)(please do|go for it|let's go|let's go with that|proceed|please proceed|go on then|lock it in|put it through)
    - (yes |okay |please |)(make|place|confirm|complete) (the|my) (booking|order|reservation|appointment)
    - (yes |yeah |okay |great |)(I'll|we'll|I will) take (it|that)
    - (yes |yeah |okay |)(book|reserve|confirm|I'll take) (the|that|this) {thing}
    - (yes I'd like to|yes I would like to|I'd like that|I would like that|I'd love to|I'd love that)

negate:
  means: negate
  after: [confirm, read_back, question, confirm, read_back, reqmore, offer, select, request]
  draws: 380
  say:
    - "no"
    - (nope|nah|no no|no no no|negative|no way|naw|uh uh|never)
    - (um|uh|oh|well|actually|sorry|hmm|okay|yeah) no
    - no (it isn't|it's not|it is not|I don't|I do not|I didn't|I wouldn't|sorry|sir|ma'am|please don't)
    - (no |nope |)(that's|that is|it's|this is) (wrong|incorrect|all wrong|a mistake|no good|false)
    - (no |nope |)(that's not|that isn't|that is not|it's not|it isn't|not) (quite |exactly |)(right|correct|it|good|okay|fine)
    - (no |)that's not what I (said|asked for|want|wanted|meant)
    - (no |)(wrong|incorrect|not really|not quite|not at all|not exactly|not that|not that one)
    - (absolutely|definitely|certainly|of course|I'm afraid|I guess|probably|better|I'd rather) not
    - (no |)I don't (think so|want that|want it|want to|agree|like that)
    - (no |)you (got it wrong|got that wrong|misheard|misheard me|misunderstood|have it wrong|made a mistake)
    - (no |)(that|it) (doesn't|won't|does not|will not) (work|do|suit me|sound right|sound good|look right)( for me|)
    - (no |wait |please |stop |)(don't|do not) (book|do|order|reserve|confirm) (it|that|anything)( yet|)
    - (no |)(don't go ahead|not now|not yet|not right now|not at the moment|not this time|maybe later|maybe another time)
    - (no |)I didn't say (that|yes)
    - (no |)(neither|none|neither one|none) of (those|them)( work|)
    - (neither|neither one)
    - (no|no|nope) (I'm afraid not|unfortunately|unfortunately not|sadly not)
    - yeah no that's (wrong|not right|not it|no good)

decline:
  after: [reqmore, question, read_back, confirm]
  draws: 50
  say:
    - (no|nope|nah) {thankyou}
    - "{negate} {thankyou}"
  means: negate

finished:
  means: negate
  after: [reqmore]
  draws: 160
  say:
    - (no |nope |no {thankyou} |)(that's|that is|that'll be|that will be) (all|everything)( for now| for today| I need| I needed|)( {thankyou}|)
    - (no |nope |)(nothing else|nothing more|nothing|that's it|that should do it|that does it)( today| for now||)( {thankyou}|)
    - (no |nope |no {thankyou} |)(I'm|we're|I am) (good|fine|done|all set|all done|finished|okay)( {thankyou}|)
    - no I think that's (all|it|everything)
    - (that's it|that's it|that's us|that's me|all good|all done)

yes_and:
  after: [confirm, read_back, question]
  draws: 120
  say:
    - "{affirm} {thankyou}"
    - "{proceed} {thankyou}"
    - "{affirm} {proceed}"

# A yes commits, so none of these may pass for one.
unsure:
  after: [confirm, read_back, question, request]
  draws: 260
  odd: true
  say:
    - (I'm|I am) not (sure|certain|so sure|really sure|quite sure)( about that| yet| that's right|)
    - (not sure|no idea|I have no idea|I don't know|I don't really know|dunno|I can't remember|who knows|hard to say)
    - (um |well |yeah |)(maybe|perhaps|possibly|probably|it depends|that depends|sort of|kind of|almost|nearly|more or less)
    - (I guess|I suppose|it might be|it could be|that might be|that may be)( right| okay| so|)
    - (is|was) (that|it|this) (right|correct|okay|good|true)
    - (why|when|how) (would|should|do|did) (I|you) (book|confirm|do|want) (it|that)
    - (are you|you) (sure|certain)( about that|)
    - (should I|do I|can I|shall I) (say yes|book it|confirm|go ahead)
    - (yes|yeah|sure|okay) (but|if|unless|although|except|only if|as long as|provided)( {common} {common}| it's {common}| you can|)
    - (yes|yeah|okay) (or no|and no|I don't know|maybe|I'm not sure)
    - (he|she|they|my wife|my boss) (said|says|might say) (yes|okay|sure|that's right)
    - (what happens|what) if I say (yes|no)
    - (turn|go|it's on the|take a|over on the|keep) right( at the {junk}| here| there| now|)
    - (make sure|be sure) (you|to) {common} the {junk}
    - (we'll be|I'll be|we're coming) right (back|there|over)( after the {junk}| after this|)
    - "{common} {junk} (right|sure|yes|yeah|correct|okay|good|exactly) {common} {junk} {common}"
    - (that's right|yes|sure|right|yeah) {junk} (the|and|it's|we) {junk} {common} {common} {junk}

ack:
  means: ack
  draws: 90
  say:
    - (okay|ok|alright|all right|okay then|okay okay|oh okay)
    - (mhm|mm hmm|uh huh|mmhmm|mm hm)
    - (I see|oh I see|got it|understood|noted|fair enough|good to know|okay I see|makes sense|cool)

dontcare:
  means: dontcare
  after: [request, request, request, select]
  draws: 170
  say:
    - I (don't|do not|really don't|don't really) (mind|care)( which| at all| either way|)
    - (it |that |)(doesn't|does not|doesn't really) matter( to me|)
    - (any|anything|anywhere|anytime|whatever|whenever|wherever|whichever|either|either one|any of them|any one|any kind)( is fine| will do| is okay| works| is good|)
    - (anyone|anybody|whoever)(| is fine| will do| please)
    - (no preference|I have no preference|I don't have a preference|don't care|don't mind|not bothered|not important)
    - (you choose|you pick|you decide|up to you|it's up to you|surprise me|whatever you have|whatever you've got|whatever's available)
    - (I'm|we're) (flexible|easy|not fussy|not picky|not bothered|open)
    - (it's all the same to me|it makes no difference|makes no difference to me)

dontcare_oddly:
  means: dontcare
  after: [request]
  draws: 140
  odd: true
  say:
    - any( {junk}| {junk}| kind| type| sort| part|)( of {junk}|)
    - (I don't care|I don't mind|it doesn't matter|doesn't matter) (what|about the|which|what the|what kind of) {junk}
    - (I don't care|I don't mind|it doesn't matter|any) (but |and |){other}
    - (um|uh|oh|well|{junk}) (any|I don't care|it doesn't matter|whatever)

indifferent:
  after: [request, hello, offer, confirm]
  draws: 110
  say:
    - any {free_name}( is fine| will do| is okay| works|)
    - I don't (mind|care about|care what|mind which|mind about) (the |){free_name}
    - the {free_name} (doesn't matter|does not matter|isn't important|is not important|is up to you)
    - (whatever|whichever) {free_name}( you have| is fine|)
    - (no preference on|I'm flexible on|I'm flexible about) (the |){free_name}
    - "{other} (and |at |on |)any {free_name}"
