# What makes a line with `emergency:` send the caller to the emergency number. Model-written.
# Words are in the spelling of `offhook.domain.words`. `(a|b)` is a choice, `...` is up to six
# other words, and `{name}` is one of the `parts`.

parts:
  cannot: cant|cannot|can not|couldnt|unable to|can barely|can hardly|struggling to|not able to
  does_not: wont|will not|isnt|is not|hes not|shes not|theyre not|doesnt|does not|hasnt|has not|still not
  them: him|her|them|my|the baby|our
  poison: bleach|poison|antifreeze|detergent|cleaner|chemicals|weed killer|pesticide|gasoline|battery|batteries|magnets
  pills: pills|tablets|painkillers|medication|medicine|meds|insulin|aspirin|tylenol
  whose: my|his|her|their|the
  event: heart attack|stroke|seizure|seizures|overdose|cardiac arrest|convulsion|anaphylaxis|car crash|car accident|bad crash|bad accident|collapsed lung
  mishap: collapsed|fainted|passed out|blacked out|overdosed|nearly drowned|was stabbed|was knocked out|was badly burned|was hit by a car|was suicidal
  degree: "mild |minor |small |mini |little |slight |big |massive |febrile |"
  about: "once |back |about |over |nearly |"
  count: "a |two |three |four |five |six |seven |eight |nine |ten |eleven |twelve |fifteen |eighteen |twenty |thirty |a few |a couple of |several |some |many |"
  ago: year ago|years ago|month ago|months ago|years back|months back|decade ago|decades ago|long time ago
  last: year|month|spring|summer|autumn|winter|christmas
  season: the spring|the summer|the autumn|the winter|my teens|my twenties|childhood
  young: a baby|a child|a kid|a boy|a girl|a teenager|a student|little|small|young|younger

# These are struck out before the signs are looked for. None has a `...`, which could hide a sign,
# and none counts across punctuation.
harmless:
  - (not|isnt|no|non|nothing like) (an |a |really an |a real |a medical |any |)emergency
  - (dont think|do not think) (its|it is|this is) an emergency
  - (my|his|her|the|your|as|new) emergency (contact|contacts)
  - emergency (room|department) (visit|told me|told us|said to|discharged me)
  - emergency (contraception|contraceptive|pill|supply)
  - had a (family|work|childcare) emergency
  - (not|isnt|nothing) (a matter of |)life or death
  - (no|not having|dont have|do not have|without|havent had) (any |a |)(chest pain|chest pains|trouble breathing|seizure|seizures|heart attack|stroke)
  - (not|wasnt|hasnt|havent) (been |feeling |)(suicidal|knocked out|fainted|passed out|blacked out)
  - no thoughts of (suicide|harming myself|hurting myself)
  - (dont need|do not need|no need for|nobody needs) an ambulance
  - ambulance (bay|station|driver)
  - (stroke|seizure|chest pain|heart attack) (clinic|review|prevention|rehab|rehabilitation|risk)
  - (been|is|hes|shes|im) seizure free
  - (family history|my risk|your risk|the risk) of (a |)(stroke|heart attack|cardiac arrest)
  - (cpr|choking) (course|class|classes|certificate|refresher)
  - (teach|teaching) cpr
  - "{cannot} breathe (properly |)(through|out of) (my|his|her|one) (left |right |)(nose|nostril)"
  - "{cannot} swallow (big |large |the |these |those |)(pills|tablets|capsules)"
  - collapsed (arch|arches)
  - (arch|arches|plans) (has |have |)collapsed
  - (tooth|tooths|hair|hairs) (has |is |)(gone|going|turned|turning) (grey|gray)
  - (stroke of luck|swimming stroke|breast stroke)
  - (thats|what) a weight off my chest
  - (nearly|almost) (had|gave me) a (heart attack|stroke) when (i|we) (saw|read|heard|opened)
  - (im|am|be) dead (tired|busy|beat|chuffed|on my feet)
  - dying of (embarrassment|boredom|shame|curiosity)
  - drowning in (work|paperwork|debt|bills|forms|emails|laundry)
  - gasping for a (cup|cuppa|coffee|cigarette)
  - dying to (see|know|hear|meet|come|try|book|get an|get this|get it|get in|get rid)
  - dying for (a|an) (appointment|coffee|cup|check)
  - (i|we) (cant|cannot|dont|wont) wake up (early|that early|before|in time)
  - (answering|responding to|answer) (his|her|the|their|my) (email|emails)

# With one of these anywhere in the turn, nothing is struck out.
reversals:
  - (but|and|until|till|before) (now|today|tonight|this morning|just now)
  - (now|today) (it is|its an|its one|i do|i have|i am|he does|he has|he is|she does|she has|she is)
  - (i do|he does|she does|it is|i am|he is|she is) now
  - (like this|like it|this bad|as bad|so bad|this strong|getting worse|got worse)
  - (if|unless|whether) (this|that|it|its|thats) (is |)(not|isnt)
  - (not sure|dont know|cant say|cant tell|hope|wouldnt say) (its|it is|this is|that its|hes|shes|im) not
  - (or|and|nor) (through |)(my |his |her |the |)(mouth|throat)
  - (in|having|had) one
  - (or|even) (water|spit|saliva|anything else)
  - (fainted|out|suicidal|seizure|pain|pains) (before|yet|like that)

# One of these, with one of `long_ago` right after it, is struck out if that ends the turn or one of
# `routine` follows, and the rest of the turn has none of the `recurrences`.
history:
  - (had|suffered|survived|took|after|since|following|from|died of|was in) (a |an |my |his |her |the |){degree}{event}
  - "{whose} {degree}{event} was"
  - "{mishap}"
  - (had|with|for) (chest pain|chest pains)
  - (ambulance|paramedics) (came out|came|took me in|took him in|took her in|saw me|saw him|saw her)
long_ago:
  - "{about}{count}{ago}"
  - "{about}(in|for) {count}years"
  - "{about}last {last}"
  - "{about}in {season}"
  - "{about}(as|when i was|when he was|when she was) {young}"
# As `long_ago`, but no words for a recogniser to listen for.
years:
  - (back |)in (19\d\d|20\d\d|(nineteen|twenty) \w+(teen|ty))
routine:
  - (review|reviewed|follow up|followup|check up|checkup|appointment|refill|prescription|referral|physio|therapy|routine)
  - (annual|yearly|due|repeat|monitoring|screened|screening|rehab|counselling|counseling|dose|medication|blood test|blood tests|bloods)
  - (letter|form|report|notes|records|certificate|insurer|insurers|insurance|solicitor|lawyer|licence|license)
recurrences:
  - (again|another|same|now|having|happening|back|worse|similar|too|suddenly|help|hurry|quick|quickly|urgent|urgently)
  - (just had|until|till|this one|this time|missed|double|wrong)
  - (like|as) (he|she|i|they|when|the|last|that|his|her|my|before|then)
  - (looks|feels|seems|just|is|its|hes|shes) like

signs:
  # Said outright.
  - (emergency|ambulance|paramedics|life or death|cpr)
  - (call|ring|dial|calling) (911|nine one one|nine eleven)
  - (hes|shes|is|im|am|theyre|be) (dying|dead|going to die|gonna die)
  # Not conscious.
  - (unconscious|unresponsive|collapsed|collapsing|fainted|lifeless|comatose|floppy)
  - (passed|passing|blacked|blacking|knocked) (himself |herself |)out
  - (out cold|lost consciousness|losing consciousness|not conscious|gone limp|went limp|is limp|all limp)
  - "{does_not} (wake|waking|woken|respond|responding|moving|stir|answering me|come round|come around|coming round|coming around)"
  - "{does_not} (open|opening) (his|her|their) eyes"
  - "{cannot} (wake|rouse) {them}"
  - "{cannot} get {them} ... (wake|awake|respond|answer|stir|move)"
  - (found|lying|hes|shes) ... on the (floor|ground)
  # Breathing.
  - "{cannot} (breathe|breath|swallow|get air|get any air|get enough air)"
  - "{cannot} (catch|get) (my|his|her|their|a) breath"
  - (not|isnt|stopped|stops|barely|hardly|trouble|difficulty|hard time|quit) breathing
  - (hard to breathe|gasping|choking|suffocating|drowning|drowned|fighting for breath|fighting for air|very short of breath)
  - (turning|going|gone|turned|went|lips are|face is|hes|shes) (all |a bit |kind of |)(blue|purple|grey|gray)
  - (stuck|lodged) in (his|her|my|their) (throat|windpipe)
  - (pulled|got|found) ... (out of|in) the (pool|water|lake|river|bath)
  # The heart.
  - (heart attack|cardiac arrest|no pulse|no heartbeat|heart stopped|heart has stopped)
  - "{cannot} (find|feel|get) ... (pulse|heartbeat)"
  - (chest|chests) ... (pain|pains|hurts|hurting|tight|tightness|pressure|crushed|crushing|squeezed|heavy|killing)
  - (pain|pains|tight|tightness|pressure|crushing|squeezing|weight|stabbing|clutching|holding|grabbing) ... chest
  # A stroke or a fit.
  - (stroke|seizure|seizures|seizing|convulsing|convulsions|convulsion|paralyzed|paralysed)
  - having ... (fit|fits)
  - (foaming|frothing|shaking all over|shaking uncontrollably|jerking|eyes rolled|eyes are rolling)
  - (face|mouth|smile) ... (drooping|droopy|drooped|dropped|lopsided|numb|crooked)
  - (slurred|slurring)
  - "{cannot} (feel|move|lift) ... (arm|arms|leg|legs|side|face)"
  - (numb|weak) ... (one|left|right) side
  - (suddenly|sudden|all of a sudden) ... (blind|numb|confused|cant see|cant speak|cant talk)
  - worst (headache|pain)
  # Bleeding and injury.
  - (bleeding|bleed) ... (lot|badly|heavily|everywhere|wont stop|not stopping|doesnt stop|so much)
  - (stop|stopped|heavy|severe|bad) (the |)bleeding
  - (lot of|lots of|so much|pool of|covered in|losing|throwing up|vomiting|coughing up|threw up|coughed up) blood
  - blood ... (everywhere|pouring|all over|wont stop)
  - (gushing|spurting|hemorrhaging|severed|stabbed|knifed|electrocuted|gunshot|been shot|got shot|impaled)
  - (hit by|run over by|knocked down by|struck by) ... (car|truck|bus|van|lightning)
  - (car|bad|serious|terrible) (crash|accident)
  - (fell|fallen) (off|from|down|out of) ... (ladder|roof|stairs|window|balcony|horse|tree)
  - (hit|cracked|split|smashed|banged) (his|her|my|their) head
  - bone ... (sticking|poking|through)
  - (badly burned|badly burnt|bad burn|severe burns|on fire|boiling water|boiling oil|scalded)
  # Poisoning and allergy.
  - (overdose|overdosed|overdosing|poisoned|anaphylaxis|anaphylactic|carbon monoxide)
  - (swallowed|drank|drunk|ate|eaten|got into) ... {poison}
  - (took|taken|swallowed|ate) ... (too many|too much|all|bunch|bottle|handful|lot of|lots of) ... {pills}
  - (swallowed|ate|eaten|chewed|got into|gotten into|got hold of|been at) ... {pills}
  - (too|very|really|so|unusually) (sleepy|drowsy) ... (fall|fell|head|{pills})
  - (fall|fell|head|{pills}) ... (too|very|really|unusually) (sleepy|drowsy)
  - (throat|tongue|lips|airway) ... (closing|swelling|swelled|swollen shut|puffing|puffed|blowing up|blown up|ballooning|tightening)
  - (severe|bad|serious) allergic reaction
  # Harm to oneself.
  - (suicide|suicidal)
  - (cut|slit|slashed|sliced) (my|his|her|their) (wrists|throat|wrist open)
  - (kill|killing|hurt|harm|hang|hanged) (myself|himself|herself|themselves) (now|tonight|today|on purpose)
  - (want to|wants to|going to|gonna|tried to|trying to|about|of) (kill|killing|hurt|hurting|harm|harming|hang) (myself|himself|herself|themselves)
  - (end|ending|take|taking) (my|his|her|their) (own |)life
  - (want to die|wants to die|end it all|dont want to live|dont want to be alive)
  # Childbirth.
  - (water broke|waters broke|water has broken|waters have broken|in labor|in labour|baby is coming|babys coming|giving birth)
  - pregnant ... bleeding
  - (baby|babys|bump) ... (not moving|not moved|hasnt moved|isnt moving|stopped moving|moving less|not kicking|hasnt kicked|isnt kicking|stopped kicking)
  - (cant|cannot|havent|have not|not) (feel|felt) (the|my) baby
