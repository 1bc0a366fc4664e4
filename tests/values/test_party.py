"""Parties as people describe them. Model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from offhook.domain.words import words
from offhook.languages.en.numerals import cardinal
from offhook.languages.value_type import UNFINISHED
from tests.values.test_composed import NOW, NUMBER, cases


def counts(text):
    """Every count that the sentence surely gives."""
    return {match.value for match in NUMBER.find(words(text), NOW) if match.weight >= 0.6}


PARTIES = {
    "1": "just meself | just the one ta | only the one, love | one person, only me",
    "2": "well there's myself and there's Harold | the wife and I are looking to get to Orlando | "
    "there's myself and my husband Walter | Meself and the young lad | Harold and I | "
    "me and Tadhg | my sister's coming with me | me and my plus one | two adults, me and my wife | "
    "me and my wife, my son can't come | me, Tom and Sarah, oh, Sarah can't make it | "
    "me and my wife but not the kids | me and my next door neighbour | him and me | "
    "both of them, mother and father | just me and the missus | "
    "me and my husband and the dog | two adults and a baby seat | It'll be my sister-in-law and I",
    "3": "father, mother and me | my two boys, Tom and Ben, and me | me, Siobhan and Tadhg | "
    "my mum, who's just out of hospital, and my dad and me | me and my twin girls | "
    "I go with my wife and our son, he has nine years | two adult tickets and one child | "
    "me, my son and my son's girlfriend | book me two adults and a child | me and the in-laws",
    "4": "Me, her, and her two brothers | so there's myself, my mam and dad, and my brother | "
    "My wife and me, and her sister and her sister's husband | meself and three of the lads | "
    "The two girls, me, and their coach | me and the kids, so four | four, me and the kids | "
    "a table for four on Friday, it's me and the kids | two adults, me and my wife, and two kids | "
    "me and my wife and two kids, a boy and a girl | me, my sister and my sister's two kids | "
    "my wife and I are coming with our two kids",
    "5": "God help me. Five of us | "
    "So it's me, the bride, and three other bridesmaids | So there's me, plus four teammates | "
    "There's my husband and me, and then the three grandchildren | six of us minus my brother | "
    "me, my wife and my parents, five of us with the baby",
    "6": "where can six broke grad students get tacos | There are five of them, and me, so six",
    "7": "I'm taking six scouts to Ashford on Sunday, so that's them plus me",
    "8": "three from their side and five from ours | three of theirs and five of ours | "
    "four from my family and four from hers | two from work, five from church and me | "
    "three people from the bride's side and five from the groom's side | "
    "two on my side plus six on his | six from our office and two from theirs | "
    "four from sales and four from marketing | a table for eight, four from work and four of mine",
    "11": "nine players and two coaches | nine paddlers and two coaches",
    UNFINISHED: "the kids are coming too | us and two kids | "
    "me, my wife and the kids | them plus me | me and my sister and her family | "
    "two adults and two or three kids | me and my wife and a bunch of friends | me and my ferret",
}


@pytest.mark.parametrize(("text", "size"), cases(PARTIES))
def test_a_description_gives_one_count(text, size):
    assert counts(text) == {size}


@pytest.mark.parametrize(
    "text",
    [
        "it's for my son and I need it soon",
        "tell me times and prices",
        "to Boston and I want the aisle",
        "my brother and his wife can't come",
        "a latte for me and decaf for her",
        "my husband Walter",
        "my name is Tom and I want a table",
        "under the name Tom and Sarah",
        "I called my wife and I think so",
        "my husband went and broke his ankle",
        "I'm having lunch with an old colleague",
        "just the one at noon",
        "can I speak with the manager",
    ],
)
def test_not_all_talk_of_people_is_a_party(text):
    assert not counts(text)


owners = st.sampled_from(["my", "our", "her", "his", "my sister's", "my friend's wife's", "Tom's"])
one = st.sampled_from(["husband", "mam", "little brother", "boss", "mother-in-law", "other half"])
many = st.sampled_from(["friends", "grandchildren", "little ones", "cousins", "teenage boys"])
groups = st.sampled_from(["players", "coaches", "of the lads", "hungry students", "of my mates"])
others = st.one_of(
    st.builds(lambda owner, noun: (f"{owner} {noun}", 1), owners, one),
    st.builds(lambda o, n, noun: (f"{o} {cardinal(n)} {noun}", n), owners, st.integers(2, 5), many),
    st.builds(lambda n, noun: (f"{cardinal(n)} {noun}", n), st.integers(2, 12), groups),
    st.sampled_from(
        [("my mum and dad", 2), ("the twins", 2), ("another couple", 2), ("my aunt Edna", 1)]
    ),
)
joints = st.sampled_from(
    [", ", " and ", " plus ", ", and then ", ", and there's ", ", um, ", ", oh and of course "]
)


@st.composite
def descriptions(draw, also=()):
    people = draw(st.lists(others, min_size=1, max_size=4))
    speaker = draw(st.sampled_from(["me", "myself", "meself"]))
    *first, last = draw(st.permutations([speaker, *(said for said, _ in people), *also]))
    opening = draw(st.sampled_from(["", "well there's ", "so it's ", "it'll be "]))
    text = opening + "".join(said + draw(joints) for said in first[:-1])
    return f"{text}{first[-1]} and {last}", 1 + sum(size for _, size in people)


@settings(max_examples=300)
@given(descriptions(), st.sampled_from(["", " please", ", my niece can't come", ", not my niece"]))
def test_a_party_is_the_sum_of_those_who_come(party, ending):
    assert counts(party[0] + ending) == {str(party[1])}


@given(descriptions(also=["some neighbours"]))
def test_a_list_with_an_uncountable_part_is_never_cut_short(party):
    assert counts(party[0]) == {UNFINISHED}


@given(
    descriptions(also=["some neighbours"]),
    st.sampled_from(["{}, so that's {}", "{}, {} of us", "{1} of us, {0}", "table for {1}, {0}"]),
)
def test_a_stated_total_wins_over_its_list(party, frame):
    assert counts(frame.format(party[0], "sixty")) == {"60"}
