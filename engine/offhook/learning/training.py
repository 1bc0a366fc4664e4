"""From a domain and its recorded calls to everything that a call needs."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from offhook.conversation.interpreter import Interpreter
from offhook.domain.model import Domain
from offhook.learning import replies
from offhook.learning.belief import tracker as belief
from offhook.learning.belief.calls import HeardCall
from offhook.learning.rescoring import rescorer as language
from offhook.learning.understanding import interpreter as understanding
from offhook.learning.understanding.corpus_values import with_corpus_values
from offhook.records.corpus import CorpusCall
from offhook.trained import Trained
from offhook.understanding.reader.model import Reader

METHODS = language.METHODS | understanding.METHODS | belief.METHODS | replies.METHODS
METHODS["policy"] = "learning a dialogue policy on simulated calls; the rules answer instead"

# How many times, at most, `train` names a new step.
STEPS = 7
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Training keeps millions of small objects. Searching them for cycles took a fifth of it."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_seldom()
def train(
    domain: Domain,
    calls: Sequence[CorpusCall] = (),
    without: frozenset[str] = frozenset(),
    step: Callable[[str], None] = lambda name: None,
    reader: Reader | None = None,
    interpreter: Interpreter | None = None,
) -> Trained:
    """Without calls, an `interpreter` that was trained from the same inputs may be given."""
    domain = with_corpus_values(domain, calls, synonyms="synonyms" not in without)
    heard: list[HeardCall] = []
    if interpreter is None:
        with domain.lexicon.remembering():
            interpreter, heard = understanding.fit_interpreter(domain, calls, without, step, reader)
    step("belief")
    tracker = belief.fit_tracker(domain, heard, without)
    ahead = None if "prediction" in without else replies.fit_replies(domain, tracker, calls)
    practises = "expectation-propagation" not in without and not any(
        len(call.turns) > 1 for call in calls
    )
    return Trained(domain, interpreter, tracker, replies=ahead, practises=practises)
