# How callers say what they must not be given. Model-written; see docs/writing/conversations.md.
# The patterns are regular expressions over the spelling of `offhook.domain.words`. `...` is up to
# six other words, and `{name}` is one of the `parts`.

parts:
  allergen: |-
    nuts?|peanuts?|almonds?|hazelnuts?|walnuts?|cashews?|pecans?|pistachios?|macadamias?|coconut|
    gluten|wheat|barley|rye|dairy|lactose|milk|eggs?|soy|soya|sesame|mustard|celery|lupin|
    sul(ph|f)ites?|msg|fish|seafood|shellfish|shrimps?|prawns?|crabs?|lobsters?|oysters?|mussels?|
    clams?|pork|gelatine?|latex|penicillin|aspirin|ibuprofen|iodine|allergens?
  must_not: |-
    cant|cannot|can not|can never|mustnt|must not|must never|shouldnt|should not|may not|unable to|
    (not|isnt|arent|never) (supposed|allowed|meant|able|permitted) to|(told|advised) (\S+ )?not to
  consume: |-
    have|eat|drink|tolerate|digest|stomach|consume|touch|contain|include|be given|be served|
    (be|go|come) (anywhere )?(near|around)|be exposed to|come into contact with|be (made|cooked) (with|in)
  harm: |-
    sick|ill|unwell|nauseous|hives|rash|rashes|itch|itchy|swell|swells|swelling|wheeze|wheezy|vomit|
    throw up|cramps|migraines?|break out|breaks out|bloated|stomach ache
  person: me|him|her|us|them|(my|our) \S+
  negative: |-
    no|not|without|nothing (with|containing|that (has|contains))|free (of|from)|hold|minus|zero|anything but|skip|omit|
    leave (out|off)|(dont|do not|doesnt|does not|never) (put|add|use|want|eat|eats|drink|do|have|contain)|
    (cant|cannot|can not) (do|take|handle)|avoid|avoids|avoiding|away from|off
  any: any|the|all|tree|pine|cows|traces? of|kind of|anything with|added
  worry: |-
    no|not|never|none|nothing|nowhere|cant|cannot|dont|doesnt|mustnt|wont|isnt|problems?|issues?|
    trouble|careful|bad|danger|dangerous|unsafe|kill|kills|deadly|fatal|hospital|away|separate|
    contamination|reaction
  fine: ok|okay|fine|safe|suitable|alright|all right|good
  eater: he|she|they|(my|our) \S+( \S+)?|someone|somebody
  who: i|im|ive|id|we|were|weve|he|hes|she|shes|they|theyre|theyve|it(?! without)|its|there|theres|someone|somebody

# These always count.
signs:
  - (allerg(y|ys|ies|ic|ics)|alerg\S+|intoleran\S+|co?eliacs?|anaphyla\S+|epi ?pens?|hypersensitive)
  - (sensitive|sensitivity|sensitivities|reacts?|reacted|reactions?) (\S+ )?to
  - "{allergen} (sensitive|sensitivity)"
  - (bad|severe|serious|nasty) reaction
  - "{must_not} (\\S+ly |ever |even )?{consume}"
  - (dont|do not|doesnt|does not) (tolerate|digest)
  - there {must_not} be
  - there (must|should|can) be (no|zero)
  - (makes?|made|gives?|gave|brings?|leaves?) {person} (\S+ ){0,4}{harm}
  - (get|gets|got|come out in|comes out in) (\S+ ){0,2}{harm} (from|if|when|after|with)
  - (swells? up|breaks? out|throws? up|throat closes|throat swells) ... (from|if|when|after|with)
  - (doesnt|does not|dont|do not) (agree|sit well) with {person}
  - (disagrees? with|upsets?|could kill|would kill|will kill|can kill) {person}
  - (to|must|should) (avoid|stay away from|keep away from|stay off|steer clear of) (?!(the )?(traffic|rush|crowds?)\b)\S+
  - (dangerous|unsafe|not safe|off limits|fatal|deadly|lethal|poison|poisonous|toxic) (for|to) {person}
  - (stomach|body|gut|system) ({must_not}|doesnt|does not|wont) (handle|take|cope with|process|like)
  - (if|when|whenever) (i|he|she) (eat|eats|drink|drinks|touch|touches) ... (breathing|breathe|die|dies|hospital|{harm})
  - "{allergen} (is|are) (\\S+ )?(bad for|no good for|a no go|a no no|off limits|a problem|an issue|out of the question)"
  - "{allergen} (and \\S+ )?(dont|do not) (get along|get on|mix)"
  - (puts?|lands?|sends?|sent) {person} (in|to|into) (the )?(hospital|er|a and e|shock)
  - (triggers?|sets? off|flares? up|aggravates?) (my|his|her|their) (asthma|eczema|migraines?|ibs|reflux|gout|stomach)
  - (told|have|has|had|need|needs) to (cut out|give up)
# These count unless their last word is an option that an order can go without.
refusals:
  - "{negative} ({any} ){0,3}{allergen}"
  - (sure|ensure|important|vital) (that )?(theres|there is|there are|it has|they have|it contains) (absolutely )?no \S+
  - (sure|ensure|important|vital) (that )?(\S+ ){1,2}(doesnt|does not|dont|do not) (have|contain|touch) (any )?\S+
  - keeps? (the |any |all )?{allergen}(?= (well |far )?(away|out|off))
# These count outside questions, and only for an allergen that the domain does not list.
hints:
  - "{allergen} free"
  - "{worry} ... {allergen}"
  - "{allergen} ... {worry}"
# Straight after a restriction, these add to it: "and kiwi", "sesame as well".
additions:
  - (and|also|plus|or|nor)( \S+){1,5}$
  - (?!(yes|yeah|yep|oh|okay|um|uh)\b)(\S+ ){1,4}(too|as well|also|either)( please)?$
no_additions:
  - (a|an|the|one|another|that|thats|it|its|thanks|thank|bye|goodbye|what|when|where|how|can|could|is|do|for|to|at|on|under|name|im|ill|id|nothing)
  - ^(\S+ ){6}\S+
allergens: ["{allergen}"]
# These may describe an item that is wanted.
qualities: ["{allergen} free"]
# No sign counts within one of these, unless the turn has one of the `exceptions`.
harmless:
  - (come|pop|call) (in|by)( \S+){0,3} for (the|an|that) allergy (check|thing)
  - (no|not any|without any|(dont|do not|doesnt|does not) have( any)?|havent got any) (known |food )?allergies
  - (not|isnt|arent) allergic to anything
  - allergy (test|tests|testing|shot|shots|appointment|clinic|doctor|specialist|information)
exceptions:
  - (but|except|apart|besides|other than|aside|only|just|though|unless)
  - (allergies|anything) ... {allergen}

# Where a clause starts.
joiners: ["(and|but|or|nor|so|because|since|plus|also)"]
subjects:
  - ((my|our) \S+ and )?{who}
  - (one|two|some|both|all) of (us|them|(the|my|our) \S+)
  - (?<!to )(?<!in )(?<!on )(?<!near )(my|our)
  - (please )?(make|be) sure( that)?( {who})?
  - (for|about|due to|because of|with) (a|an|my|his|her|our)(?= (\S+ ){0,2}(allerg|intoleran))
  - (with )?(no|without|nothing)
# What is to be avoided comes before these: "a fish, egg and nut allergy".
closing_lists:
  - (allergy|allergies|intolerances?|intolerant|{allergen} (free|sensitiv\S+))
  - (makes?|gives?|brings?|upsets?|disagrees?|triggers?|sets? off|(will )?puts?|(could|would|will|can) kill|(dont|do not) agree)
opening_lists: ['(?<!can i )(?<!could i )(?<!ill )(?<!will )(have|has|got) (a|an)(?= )( (severe|serious|bad))?']
no_items: ["(yes|yeah|yep|no|okay|oh|um|uh|well|sorry|a|an|the|to|for|at|on|thanks|please|hi|hello)"]
questions:
  - (is|are|does|do you|has (the|it|that)|what|whats|which|how)(?! (it possible|there any way|there a way|think|mind)\b)
# Beside a restriction, these ask whether the item in them, or just after them, can be had.
suitability:
  - (is|are|would|will)( \S+){1,5}? (be )?({fine}|a problem|an issue|suit|work)(?! (if|to (get|order|add|pay))\b)( to (eat|drink|have))?( for {person})?
  - (do you (think|know)|can you (check|tell me)|i wonder|wondering)( \S+){1,6}? (is|are|be) {fine}( for {person})?
  - (can|could|should|may) ({eater}|i|we) (still |safely )?(eat|drink)
  - (can|could|should|may) {eater} (still |safely )?have(?= (the|that|it|those|them|your)\b)
  - (is|are|would|will) ({eater}|i|it) (be )?{fine} (with|to (eat|drink)|for {person} to (eat|drink|have))
determiners: [(the|a|an|your|that|this|those|these|it|they|he|she|i|we|you|my|our|someone|somebody|wonder|if|whether)]
pronouns: [(it|that|this|they|them|those|these)]
# What is to be avoided was named before these.
pointing_back:
  - (allergic|intolerant|allergy|allergies)(?! to\b)
  - (allergic|intolerant|allergy|sensitive|reacts?|reaction) (\S+ )?to (it|that|them|those|this|these)
  - "{must_not} {consume}( (it|that|them|those|this|these)|$)"
  - (?<=it |at |ey |se |ch )(makes?|gives?|upsets?|disagrees?|doesnt|dont|could|would)
chosen: ['with(?= \S+( \S+)? (because |since |as )?(im|i am|hes|shes) (allergic|intolerant)(?! to\b))']

# Where a clause ends: at one of the first, or after a break at one of the others.
resuming:
  - (id|wed) (like|love)|(ill|well|i will) (have|take|get)|(can|could|may) (i|we) (have|get|book|order)
  - (i|we) (want|need|would like) (a|an|to (book|order|see|go|fly|cancel|change))
  - so (a|an|one|two|three|make|give|just|lets)|give me (a|an)|thats (all|it|everything)
  - (to go|for here)( please)?$
  - (until|till) (i|ive|we|weve|he|hes|she|shes) (been|seen?|sees)
  - (operator|goodbye|bye)|my (name|number|phone|reference|date of birth) is
  - (what|which) (do|can|would|is|are)|is (there|the|that)|does (the|it|that)|do (you|they) have
  - has (the|it|that)(?=( \S+){0,4} (got|any))
resuming_after_break:
  - (is|are|does|what|whats|which|how|where|when|can you|could you|make (it|that|the)|change|cancel|book)
  - (scrap|scratch|ditch|forget|swap|switch|replace) (the|that|my)(?!( \S+){0,2} ({allergen})\b)
  - (to go|for here|at the|under|born|thanks|thank you|yes|yeah)
  - (for|at|on|from) (\d\S*|one|two|three|four|five|six|seven|eight|nine|ten|\S+day|tomorrow)
# It also ends before a listed value that has only these on either side.
concluding: ["so( with)?"]
last_words: ["(instead|then|for me|please|thanks)( please| thanks)?"]
# And before a listed value, in a phrase of its own, that has one of these after it.
accepting: ["((is|are|would be|will be|should be) )?({fine}|great)( though)?", (will do|works|instead)]
ordering_on: ["(and )?(a|an|one|two|three)"]
articles: [(a|an)]
alternatives: [(or|nor)]
# These look like something else, and are more of the same.
going_on:
  - (a|an) (bit|little|lot|few|trace)
  - (can|could) you (please )?(make sure|keep|leave|note|tell|let|check|avoid)
  - (is|are) (out|off|bad|too|also)

# Before a listed value: it is what is to be avoided, or it is the dish to be kept free.
objects: ["(to|{consume}|no|without|avoid|from|or|nor|and)( any| the)?"]
dishes: ['(the|my|her|his|our|that)( \S+){0,2}']
