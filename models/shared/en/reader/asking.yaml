# Words that put a question, and do not say what it is about.
>-
  a about able actually ah all allow allowed also am an and any anything anywhere are around as ask at
  available be bring buy by can chance check come could currently d did do does doing er erm fine for get
  give go got guys had happen has have hello here hey hi i i'd i'll i'm i've if in into is it it's just
  kind know let like ll m may me might moment my need now of offer oh ok okay on one or our perhaps place
  please possible provide question quick re right s sell shall should so some somewhere sorry sort take tell
  thank thanks that the their there there's they this to uh um us use ve want wanted was way we we're well
  were what what's whether will with wonder wondered wondering would yeah you you're you've your yours
