# How callers speak of the two legs of a journey. Model-written regular expressions, over words in the
# spelling of `offhook.domain.words`. The usual words for a return are those of the domain's slot.

parts:
  ride: (flight|plane|train|bus|coach|ferry|boat|ticket|seat|trip|journey|way|leg|one|ride)s?
  go: (come|coming|get|getting|fly|flying|head|heading|travel|travell?ing|going|be)
  move: (push|move|put|bump|shift|set|knock|change|switch|take)
  the: ( (a|an|the|my|our|that|any))?

# Each names the way back of a journey that is already in hand.
way_back:
  - "{ride} (back|home)"
  - "{go} (back|home)(?! (with (us|me)|a step|to (you|that|this|it|the (start|beginning|question)))\\b)"
  - (inbound|homeward|second) (leg|journey)
  - inbound( {ride})?
  - returning
  - home again
  - (?<=and )back again
  - (?<=and )home(?= (on|by|at|that|the same|in the|tonight|tomorrow))
  - (?<!call )(?<!ring )(?<!phone )(?<!me )(?<!you )(?<!money )back (from|on|at)
# Other words for a return, on any line.
both_ways:
  - to and fro
  - (out|up|down|over) and (back|home)
  - up and down (tickets?|fare|journey)
  - back and forth {ride}
way_out:
  - (?<!this )(?<!that )(flight|plane|train|bus|coach|ferry|boat|trip|journey|way|leg|one) (out|there)(?! (of|and back))
  - (outbound|outward|outgoing)( {ride})?
  - first leg
# With none of these, a day or a time answers the question about the way back.
leaving:
  - (leave|leaving|depart|departing|departure|go|going|out|set off|setting off)(?! (back|home))
# With no journey in hand, "a flight back to Boston" is one way.
homeward:
  - (?<!and )(back|home|return|returning) (to|from)
# Nor has this a way out, unless a place comes before it.
a_ride_home:
  - (a|an|one|two)( \S+)? {ride} (back|home)
# Between two days, this makes the second the day back.
until:
  - (to|until|till|through)( the)?
# This "back" is later, or as it was. Of a return, "the flight back" is still its way back.
moving:
  - "{move} (it|that|this|them|us|me|things|everything|(my|our)( \\S+){1,2}?) back(?! (on|at|from))"
  - ^((no|sorry|actually|go|just) )*back to
moving_a_ride:
  - "{move} (the|that|this)( \\S+){1,2}? back(?! (on|at|from))"
same_day:
  - (same|that) (day|afternoon|evening|night)
  - (in|on|within) (a|one|the) day

# These end where the words for a return or its way back begin.
refusal:
  - (not|isnt|without|instead of|rather than)( just| only)?{the}
  - (dont|do not|didnt|wont|will not|no longer|never)( be)?( (really|actually|even))? (need|needing|want|wanting|require|say|said|ask for|asked for)( to( book)?)?{the}
  - no need (for|to){the}
  - wont( be)?
# These refuse only a return, since "never mind, one way" loses its comma.
dropping:
  - (never mind|forget|forget about|cancel|drop|skip|scrap|remove|delete|lose|take off|leave out|leave off|get rid of)( just| only)?{the}
refusal_after:
  - (isnt|is not|not) (needed|necessary|wanted)
no_return:
  - no return
# "Cancel my return ticket" is about all of it.
whole_ticket:
  - (cancel|scrap|delete)( \S+)? (return tickets?|round trip|day return)
asked_about:
  - (is|was) (that|it|this)( price| fare)?( just| only)?( for)?{the}
  - (do|did) i (have|book){the}
unrelated:
  - return (my|the|your|a) call
  - return to (the )?(start|beginning|main|menu|previous|last)
