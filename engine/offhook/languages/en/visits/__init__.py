"""Booking somebody's time, in English."""

from offhook.languages.en.inflection import verb_forms
from offhook.languages.en.visits import asking, bearers, sizes, visitors
from offhook.languages.visiting import Visiting

VISITING = Visiting(
    forms=verb_forms,
    asks_price=asking.asks_price,
    asks_length=asking.asks_length,
    asks_if_offered=asking.asks_if_offered,
    asks_when_booked=asking.asks_when_booked,
    asks_the_same_of=asking.asks_the_same_of,
    asks_what_there_is=asking.asks_what_there_is,
    asks_to_book=asking.asks_to_book,
    sought=asking.sought,
    speaks_of_a_booking=asking.speaks_of_a_booking,
    says_goodbye=asking.says_goodbye,
    refuses=asking.refuses,
    puts_off=asking.puts_off,
    breeds=sizes.breeds,
    size=sizes.size,
    weight=sizes.weight,
    weights=sizes.weights,
    agrees_to_all=visitors.agrees_to_all,
    will_have_anyone=asking.will_have_anyone,
    changes_part=asking.changes_part,
    keeps_only=asking.keeps_only,
    bearer=bearers.bearer,
    is_own_name=bearers.is_own_name,
    titles=bearers.TITLES,
    visitors=visitors.find,
    several=visitors.several,
    audiences=visitors.audiences,
    timing=visitors.timing,
    wants_only_one=visitors.wants_only_one,
    wants_no_more=visitors.wants_no_more,
    rebooks=visitors.rebooks,
    wants_another=visitors.wants_another,
    is_shared=visitors.is_shared,
    is_apart=visitors.is_apart,
    are_together=visitors.are_together,
    says_the_same=visitors.says_the_same,
)
