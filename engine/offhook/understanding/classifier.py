"""What a sentence does as a whole: the acts that belong to no site, and the task it asks for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Final

from offhook.acts import DONTCARE, Act
from offhook.languages.value_type import Words
from offhook.nbest import shares
from offhook.understanding.context import Context
from offhook.understanding.odds import sigmoid
from offhook.understanding.sites import UNKNOWN, Sentence
from offhook.understanding.tagger import Tagging, tagged_tokens
from offhook.understanding.weights import Features, Floats, Weights, act_of

# The name of the pseudo-act whose value is a task; without a value, no task is asked for.
INTENT: Final = "intent"
INTENTION_FEATURE = "intention "

_SHORT = 5
_STEM = 4
_EARLY = tuple(2 * 0.8**place for place in range(8))
_VALUE = 0.4
_UNLIKELY = 0.005


def sentence_features(sentence: Sentence, tagging: Tagging, context: Context) -> dict[str, float]:
    tokens = tagged_tokens(sentence.plain, tagging)
    edged = ("<s>", *tokens, "</s>")
    tagged = {at for site, _ in tagging for at in range(site.start, site.end)}
    loose = [word for at, word in enumerate(sentence.words) if at not in tagged]
    found = [
        f"prompt {context.prompt}",
        f"length {min(len(tokens), 8)}",
        f"unknown {min(tokens.count(UNKNOWN), 3)}",
        "all " + " ".join(tokens),
        *tokens,
        *loose,
        *(f"stem {word[:_STEM]}" for word in loose if len(word) >= _STEM),
        *(f"{one} {two}" for one, two in pairwise(edged)),
        *(f"{one} _ {three}" for one, three in zip(edged, edged[2:], strict=False)),
        *(f"tagged {act.act}" for _, act in tagging),
    ]
    if len(tokens) <= _SHORT:
        found += [f"{token} at {context.prompt}" for token in (*tokens, " ".join(tokens))]
    # What a sentence is for shows most in its first words, and least in its values.
    early = {f"early {token}": weight for token, weight in zip(tokens, _EARLY, strict=False)}
    values = {f"value {sentence.words[at]}": _VALUE for at in sorted(tagged)}
    return dict.fromkeys(found, 1.0) | early | values


def intention_features(names: Sequence[str], shares: Floats) -> Features:
    pairs = zip(names, shares.tolist(), strict=True)
    return {INTENTION_FEATURE + name: share for name, share in pairs if share > _UNLIKELY}


def classify(
    weights: Weights, features: Features
) -> tuple[dict[Act, float], dict[str | None, float]]:
    """The probability of each act that is not unlikely, and the distribution over tasks."""
    acts: dict[Act, float] = {}
    tasks: dict[str | None, float] = {}
    for column, score in weights.column_scores({"bias": 1.0, **features}).items():
        act = _act_of(column)
        if act.act == INTENT:
            tasks[act.value] = score
        elif score > -6 and (probability := sigmoid(score)) > _UNLIKELY:
            acts[act] = probability
    return acts, dict(zip(tasks, shares(list(tasks.values())), strict=True))


_act_of = cache(act_of)


def in_general(act: Act, context: Context) -> Act:
    """The act as the classifier knows it: without what only this turn supplies."""
    if act.act == "note":
        return Act("note")
    if act.act == "inform" and act.value == DONTCARE and act.slot in context.asked[:1]:
        return replace(act, slot=None)
    return act


def in_particular(acts: Mapping[Act, float], context: Context, text: str) -> dict[Act, float]:
    """The reverse of `in_general`."""
    found: dict[Act, float] = {}
    for act, probability in acts.items():
        if act.act == "note":
            act = replace(act, value=text)
        elif act.act == "inform" and act.slot is None and context.asked:
            act = replace(act, slot=context.asked[0])
        found[act] = max(probability, found.get(act, 0.0))
    return found


def loose_words(sentence: Sentence, tagging: Tagging) -> Words:
    return tuple(token for token in tagged_tokens(sentence.words, tagging) if token[0] != "<")
