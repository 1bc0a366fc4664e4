# A plain danger to life, which a line without `emergency:` listens for. Model-written.
# The spelling is that of emergency.yaml, whose harmless phrases and past events count here too.

parts:
  who: i|he|she|they|(my|our|the|his|her) \S+( \S+)?|someone|somebody
  is: im|hes|shes|theyre|someones|somebodys|is|am|are|(my|our|the) \S+s
  has: hes|shes|ive|has|have|someones|somebodys|(my|our|the) \S+s
  now: "(now |still |just |really |actually |literally |)"
  cannot: cant|cannot|can not|can barely|can hardly|unable to|struggling to|not able to

signs:
  - "{cannot} (breathe|breath|get any air|get enough air)"
  - (not|isnt|stopped|barely|hardly|having trouble|having difficulty) breathing
  - (gasping|fighting|struggling) for (air|breath)
  - (needs?|call|ring|phone|get|send|calling|ringing|called)( (me|us|him|her|for))? (an|the) ambulance
  - "{is} {now}(having|going into|in) (a |an |)(severe |bad |serious |massive |)(allergic reaction|anaphylaxis|anaphylactic|heart attack|cardiac arrest|stroke|seizure|asthma attack)"
  - "{is} {now}(choking|unconscious|unresponsive|convulsing|turning blue|going blue|bleeding heavily|bleeding badly|bleeding out)"
  - "{has} {now}(collapsed|overdosed|taken an overdose|been stabbed|been shot|gone into anaphyla\\S+)(?= (and|on the floor|please|help|what)\\b|$)"
  - (throat|throats|airway|tongue|tongues) (is |has |)(closing|closed up|swelling|swollen up|swelled up)
  - (no pulse|no heartbeat|lips (are |have |)(going|turning|gone|turned) blue)
  - (im|hes|shes) (going to|gonna|about to) (kill myself|kill himself|kill herself|end my life)(?! (if|laughing)\b)

# These only sound like a sign.
figures:
  - (laughing|laughed|laugh|full|stuffed|busy|excited|tight) ... {cannot} breathe?
  - "{cannot} breathe? (for |from |)(laughing|laughter)"
  - (choking|choked) (hazard|risk|up|back)
  - (stroke of|(heart attack|stroke) (over|at|about) (the|these|those|your))
  - (dont|do not|doesnt|does not|didnt|no|nobody|never) (need to |have to |)(needs?|call|ring|get|send) (an|the) ambulance
  - (not|isnt|nobody is|no one is) (having|in) (a |an |)\S+( \S+)?

# With one of these, the turn tells of what could happen, or once did, unless it has one of `present`.
supposing:
  - (if|when|whenever|in case|every time) ({who}|we) (ever |accidentally |)(eats?|drinks?|touch|touches|smells?|has (any|a|an|some|nuts?|peanuts?|dairy|eggs?|milk|gluten|sesame|shellfish)|have (any|nuts?|peanuts?|dairy|eggs?|milk|gluten|sesame|shellfish)|(goes|go|gets?|is|am) near)
  - (makes?|leaves?) (me|him|her|them) (\S+ ){0,2}(unable|struggling|gasping)
  - (could|might|would|will|may|shell|hell|ill|wed|well) (end up |start |be |have to |)(needs?|needing|call|having|choking|struggling|gasping)
  - (last (time|week|month|year)|(weeks?|months?|years?) ago|used to|sometimes|dont want (him|her|them|to))
present: ["(now|just (had|ate|eaten)|help|hurry|quick|quickly|again)"]

# All that a recogniser which is held to a grammar is given.
sayings: [can't breathe, not breathing, call an ambulance, needs an ambulance, having a heart attack, having an allergic reaction]
