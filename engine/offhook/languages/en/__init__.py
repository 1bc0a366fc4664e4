"""English. The regions differ in the order of a date's day and month."""

from dataclasses import replace
from functools import partial

from offhook.languages.en import common_words, inflection, numerals, phonetics, phrasing, words
from offhook.languages.en.aloud import reader_aloud
from offhook.languages.en.assent import ASSENT
from offhook.languages.en.figures import FIGURES
from offhook.languages.en.transfers import summonses
from offhook.languages.en.values import money, number, time, yes_no
from offhook.languages.en.values.birth_date import is_birth_date
from offhook.languages.en.values.contact import (
    address,
    digits,
    email,
    name,
    phone,
    postcode,
    spelled,
)
from offhook.languages.en.values.contact.born import DictatedBirthDate
from offhook.languages.en.values.date import Date
from offhook.languages.en.values.pieces import FILLERS, HOMOPHONES
from offhook.languages.en.visits import VISITING
from offhook.languages.en.wishes import WISHING
from offhook.languages.grammar import word_set
from offhook.languages.language import Language, Phonetics

AMERICAN = Language(
    code="en",
    words=words.words,
    spoken=words.spoken,
    dictionary_words=words.dictionary_words,
    readings=numerals.readings,
    same_words=inflection.SAME_WORDS,
    inflections=inflection.inflections,
    either_number=inflection.either_number,
    common_words=common_words.COMMON,
    function_words=common_words.FUNCTION,
    number_words=common_words.NUMBERS,
    articles=frozenset({"a", "an", "the", "my", "our", "your"}),
    ends_on_a_verb=common_words.ends_on_a_verb,
    around_an_answer=FILLERS | word_set("a the one"),
    disjoining=word_set("or"),
    affiliating=word_set("at from"),
    hesitations=word_set("uh um umm uhm er erm hmm hm"),
    leading_on=word_set("and but or because if with without to for of from at i im its id"),
    courtesies=word_set("please"),
    number_homophones=HOMOPHONES,
    phonetics=Phonetics(
        phonetics.sounds, phonetics.outline, phonetics.syllables, phonetics.distance
    ),
    figures=FIGURES,
    assent=ASSENT,
    summonses=summonses,
    value_types={
        "digits": digits.Digits,
        "number": number.Number,
        "date": Date,
        "time": time.Time,
        "yes_no": lambda _: yes_no.YesNo(),
        "phone": phone.Phone,
        "money": money.Money,
        "spelled": spelled.Spelled,
        "address": lambda _: address.StreetAddress(),
        "name": lambda _: name.Name(),
        "postcode": lambda _: postcode.ZipCode(),
        "email": lambda _: email.Email(),
    },
    birth_date=DictatedBirthDate,
    is_birth_date=is_birth_date,
    wishing=WISHING,
    visiting=VISITING,
    one=inflection.one,
    plural=inflection.plural,
    helpings=frozenset(("portion", "portions", "serving", "servings", "helping", "helpings")),
    ordinary=frozenset(("regular", "normal", "ordinary", "standard", "plain")),
    item_option=phrasing.item_option,
    exactly=phrasing.exactly,
    aloud=reader_aloud(british=False),
    agreeing=inflection.agreeing,
    with_verb_for=inflection.with_verb_for,
    with_article_for=inflection.with_article_for,
    listed=phrasing.listed,
    both=phrasing.both,
    duration=phrasing.duration,
    opening_hours=phrasing.opening_hours,
)
BRITISH = replace(
    AMERICAN,
    one=partial(inflection.one, helping="portion"),
    plural=partial(inflection.plural, helping="portion"),
    aloud=reader_aloud(british=True),
    value_types={
        **AMERICAN.value_types,
        "date": partial(Date, day_first=True),
        "phone": partial(phone.Phone, region="GB"),
        "postcode": lambda _: postcode.BritishPostcode(),
    },
    birth_date=partial(DictatedBirthDate, day_first=True),
)
REGIONS = {"": AMERICAN, "us": AMERICAN, "gb": BRITISH}
