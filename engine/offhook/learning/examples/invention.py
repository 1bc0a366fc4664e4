"""Labelled turns made from the domain's examples and the shared phrases."""

from collections.abc import Iterator, Sequence
from random import Random

from offhook.domain.model import Domain
from offhook.domain.phrases import load_phrases
from offhook.domain.templates import widest_choice
from offhook.languages.value_type import ANY_DAY
from offhook.learning.examples.domain_texts import DomainTexts, Unsayable
from offhook.learning.examples.patterns import JUNK, ExampleWriter
from offhook.learning.examples.scenes import PROMPTS, foci, stage
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn

# Each of the domain's own sentences is said about this often, however many there are.
_DRAWS_PER_EXAMPLE = 8


def example_calls(domain: Domain) -> list[CorpusCall]:
    """What callers are likely to say, one turn a call."""
    return [call for call, likely in invented_calls(domain) if likely]


def invented_calls(domain: Domain) -> Iterator[tuple[CorpusCall, bool]]:
    """Each call, and whether it is a likely one. The rest hold unknown words, hedges and noise."""
    phrases = load_phrases(domain)
    texts = DomainTexts(domain, phrases)
    wanted = {
        "ask_for_task": len(texts.tasks),
        "ask": len(texts.questions),
        "volunteer": len(texts.sentences) + len(domain.slots),
        "answer": len(domain.slots),
    }
    for name, group in phrases.groups.items():
        random = Random(name)
        draws = max(group.draws, _DRAWS_PER_EXAMPLE * wanted.get(name, 0))
        for number, pattern in enumerate(_patterns(group.say, draws)):
            prompt = random.choice(group.after or PROMPTS)
            if not (slots := foci(domain, prompt)):
                continue
            scene = stage(domain, prompt, random.choice(slots), random)
            writer = ExampleWriter(texts, scene, random, sloppy=group.odd)
            try:
                text = writer.say(pattern, group.means)
            except Unsayable:
                continue
            label = Label(text=text, acts=writer.acts(text), intent=writer.intent)
            system = SystemTurn(acts=scene.acts)
            turn = CorpusTurn(system=system, heard=Recorded(text=text), label=label)
            call = CorpusCall(id=f"{name}-{number}", started=ANY_DAY, turns=(turn,))
            yield call, not group.odd and JUNK not in text


def _patterns(patterns: Sequence[str], draws: int) -> Iterator[str]:
    """Each has its share of the draws, or as many as its widest choice needs."""
    for pattern in patterns if draws else ():
        widest = widest_choice(pattern)
        yield from [pattern] * max(draws // len(patterns), widest + widest // 2)
