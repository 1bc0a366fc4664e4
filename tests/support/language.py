"""A small line, and recorded calls to it, for testing the language models."""

from datetime import datetime
from random import Random

from offhook.acts import Act, Hypothesis
from offhook.domain.model import Domain
from offhook.domain.spec import DomainSpec
from offhook.records.corpus import CorpusCall, CorpusTurn, Label, Recorded, SystemTurn

NOW = datetime(2024, 3, 1, 9)
CITIES = ["Boston", "Denver", "New York", "Philadelphia"]
ASK_CITY = (Act("request", "city"),)
ASK_CODE = (Act("request", "code"),)
CONFIRM = (Act("confirm", "city", "Boston"),)
ANSWERS = {
    ASK_CITY: ["{city}", "to {city}", "to {city} please", "I'm going to {city}"],
    ASK_CODE: ["{code}", "it's {code}", "my code is {code}"],
    CONFIRM: ["yes", "yes please", "that's right", "no", "no {city}"],
    (Act("goodbye_soon"),): ["thank you good bye", "good bye"],
}


def small_domain(cities=CITIES):
    slots = {"city": {"values": cities}, "code": {"type": "digits"}}
    return Domain("small", DomainSpec.model_validate({"slots": slots}), {})


def nbest(*pairs):
    return tuple(Hypothesis(text, score) for text, score in pairs)


def recorded_calls(count, seed=0):
    """The recogniser puts a stray "the" before half of its first choices."""
    random = Random(seed)

    def turn(acts):
        city, code = random.choice(CITIES), random.choice(["four seven one", "nine two"])
        text = random.choice(ANSWERS[acts]).format(city=city, code=code)
        texts = random.sample([text, f"the {text}"], 2)
        heard = Recorded(nbest=nbest(*zip(texts, (0, -random.random()), strict=True)))
        return CorpusTurn(system=SystemTurn(acts=acts), heard=heard, label=Label(text=text))

    return [CorpusCall(id=str(n), turns=tuple(map(turn, ANSWERS))) for n in range(count)]
