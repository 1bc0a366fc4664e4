"""Picks among services that share a name, by a size, a weight or a breed."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from offhook.acts import Act
from offhook.domain.diary.names import Services
from offhook.domain.model import Domain
from offhook.languages.value_type import Words
from offhook.languages.wishing import ALSO
from offhook.understanding.context import Context
from offhook.understanding.meaning import Meaning
from offhook.understanding.revising.editing import edited, rewritten

_HEADINGS = ("descri", "note", "detail", "includ", "comment", "info", "about", "size", "weight")


def remarks_on(domain: Domain, slot: str) -> dict[str, str]:
    """What the sheet says of each service. It only ever helps to find one, and is never told."""
    tasks = (name for name, diary in domain.diaries.items() if diary.what == slot)
    return {
        row[slot]: text
        for task in tasks
        for row in domain.tables[f"{task} services"]
        if (text := ", ".join(v for n, v in row.items() if v and n.startswith(_HEADINGS)))
    }


class Variants:
    def __init__(self, domain: Domain, slot: str, services: Services) -> None:
        self._slot, self._services, self._language = slot, services, domain.language
        remarks = remarks_on(domain, slot)
        self._texts: Mapping[str, str] = {v: f"{v}, {remarks.get(v, '')}" for v in services.values}

    def revised(self, meaning: Meaning, context: Context) -> Meaning:
        words, slot, best = meaning.sentence.words, self._slot, meaning.best
        sites = (site for site in meaning.sentence.sites if site.is_value and not site.sounds_like)
        groups = [{o.act.value for o in site.options if o.act.slot == slot} for site in sites]
        groups.append({act.value for act in best if (act.act, act.slot) == ("describe", slot)})
        for rivals in groups:
            if picked := self._picked(rivals, words):
                meaning = with_only(meaning, slot, rivals, picked)
        offered = {act.value for act in context.acts if (act.act, act.slot) == ("select", slot)}
        names_another = any(act.slot == slot and act.value not in offered for act in best)
        if names_another or not (picked := self._picked(offered, words)):
            return meaning
        is_weight = self._language.visiting.weight(words) is not None

        def goes(act: Act) -> bool:
            # "Twelve kilos" is no time of day.
            return is_weight or act.slot == slot or act.act not in ("inform", "wish")

        return replace(edited(meaning, [Act("inform", slot, picked)], goes), tasks={None: 1.0})

    def _picked(self, rivals: Collection[str | None], words: Words) -> str | None:
        texts = {value: text for value, text in self._texts.items() if value in rivals}
        if len(texts) < 2:
            return None
        language, visiting = self._language, self._language.visiting
        if (weight := visiting.weight(words)) is not None:
            ranges = {value: visiting.weights(text) for value, text in texts.items()}
            fitting = [v for v, ends in ranges.items() if ends and ends[0] <= weight <= ends[1]]
        elif size := visiting.size(words):
            fitting = [value for value in texts if size in language.words(value)]
        else:
            said = visiting.breeds(words)
            fitting = [v for v in texts if said & visiting.breeds(language.words(texts[v]))]
        return fitting[0] if len(fitting) == 1 else None


def with_only(meaning: Meaning, slot: str, rivals: Collection[str | None], value: str) -> Meaning:
    def instead(act: Act) -> Act:
        named = (act.value or "").removeprefix(ALSO)
        if act.slot != slot or named not in rivals or act.act == "deny":
            return act
        return replace(act, value=(act.value or "").removesuffix(named) + value)

    return rewritten(meaning, instead)
