"""From a domain and its recorded calls to everything that a call needs."""

from collections.abc import Callable, Sequence

from offhook.domain.model import Domain
from offhook.learning.belief import tracker as belief
from offhook.learning.rescoring import rescorer as language
from offhook.learning.understanding import interpreter as understanding
from offhook.learning.understanding.corpus_values import with_corpus_values
from offhook.records.corpus import CorpusCall
from offhook.trained import Trained
from offhook.understanding.reader.model import Reader

METHODS = language.METHODS | understanding.METHODS | belief.METHODS
METHODS["policy"] = "learning a dialogue policy on simulated calls; the rules answer instead"

# How many times, at most, `train` names a new step.
STEPS = 7


def train(
    domain: Domain,
    calls: Sequence[CorpusCall] = (),
    without: frozenset[str] = frozenset(),
    step: Callable[[str], None] = lambda name: None,
    reader: Reader | None = None,
) -> Trained:
    domain = with_corpus_values(domain, calls, synonyms="synonyms" not in without)
    with domain.lexicon.remembering():
        interpreter, heard = understanding.fit_interpreter(domain, calls, without, step, reader)
    step("belief")
    tracker = belief.fit_tracker(domain, heard, without)
    return Trained(domain, interpreter, tracker)
