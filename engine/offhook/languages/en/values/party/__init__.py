"""How many people there are in "me, her and her two brothers" or "six including two children".

`members` reads one phrase for people, `lists` joins them, `sums` adds a list up, and `sentence`
weighs the lists of a sentence against each other and against any total that it states.
"""

from offhook.languages.en.values.party import lists, members, nouns, sentence
from offhook.languages.en.values.party.sentence import with_parties
from offhook.languages.grammar import word_set, words_of

__all__ = ["PEOPLE", "VOCABULARY", "with_parties"]

PEOPLE = frozenset({*nouns.SINGULAR, *nouns.PLURAL, "more", "couple", "couples", "old", "olds"})
# A recogniser is told to expect these, so the rarer nouns are left out.
_USUAL = nouns.KIN | nouns.ANYONE | word_set("adult senior student colleague other parent twin")
VOCABULARY = _USUAL.union(
    (plural for plural, noun in nouns.PLURAL.items() if noun in _USUAL - nouns.KIN | nouns.YOUNG),
    word_set("friends brothers sisters cousins grandchildren grandparents family group"),
    words_of(each.pattern for each in (*members.PATTERNS, *lists.PATTERNS, *sentence.PATTERNS)),
)
