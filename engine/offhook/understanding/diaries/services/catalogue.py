"""What a line's services are called and what can be asked of them, for each kind of advice."""

from offhook.acts import Act
from offhook.domain.diary.model import DURATION, PRICE
from offhook.domain.diary.names import Services
from offhook.domain.model import Domain
from offhook.domain.templates import placeholders
from offhook.languages.grammar import SURE
from offhook.languages.value_type import ANY_DAY, Words
from offhook.languages.wish import ANY
from offhook.understanding.assent import KnownWords
from offhook.understanding.context import Context
from offhook.understanding.diaries.categories import Categories
from offhook.understanding.diaries.nearness import Nearness
from offhook.understanding.diaries.variants import remarks_on
from offhook.understanding.meaning import Meaning
from offhook.understanding.reader.model import Reader
from offhook.understanding.revising.editing import edited
from offhook.understanding.sites import Site

# The cosine at which a service is suggested beside one that is named, or in place of one that the
# owner has described.
NEARER = 0.55
LIKELY, PLAIN = 0.5, 0.7
# What the classifier makes of words that it does not know.
GUESSES = ("unlisted", "describe", "operator", "help")


class Catalogue:
    def __init__(self, domain: Domain, slot: str, known: KnownWords, reader: Reader) -> None:
        services, language = domain.types[slot], domain.language
        assert isinstance(services, Services)
        self.domain, self.slot, self.services = domain, slot, services
        self.visiting, self.joiners = language.visiting, known.joiners
        self.nearness = Nearness(services, remarks_on(domain, slot), language, reader)
        # "Get my hair done" asks for an appointment, and for nothing in particular.
        asking = (text for task in domain.tasks.values() for text in task.examples)
        self.untelling = language.common_words.union(*map(language.words, asking))
        answers = {name: entry.answer or "" for name, entry in domain.spec.requestable.items()}
        self.price, self.length = (
            next(
                (Act("request", n) for n, text in answers.items() if c in placeholders(text)), None
            )
            for c in (PRICE, DURATION)
        )
        self.categories = Categories(domain, slot, services)
        # The questions whose answer is only a list of the services.
        self.lists = {
            Act("request", name)
            for name, text in answers.items()
            if "on_offer" in placeholders(text) or self._lists_services(text)
        }

    def _lists_services(self, text: str) -> bool:
        named = self.named_by(self.domain.language.words(text))
        return len(named) > min(3, len(self.services.values) - 1)

    def named_by(self, words: Words) -> set[str]:
        return {match.value for match in self.services.find(words, ANY_DAY)}

    def sites(self, meaning: Meaning) -> list[Site]:
        return [
            site
            for site in meaning.sentence.sites
            if site.is_value and not site.sounds_like and site.options[0].act.slot == self.slot
            if site.options[0].weight >= SURE
        ]

    def given(self, meaning: Meaning) -> bool:
        return any((act.act, act.slot) == ("inform", self.slot) for act in meaning.best)

    def is_open(self, context: Context) -> bool:
        is_free = context.prompt in ("hello", "reqmore")
        return is_free or self.slot in context.asked or self.slot not in context.held

    def suggesting(self, meaning: Meaning, values: list[str]) -> Meaning:
        is_given = self.given(meaning)
        is_timed = sum(act.act in ("inform", "wish") for act in meaning.best) > 1

        def goes(act: Act) -> bool:
            if act.slot == self.slot and not is_given:
                return True
            is_guess = act.act == "request" and act not in (self.price, self.length)
            is_own = act.slot in (None, self.slot) or act.act == "unlisted"
            # "Have you got something for a sore heel?" leaves no time open.
            is_guess |= (act.act, act.value) == ("wish", str(ANY)) and not is_timed
            return is_guess or (act.act in GUESSES and is_own)

        return edited(meaning, [Act("describe", self.slot, value) for value in values], goes)
