# Model-written. How a caller casts doubt on a value, in the spelling of `offhook.domain.words`.
# Each entry is a regular expression over whole words.

# The caller says that they may be wrong.
doubting:
  - or (is|was) (it|that)
  - (not|never) (too |so |quite |really |totally |completely |entirely )?(sure|certain|positive)(?! (if|whether) (you|there|we can|i can))
  - (if|as far as) i (can )?(remember|recall|know)
  - if (im not mistaken|memory serves)
  - i (could|might|may) be (wrong|mistaken)
  - (dont quote me|couldnt swear|wouldnt swear|off the top of my head)
  - i (want to|wanna) say
  - i (think|believe) (it|that) was

# Doubt about a fact, but only good manners about a choice.
softening:
  - (?<!dont )i (think|believe|guess|suppose|reckon)(?! (i|we|id|wed|ill|well|im|you)\b)
  - (maybe|perhaps|probably|possibly)
  - (pretty|fairly) (sure|certain)
  - (it|that) (might|may|could) be

# The caller does not mind exactly which.
approximating:
  - (around|about|roughly|approximately|ish|or so|or thereabouts|sometime|somewhere)
