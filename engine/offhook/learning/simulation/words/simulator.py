"""Runs simulated calls in words: through mishearing, and the whole of the real conversation."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from offhook.acts import Expectation, NBest
from offhook.conversation.conversation import Conversation
from offhook.dialogue.policy.summary import Policy
from offhook.dialogue.tasks.catalogue import Tasks
from offhook.learning.simulation.agenda import AgendaCaller
from offhook.learning.simulation.goal import Goal
from offhook.learning.simulation.manner import is_keyed
from offhook.learning.simulation.simulator import (
    MOST_TURNS,
    NOW,
    Callers,
    Episode,
    Exchange,
    ending_of,
)
from offhook.learning.simulation.words.errors import WordErrors
from offhook.learning.simulation.words.mouth import Mouth
from offhook.trained import Trained
from offhook.turn import Answer, Keyed, Said

# From a sentence, what the line listens for, and the turn's luck.
Ear = Callable[[str, Expectation, Random], NBest]


@dataclass(frozen=True, slots=True)
class WordExchange(Exchange):
    prompt: str = ""
    words: str = ""
    nbest: NBest = ()
    # `words` are then the keys.
    keyed: bool = False


class WordSimulator:
    def __init__(self, trained: Trained, policy: Policy, callers: Callers = AgendaCaller) -> None:
        self._domain, self._callers = trained.domain, callers
        self._conversation = Conversation(trained, policy)
        self._tasks = [task for task in Tasks(self._domain).by_name.values() if task.books]
        self._mouth = Mouth(self._domain, NOW)
        self.errors = WordErrors(self._domain, NOW)

    def call(self, error_rate: float, seed: str) -> Episode:
        """A seed gives the goal that it gives to `Simulator`."""
        return self.call_through(self.ear(self.errors.noise_for(error_rate), seed), seed)

    def calls(self, error_rate: float, count: int, seed: object) -> list[Episode]:
        return [self.call(error_rate, f"{seed} {index}") for index in range(count)]

    def ear(self, noise: float, caller: str) -> Ear:
        return lambda words, _, luck: self.errors.hear(words, noise, caller, luck)

    def call_through(self, ear: Ear, seed: str) -> Episode:
        conversation, random = self._conversation, Random(seed)
        goal = Goal.sample(self._domain, random.choice(self._tasks), random, NOW)
        caller = self._callers(goal, random)
        turn = conversation.start(NOW, Random(seed).getrandbits(32))
        exchanges: list[Exchange] = []
        ending = "too_long"
        while len(exchanges) < MOST_TURNS and (reply := turn.reply):
            random.seed(f"{seed} {len(exchanges)}")
            luck, dialogue = Random(random.random()), turn.state.dialogue
            if (answer := caller.respond(dialogue.acts)) is None:
                ending = "hung_up"
                break
            acts, keys = answer[0], None
            if caller.uses_keys and is_keyed(dialogue.said, acts):
                keys = self._mouth.keys(acts[0], dialogue.acts)
            words = keys or self._mouth.sentence(*answer, dialogue.said, luck, caller.hesitates)
            nbest = () if keys else ear(words, reply.expectation, luck)
            turn = conversation.respond(turn.state, Keyed(keys) if keys else Said(nbest), NOW)
            while turn.query:
                turn = conversation.respond(turn.state, Answer(), NOW)
            assert turn.heard
            exchanges.append(
                WordExchange(
                    dialogue.said,
                    acts,
                    turn.heard.readings,
                    mistaken=caller.goal.mistaken_in(turn.state.dialogue),
                    prompt=reply.text,
                    words=words,
                    nbest=nbest,
                    keyed=bool(keys),
                )
            )
            if ended := ending_of(turn, caller.goal):
                ending = ended
                break
        return Episode(ending, tuple(exchanges))
