# How callers ask to cancel or change a booking. Model-written regular expressions, over words in the
# spelling of `offhook.domain.words`. `{name}` stands for one of the parts.

parts:
  thing: |-
    (appointment|booking|reservation|table|order|ticket|flight|visit|seat|room|slot|trip|journey|train|
    session|class|lesson|stay|ride|delivery|consultation|checkup|check up|dinner|lunch|meal)s?
  booking: (my|our|his|her|their|the|that|this|an?|both|all)( \S+){0,4}? {thing}
  it: (it|that|this|them|those)( ones?)?
  move: (change|move|reschedule|rebook|rearrange|modify|amend|alter|switch|shift|postpone|update|edit)
  moved: (changed|moved|rescheduled|rebooked|rearranged|amended|switched|postponed)
  rebooked: (put|stick|get|switch) (me|us) (on|onto|on to) (an? |the )?(later|earlier|different|another)
  wanting: (want|need|like|have|get)
  unneeded: (wont|will not|dont|do not|no longer|shant)( be)? (need|needing|want|wanting|require)
  negated: (dont|do not|not|never|didnt|wont|cant|shouldnt|without|no need)( (want|need|wish|mean|going|ask|asking|trying|like|you|to|really))*
  # `_` is a value that the line has just read out.
  same: (( (on|for|at|in|with|to|from|the|of|number|reference))* _)*
  unable: (cant|cannot|can no longer|wont|will not|not going to|not able to|unable to)( be able to)?
  ordered: (ordered|(placed|put in|made) (an|my|our) order)
  earlier: (earlier|before|just now|this morning|ago)
  # Here `_` is any value.
  details: ( (on|for|at|in|with|from|of|under|the|this|next|booked|is|was|its|thats|which|currently|people|_))*
  # "I can't come tomorrow, I'm down for a trim", and what makes that a move.
  missing: \b{unable} (come|make|attend)( \S+){0,6} {down}
  down: (im|were|i am|we are|hes|shes) (down for|down to see|booked (in )?(for|with))
  otherwise: \b((can|could) (i|we|you|it)|instead|another|have you|is there|how about|what about)\b
  # After a bare verb, these begin what it is done to, and no reason.
  nothing: (?! (my|our|the|it|its)\b)

# Each is a request that names a booking, or one that might be about the last thing said.
cancel_named:
  - give (my|our)( \S+){0,2}? (spot|place|{thing}) (away|to (somebody|someone))|give up (my|our) {thing}
  - (cancel|cancell?ing|call off|scrap|delete|withdraw|forget|forget about|never mind|drop) {booking}
  - cancel {thing}
  - "{wanting} {booking} cancell?ed"
  - "{unneeded} {booking}"
  - "{unable} (make|keep|attend|come to|make it to|get to) {booking}"
  - (call|calling) (off {thing}|({booking}|{thing}) off)
  - (pull|pulling|back|backing|drop|dropping|bow|bowing) out of {booking}
  - (give up|release|free up) (my|our)( \S+){0,3}? {thing}
  - take (me|us|him|her|my name) off
  - "^(?!.*{otherwise}).*{missing}"
  - (make|put in|request|about|for) a cancell?ation
cancel_bare:
  - cancel
  - (about|be|im|were) cancell?ing
  - (forget|scrap) the whole (thing|lot|order)
  - (call|calling) (off|({it}|\S+|the whole thing) off)
  - (to|must|im|were|be|ill) (pull|pulling|back|backing|drop|dropping|bow|bowing) out(?! (at|from)\b)
  - (to|must|ill) (cry off|bail)
  - "{unable} (come|make|attend|be there)( \\S+){0,4} (after all|any ?more)$"
  - (wont|will not|not going to) be (coming|there|travell?ing|flying|attending)
  - "{unable} (come|make it|attend)( now)?$"
  - (not going to|wont be able to|will not be able to) make it (in|to the|tonight|today|tomorrow|this)
  - "{wanting} {it} (to be )?cancell?ed"
  - no (way|chance) (that )?(im|were|i|we|ill|well)( \S+){0,3}? (make|making|get|getting|be)
  - (better|cleared up|gone away|recovered|fine now)( \S+){0,8}? (waste|no need|take up)
cancel_refused: ["{negated} (cancel|cancell?ing|call {it} off|call off|{it} cancell?ed)"]
# What says yes to "Shall I cancel it?".
cancel_echo:
  - (cancel|call off|scrap|delete|remove|get rid of)( {it}| everything| (my|our|the|that|this)( whole| _)*( {thing}| one| thing| _)| {thing}|{nothing}){same}
  - call {it} off
  - (i|we) {unneeded} {it}( any ?more)?
  - (i|we) (wont|will not|shant) be (using {it}|coming|going|travell?ing|there)
  - (ive|weve|i have|we have) no (use|need) for {it}
  - ({it}|(my|our|the) {thing}) (to be |can be |should be )?cancell?ed
  - (with |confirm |make |process )?(the )?cancell?ation

change_named:
  # A booking that is already made, and then an obstacle.
  - ((im|were|i am|we are)( already)? (down (for|to)|booked( in)?|on your)|(i|we|ive|weve)( already)? (booked|reserved))( \S+){1,12}? (but|only|and now|and (ive|weve|theyve) just)(?! (i|we) (also|need another))
  - (ive|weve|i have|we have)( got)? an? (appointment|booking|reservation|table)( \S+){1,18}? make (it|that)
  - (ive|weve|i have|we have)( got)? an? (appointment|booking|reservation|table)( \S+){1,9}? (but|only)(?! (i|we) (also|need another))
  - (im|were) on your( \S+){1,20}? ((push|bring|move|bump) {it}|(put|stick|move|switch) (me|us) (on|to|onto))
  - (im|were|hes|shes|its) (in|coming in|due in) ((on|this|next) )?(\S+day|tomorrow)( \S+){0,12}? (but|dont need|as well|add|also|too|while)
  - (as well|too|also|add)( \S+){0,8}? (when|while) (i|we|\S+|my \S+) (comes? in|is in|am in)
  - ^(\S+ ){0,2}(can|could) you( (?!and\b)\S+){1,8}? while (its|im|hes|shes|my \S+( is)?) (in|there)
  - (have|get) (my|our) appointment with (some|any)(one|body) (else|other|different)
  - (day|time) of (my|our)( \S+){0,2}? {thing}( \S+){0,9}? (another|different|new) (time|day|date|slot)
  - (im|were) (meant|supposed|scheduled) to( \S+){1,14}? (same time|the following|the week after)
  - "{missing}.*{otherwise}"
  # `-` is what `change_refused` leaves of "can't make it".
  - (?<=- )(\S+ ){0,6}{down}.*{otherwise}
  - "{move} {booking}"
  - (push|bring|put|bump|move|shift) ({booking}|{thing}) (back|forward)
  - (push|bump|put|bring) (back|forward) ({booking}|{thing})
  - (push|bump|put off) (my|our)( \S+){0,3}? {thing}
  - "{wanting} {booking} {moved}"
  - (can|could) {booking} (still |possibly )?be {moved}
  - make (a change|changes|some changes) to {booking}
  - add( \S+){1,7}? (to|on to|onto) (my|our)( \S+)? {thing}
  - ((just|already) {ordered}|{ordered}( \S+){0,9}? {earlier})( \S+){0,12}? (add|forgot|change)
  - (add|put|stick|tack) {it} (on|to|on to|onto|with|in with) (the|that|my) (same|first|other|earlier|last|previous)
  - (all|them|it) (on|as|in) (one|the same) order|not a (separate|second|new) order|^(no )?(on )?(the )?same order
  - (reschedule|rebook|rearrange|postpone)
# These tell of a booking that is already made, so a bare request beside one is about that.
standing:
  - (im|were|i am|we are|hes|shes)( already)? (down for|down to see|booked)
  - (?<!can )(?<!could )(?<!may )(?<!do )(ive|weve|i have|we have)( got)? an? (appointment|booking|reservation|table)
  - (the|that) {thing} (i|we|ive|weve) (have|got|booked|made)(?! to\b)
# Whatever a model makes of these, they ask for a new booking.
anew: ["(make|making|place|arrange)( an?| one| another)?( new)? (booking|reservation|appointment)", "(its|this is|it is)( for)? a new \\S+"]
moving: ["{move} ({it}|my|our)", "{rebooked}", "{missing}.*{otherwise}", "so (we|i) only need"]
change_bare:
  - "{move} ({it}|the|my|our)(?! (mind|seats?|at(?! all)|in)\\b)"
  - (can|could) {it} (still |possibly )?be {moved}
  - (push|bring|put|bump) ({it}|things|us) (back|forward)
  - "{wanting} {it} {moved}"
  - make (a change|changes|{it})(?! (quick|then)\b)
  - instead( please)?$
  - "{rebooked}"
# Beside an item, these add it to an order that is already placed, unless the turn has one of `separate`.
addition:
  - add|adding|also|as well|too|plus|another|more|same|again|forgot|forget|while youre at it
  - (throw|chuck|pop|stick|put|tack)( \S+){0,5} (in|on)|(with|to|on|onto) (that|it|(the|my|our) order)
  - ^((oh|ooh|um|uh|er|yes|yeah|sorry|wait|actually|okay|hang on|hold on) )*and
separate:
  - (another|new|second|different|fresh) order|separate|separately|(own|different) (bill|ticket|tab)
# The values in these say which booking is to be changed, and not what it is to become.
identifying:
  - (my|our|his|her|their|{move} (the|that|an?))( (?!to\b)\S+){0,4}? {thing}{details}
  - (?<!can )(?<!could )(?<!may )(i|we|ive|weve)( (have|had|got|made|booked|reserved))+ an?( \S+){0,3}? {thing}{details}
  - (im|i am|were|we are|hes|shes|i|we|ive|weve) (booked|down|due|meant to be|supposed to be)( coming)?{details}
  - "{move}( {it}| us| me)? (from|_){details}(?= to\\b)"
  - (instead of|rather than){details}
# The items in these are on the order already.
ordered_before: ["(just|already) ordered( (an?|and|with|_))+", "ordered( (an?|and|with|_))+(?=( \\S+){0,3} {earlier})"]
# After its "for", one of these has the new values all the same.
rebooking: ['(reschedule|rebook|rearrange) {booking} for( (the|this|next|at|on|in|_))+(?= please$| instead|$)']
change_refused: ["{negated} ({move}|make)"]
change_echo:
  - "{move}( {it}| us| me| (my|our|the|that|this) {thing}|{nothing})( over)?( to (that|this)( one| time| day)?)?{same}"
  - (make|confirm|with) (the|that|this) (change|move|switch)

# With one of these, the caller is asking what could be done, or is starting over.
not_now:
  - if (i|we|my \S+|plans|something) (ever )?(need|needs|have|had|want|decide|cancel|{move}|comes|cant)
  - (in case|if needed|if necessary|if need be|later on|at a later date|policy|deadline)
  - (cancel|change)( {it}| {booking})? (later|afterwards|any ?time|for free|free)
  - (fee|charge|penalty|cost|free|pay)( me| anything| extra)? (to|for) (cancel|cancell?ing|{move})
  - (start|begin)( all)? (over|again|afresh)

# What may come before and after an echo, and leave it a plain yes.
before: |-
  yes|yeah|yep|yup|yea|aye|okay|alright|all right|right|sure|correct|absolutely|definitely|certainly|
  of course|indeed|exactly|fine|good|great|perfect|lovely|um|uh|er|oh|well|so|and|just|please|kindly|do(?! (i|we)\b)|
  thanks|thank you|go ahead|go on|proceed|lets|better|best|sadly|unfortunately|sorry|then|by all means|
  (thats|that is|it is|its) (right|correct|it|fine|the one)|(im|i am) (sure|certain|afraid( so)?|sorry)|
  (can|could|would|will) you|(if )?you (can|could|would|may)|youd|i (said|confirm|do|did)|id|wed|
  ((i|we)( do| would| will| really)?|id|wed|ill|well) (want|need|like|wish|have|love)( you)?( to)?|
  (im|i am|were|we are) (calling|going|happy)( to)?( have to)?|ill|(i|we) (will|must)|have|get|to
after: |-
  please|thanks|thank you|very much|so much|cheers|for (me|us)|now|then|today|yes|yeah|okay|it is|dear|love|
  after all|straight away|right away|altogether|completely|if you (would|could|can|dont mind)|would you|(good ?)?bye|
  thats (right|correct|fine|it|the one|all)|(that would|thatd) be (great|good|fine|lovely)|go ahead
# A reason may follow, if it holds no doubt and no other value.
reason: because|as|since|i|im|ive|ill|we|were|weve|its|it|my|our|he|hes|she|shes|they|something|somethings|sorry|the|plans
doubt: |-
  but|if|unless|wait|hold|hang|instead|other|another|only|actually|maybe|perhaps|or|except|keep|wrong|no|
  different|second|both|later|first|yet|sure|guess|suppose|think|might|rather|mean|meant|still|cancel|{move}|
  not (that|this)|leave|book|need to (ask|check)
# These may pass for a yes at another question. At either of these two, they leave the booking alone.
keep:
  - (?<!dont )(?<!not )(keep|leave) ({it}|{booking}|things|as)
  - (never mind|forget it)(?! {booking})
  - ill (still )?(come(?! back| home)|be there)
