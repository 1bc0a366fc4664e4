"""The probabilities at which the dialogue changes course, whichever policy answers."""

from offhook.acts import ActName

# A value any less likely than this is never proposed to the caller.
PROPOSABLE = 0.15
# An unusable value less likely than this was probably misheard, so it is dropped without a word.
WORTH_MENTION = 0.4
# Nobody asked for an optional slot, so it needs better evidence.
VOLUNTEERED = 0.5
# Nobody is asked again for what was heard this well, or to confirm what was heard that well.
KNOWN, SURE = 0.8, 0.9
# What was keyed is believed at least so far.
BEYOND_DOUBT = 0.99

# Above these a yes books and a question is answered; between the two bounds the policy decides.
YES_BOUNDS = (0.7, 0.97)
QUESTION_BOUNDS = (0.3, 0.5)
# A second question is close if it is this likely beside the first. One that the line doubts is
# worth asking about at this probability.
CLOSE_QUESTION, POSSIBLE_QUESTION = 0.6, 0.3
# A value that shares a name with the best one is asked about if it is this likely beside it.
CLOSE_NAMESAKE = 0.5
# These lose the caller's work, or the call, if they were misheard.
DRASTIC: dict[ActName, float] = {"bye": 0.9, "restart": 0.6, "back": 0.6, "operator": 0.6}
# To turn to another task, and to turn away from half-done work.
TASK_NAMED, TASK_LEFT = 0.5, 0.75
# "The name is wrong" disowns that name, and a no to "what should I change?" gives the task up.
CLEAR_CHANGE, CLEAR_NO = 0.7, 0.8

# Of an uncertain voice. Below the first it says nothing; from the second, its answer is checked.
FAINT, HESITANT = 0.25, 0.5
