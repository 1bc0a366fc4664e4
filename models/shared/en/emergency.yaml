# What makes a line with `emergency:` send the caller to the emergency number. Model-written.
# Words are in the spelling of `offhook.domain.words`. `(a|b)` is a choice, `...` is up to six
# other words, and `{name}` is one of the `parts`.

parts:
  cannot: cant|cannot|can not|couldnt|unable to|can barely|can hardly|struggling to|not able to
  does_not: wont|will not|isnt|is not|hes not|shes not|theyre not|doesnt|does not|hasnt|has not|still not
  them: him|her|them|my|the baby|our
  poison: bleach|poison|antifreeze|detergent|cleaner|chemicals|weed killer|pesticide|gasoline|battery|batteries|magnets
  pills: pills|tablets|painkillers|medication|medicine|meds|insulin|aspirin|tylenol
  event: heart attack|stroke|seizure|overdose
  long_ago: last year|last month|a year ago|years ago|months ago
  count: "two |three |four |five |six |seven |eight |nine |ten |twenty |a few |a couple of |several |some |many |"

# These are struck out before the signs are looked for. None has a `...`, which could hide a sign,
# and none counts across punctuation.
harmless:
  - (not|isnt|no|non|nothing like) (an |a |really an |a real |a medical |any |)emergency
  - (dont think|do not think) (its|it is|this is) an emergency
  - (my|his|her|the|your|as|new) emergency (contact|contacts)
  - emergency room visit
  - (no|not having|dont have|do not have|without|havent had) (any |a |)(chest pain|chest pains|trouble breathing|seizure|seizures|heart attack|stroke)
  - (dont need|do not need|no need for) an ambulance
  - stroke of luck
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

# These are struck out only if they end the turn or one of `routine` follows, and the turn has none
# of the `recurrences`.
history:
  - (had|suffered|after|since|following|from) (a|an|my|his|her|the) (mild |minor |small |){event} (about |over |){count}{long_ago}
  - (collapsed|fainted) (once |)(about |over |){count}{long_ago}
routine:
  - (review|follow up|followup|check up|checkup|appointment|refill|prescription|referral|physio|therapy|routine)
recurrences:
  - (again|another|same|now|having|happening|back|worse|similar|too|suddenly|help|hurry|quick|quickly|urgent|urgently)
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
  - (gushing|spurting|hemorrhaging|severed|stabbed|electrocuted|gunshot|been shot|got shot|impaled)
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
  - (kill|killing|hurt|harm|hang|hanged) (myself|himself|herself|themselves) (now|tonight|today|on purpose)
  - (want to|wants to|going to|gonna|tried to|trying to|about|of) (kill|killing|hurt|hurting|harm|harming|hang) (myself|himself|herself|themselves)
  - (end|ending|take|taking) (my|his|her|their) (own |)life
  - (want to die|wants to die|end it all|dont want to live|dont want to be alive)
  # Childbirth.
  - (water broke|waters broke|water has broken|waters have broken|in labor|in labour|baby is coming|babys coming|giving birth)
  - pregnant ... bleeding
