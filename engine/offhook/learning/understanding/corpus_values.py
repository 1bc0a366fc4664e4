"""What a corpus adds to a domain's lists: labelled values, and callers' own words for values."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.fuzz import ratio

from offhook.acts import DONTCARE
from offhook.domain.model import Domain
from offhook.domain.values.listed import Listed
from offhook.errors import OffhookError
from offhook.languages.value_type import Words
from offhook.learning.understanding.lessons import moment_of, text_of
from offhook.records.corpus import CorpusCall
from offhook.understanding.sites import VALUE_ACTS

# A list, by the first slot that takes its values, and a value in it.
Entry = tuple[str, str]

_LONGEST_SYNONYM = 3
_LEAST_COUNT = 2
_LEAST_PRECISION = 0.8


def with_corpus_values(domain: Domain, calls: Sequence[CorpusCall], synonyms: bool) -> Domain:
    labelled: dict[Entry, list[str]] = {
        entry: [] for call in calls for entry in _call_entries(domain, call)
    }
    domain = _extended(domain, labelled)
    return _extended(domain, _synonyms(domain, calls)) if synonyms else domain


def _call_entries(domain: Domain, call: CorpusCall) -> Iterator[Entry]:
    for turn in call.turns:
        for act in turn.label.acts or ():
            if act.act not in VALUE_ACTS or act.slot is None:
                continue
            if act.slot not in domain.slots:
                raise OffhookError(
                    f"call {call.id}: a label names the slot {act.slot!r}, which is not in"
                    f" {domain.name}'s domain.yaml"
                )
            kind = domain.slots[act.slot].type
            if (
                isinstance(kind, Listed)
                and act.value
                and act.value != DONTCARE
                and domain.language.words(act.value)
            ):
                yield next(n for n, slot in domain.slots.items() if slot.type is kind), act.value


def _extended(domain: Domain, more: dict[Entry, list[str]]) -> Domain:
    types = {name: dict(values) for name, values in domain.spec.types.items()}
    own = {name: dict(slot.values) for name, slot in domain.spec.slots.items() if slot.values}
    for (slot, value), said in more.items():
        values = own[slot] if slot in own else types[domain.spec.slots[slot].type or ""]
        values[value] = tuple(dict.fromkeys((*values.get(value, ()), *said)))
    slots = {n: s.model_copy(update={"values": own.get(n)}) for n, s in domain.spec.slots.items()}
    spec = domain.spec.model_copy(update={"types": types, "slots": slots})
    return domain if spec == domain.spec else replace(domain, spec=spec)


def _synonyms(domain: Domain, calls: Sequence[CorpusCall]) -> dict[Entry, list[str]]:
    """Words that keep turning up where a value is labelled but not said, and seldom elsewhere."""
    unsaid: dict[Entry, list[set[Words]]] = defaultdict(list)
    seen: Counter[Words] = Counter()
    for call in calls:
        for turn in call.turns:
            if turn.label.acts is None:
                continue
            said = domain.language.words(text_of(turn) or "")
            entries = set(_call_entries(domain, call.model_copy(update={"turns": (turn,)})))
            mentions = domain.lexicon.mentions(said, moment_of(call)) if entries else ()
            taken: set[int] = set()
            for mention in (mention for mention in mentions if not mention.sounds_like):
                if found := entries & {(slot, mention.value) for slot in mention.slots}:
                    entries -= found
                    taken.update(range(mention.start, mention.end))
            grams = {
                said[start:end]
                for start in range(len(said))
                for end in range(start + 1, min(start + _LONGEST_SYNONYM, len(said)) + 1)
                if taken.isdisjoint(range(start, end))
            }
            seen.update(grams)
            for entry in entries:
                unsaid[entry].append(grams)
    return {entry: list(_cover(entry[1], unsaid[entry], seen)) for entry in sorted(unsaid)}


def _cover(value: str, turns: list[set[Words]], seen: Counter[Words]) -> Iterator[str]:
    """Greedily, the phrase that explains most of the turns that are still unexplained."""
    together = Counter(gram for grams in turns for gram in grams)
    telling = {gram for gram, count in together.items() if count >= _LEAST_PRECISION * seen[gram]}
    while counts := Counter(gram for grams in turns for gram in grams & telling):
        best = max(counts, key=lambda gram: (counts[gram], ratio(" ".join(gram), value), gram))
        if counts[best] < _LEAST_COUNT:
            return
        yield " ".join(best)
        turns = [grams for grams in turns if best not in grams]
