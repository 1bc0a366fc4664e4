"""Turns of a corpus as the sentences that the language model is trained on."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from offhook.acts import Act, Acts, NBest, asked_slot
from offhook.domain.lexicon import Mention
from offhook.domain.model import Domain
from offhook.languages.value_type import ANY_DAY, Words
from offhook.records.corpus import CorpusCall, CorpusTurn
from offhook.rescoring.classes import Symbols, Token, class_of, is_class
from offhook.rescoring.contexts import context_of

# What transcribers write for a sound that is not a word. Word error rates leave these out too.
MARKS = re.compile(
    r"\b(?:noise|tv_noise|background|breathing|cough|inaudible|sil|system|unintelligible)\b"
)
# More examples than this mostly repeat one another, and training time grows with their number.
_EXAMPLES_A_CONTEXT = 200


@dataclass(frozen=True, slots=True)
class TrainingSentence:
    context: str
    text: str
    tokens: tuple[Token, ...]
    acts: Acts = ()
    names_task: bool = False
    # False where nobody wrote the words down, so they are only the recogniser's best guess.
    transcribed: bool = True
    nbest: NBest = ()

    @property
    def symbols(self) -> Symbols:
        return tuple(token.symbol for token in self.tokens)

    @property
    def words(self) -> Words:
        return tuple(word for token in self.tokens for word in token.said)

    @property
    def contested(self) -> bool:
        """It shows which of several hypotheses was right."""
        return self.transcribed and len(self.nbest) > 1

    def without_classes(self) -> "TrainingSentence":
        return replace(self, tokens=tuple(Token(word, (word,)) for word in self.words))


CallSentences = Sequence[TrainingSentence]


def without_marks(transcript: str, domain: Domain) -> Words:
    return domain.language.words(MARKS.sub("", transcript))


def sentences_of(domain: Domain, calls: Sequence[CorpusCall]) -> list[CallSentences]:
    """Leaves out turns that are only audio, and calls that have no other."""
    mentions: dict[Words, Sequence[Mention]] = {}

    def sentence(turn: CorpusTurn) -> TrainingSentence | None:
        nbest = turn.heard.nbest or ()
        given = turn.heard.text if turn.label.text is None else turn.label.text
        if given is None and not nbest:
            return None
        text = nbest[0].text if given is None else given
        # "Cough" is a word where it was typed, or where the recogniser heard it too.
        marked = nbest and not any(MARKS.search(hypothesis.text) for hypothesis in nbest)
        said = without_marks(text, domain) if marked else domain.language.words(text)
        if said not in mentions:
            mentions[said] = domain.lexicon.mentions(said, ANY_DAY)
        tokens = _tokens(said, mentions[said], turn)
        context, acts = context_of(turn.system.acts), turn.label.acts or ()
        names_task = turn.label.intent is not None
        return TrainingSentence(context, text, tokens, acts, names_task, given is not None, nbest)

    found = ([sentence(turn) for turn in call.turns] for call in calls)
    return [list(filter(None, call)) for call in found if any(call)]


def written(domain: Domain, examples: Sequence[CorpusCall]) -> list[TrainingSentence]:
    """The examples that are on the subject, and for each slot a bare answer to its question."""
    turns = (turn for call in examples for turn in call.turns)
    meant = _thinned([turn for turn in turns if turn.label.acts != () or turn.label.intent])
    found = [s for call in sentences_of(domain, [CorpusCall(id="", turns=meant)]) for s in call]
    for name, slot in domain.slots.items():
        text, _ = slot.type.sample(Random(0), ANY_DAY)
        tokens = (Token(class_of(slot.type.name), domain.language.words(text)),)
        found.append(TrainingSentence(context_of((Act("request", name),)), text, tokens))
    return found


def _thinned(turns: Sequence[CorpusTurn]) -> tuple[CorpusTurn, ...]:
    """A fair sample of each context, and every turn that asks for a task or has a new word."""
    counts: Counter[str] = Counter()
    seen: set[str] = set()
    kept = []
    for turn in Random(0).sample(turns, len(turns)):
        context, said = context_of(turn.system.acts), (turn.heard.text or "").split()
        counts[context] += 1
        if counts[context] <= _EXAMPLES_A_CONTEXT or turn.label.intent or not seen.issuperset(said):
            kept.append(turn)
            seen.update(said)
    return tuple(kept)


def _tokens(said: Words, mentions: Sequence[Mention], turn: CorpusTurn) -> tuple[Token, ...]:
    """The longest values that the label allows, so that "that one" is not a number."""
    acts = turn.label.acts
    slots = {act.slot for act in acts or () if act.value}
    values = {(act.slot, act.value) for act in acts or ()}
    asked = asked_slot(turn.system.acts)

    def preference(mention: Mention) -> tuple[bool, int, bool, float]:
        labelled = any((slot, mention.value) in values for slot in mention.slots)
        return labelled, mention.end - mention.start, asked in mention.slots, mention.weight

    allowed = [m for m in mentions if not m.sounds_like and (acts is None or slots & {*m.slots})]
    tokens = {place: Token(word, (word,)) for place, word in enumerate(said)}
    free = set(tokens)
    for mention in sorted(allowed, key=preference, reverse=True):
        span = range(mention.start, mention.end)
        if free.issuperset(span):
            free.difference_update(span)
            for place in span[1:]:
                del tokens[place]
            tokens[span.start] = Token(class_of(mention.type), said[span.start : span.stop])
    return tuple(tokens.values())


def value_counts(sentences: Sequence[TrainingSentence]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for token in sentence.tokens:
            if is_class(token.symbol):
                counts[token.symbol][" ".join(token.said)] += 1
    return counts
