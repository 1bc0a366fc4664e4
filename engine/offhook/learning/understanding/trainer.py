"""The invented turns of one domain, beside which any part of a corpus can be trained on."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from offhook.acts import has
from offhook.domain.model import Domain
from offhook.learning.examples.invention import invented_calls
from offhook.learning.rescoring.rescorer import fit_rescorer
from offhook.learning.understanding.gist import fit_gist_head
from offhook.learning.understanding.lessons import (
    lessons_of,
    taught_orders,
    text_of,
    without_intents,
)
from offhook.learning.understanding.sentences import everyday_words, fit_models
from offhook.records.corpus import CorpusCall
from offhook.rescoring.rescorer import Rescorer
from offhook.understanding.reader.heed import Heed
from offhook.understanding.reader.model import Reader
from offhook.understanding.sites import SiteFinder
from offhook.understanding.understander import Understander

# A real turn is worth several invented ones, until there are so many that they prevail anyway.
_REAL_WEIGHT = 4.0
_PLENTY = 2000
# With this many labelled turns of its own, a line heeds the reader half as much.
_HALF_TRUST = 1000


class Trainer:
    def __init__(
        self, domain: Domain, without: frozenset[str], reader: Reader | None = None
    ) -> None:
        self._reader = reader
        self.domain, self.without = domain, without
        made = list(invented_calls(domain))
        self._invented = [call for call, _ in made]
        self._likely = [call for call, likely in made if likely]
        self._last: tuple[tuple[list[CorpusCall], ...], Understander] | None = None

    def rescorer(self, calls: Sequence[CorpusCall]) -> Rescorer:
        return fit_rescorer(self.domain, calls, self._likely, self.without)

    def understander(
        self, calls: Sequence[CorpusCall], guessed: Sequence[CorpusCall] = ()
    ) -> Understander:
        """The labels of the `guessed` calls come from self-training."""
        given = (list(calls), list(guessed))
        # Where self-training guesses nothing, its teacher is already the final model.
        if not self._last or self._last[0] != given:
            self._last = given, self._fitted(calls, guessed)
        return self._last[1]

    def _fitted(self, calls: Sequence[CorpusCall], guessed: Sequence[CorpusCall]) -> Understander:
        domain, turns = self.domain, [turn for call in calls for turn in call.turns]
        everyday = everyday_words(domain, [*self._likely, *calls, *guessed])
        finder = SiteFinder(domain, everyday, "sounds-like" not in self.without)
        lessons = list(lessons_of(self._invented, finder, 1.0, invented=True))
        if not domain.spec.tasks and any(turn.label.intent for turn in turns):
            lessons = without_intents(lessons)
        labelled = sum(turn.label.acts is not None for turn in turns)
        weight = min(_REAL_WEIGHT, max(1.0, _PLENTY / max(labelled, 1)))
        lessons += lessons_of(calls, finder, weight, invented=False)
        lessons += lessons_of(guessed, finder, 1.0, invented=False)
        reader = None if "reader" in self.without else self._reader
        # The encoder lets go of the interpreter's lock, and so runs on a second core.
        with ThreadPoolExecutor(1) as beside:
            gist = beside.submit(fit_gist_head, domain, lessons, reader) if reader else None
            models = fit_models(domain, everyday, lessons, self.without)
        models = replace(models, orders=taught_orders(calls, domain))
        if gist:
            # No model learns a wish, so a turn that was labelled with one is read as before.
            texts = (
                text_of(turn) or ""
                for turn in turns
                if turn.label.acts is not None and not has(tuple(turn.label.acts), "wish", "shift")
            )
            taught = sorted({" ".join(domain.language.words(text)) for text in texts})
            heed = Heed(_HALF_TRUST / (_HALF_TRUST + labelled), taught)
            models = replace(models, heed=heed, gist=gist.result())
        return Understander(domain, models, reader=self._reader)
