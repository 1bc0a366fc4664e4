"""What each kind of event takes. New York's clocks go forward on 10 March 2030."""

from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from offhook_server.calendars import expansion
from offhook_server.calendars.expansion import Unreadable, busy_times
from tests.support.ical import between, calendar, event

ZONE, MONDAY = ZoneInfo("America/New_York"), date(2030, 3, 4)
WEEKLY = (
    "UID:weekly",
    "DTSTART;TZID=America/New_York:20200106T090000",
    "DURATION:PT1H",
    "RRULE:FREQ=WEEKLY",
)


def taken(text):
    spans = busy_times(text, date(2030, 3, 1), date(2030, 3, 20), ZONE, "@ours")
    clocks = ([datetime.fromtimestamp(60 * at, ZONE) for at in span] for span in sorted(spans))
    return [f"{start:%d %H:%M}-{end:%d %H:%M}" for start, end in clocks]


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ([between(MONDAY, "0900", "1030")], ["04 09:00-04 10:30"]),
        ([event("DTSTART:20300304T140000Z", "DTEND:20300304T143020Z")], ["04 09:00-04 09:31"]),
        (
            [event("DTSTART;TZID=GMT Standard Time:20300304T140000", "DURATION:PT1H")],
            ["04 09:00-04 10:00"],
        ),
        (["X-WR-TIMEZONE:Europe/London", between(MONDAY, "1400", "1500")], ["04 09:00-04 10:00"]),
        ([event("DTSTART;VALUE=DATE:20300310")], ["10 00:00-11 00:00"]),
        (
            [event("DTSTART;VALUE=DATE:20300220", "DTEND;VALUE=DATE:20300303")],
            ["20 00:00-03 00:00"],
        ),
        ([event(*WEEKLY)], ["04 09:00-04 10:00", "11 09:00-11 10:00", "18 09:00-18 10:00"]),
        (
            [
                event(*WEEKLY, "EXDATE;TZID=America/New_York:20300304T090000"),
                between(
                    date(2030, 3, 12), "1500", "1600", WEEKLY[0], "RECURRENCE-ID:20300311T130000Z"
                ),
                between(
                    MONDAY,
                    "0900",
                    "1000",
                    WEEKLY[0],
                    "RECURRENCE-ID:20300318T130000Z",
                    "STATUS:CANCELLED",
                ),
            ],
            ["12 15:00-12 16:00"],
        ),
        (
            [
                "BEGIN:VFREEBUSY\r\nFREEBUSY:20300304T140000Z/PT1H,20300305T140000Z/20300305T150000Z",
                "FREEBUSY;FBTYPE=FREE:20300306T140000Z/PT1H\r\nEND:VFREEBUSY",
            ],
            ["04 09:00-04 10:00", "05 09:00-05 10:00"],
        ),
        ([between(MONDAY, "0900", "1000", "TRANSP:TRANSPARENT")], []),
        ([between(MONDAY, "0900", "1000", "STATUS:CANCELLED")], []),
        ([between(MONDAY, "0900", "1000", "STATUS:TENTATIVE")], ["04 09:00-04 10:00"]),
        ([between(MONDAY, "0900", "1000", "UID:1@ours")], []),
        ([event("DTSTART:20300304T090000")], []),
        ([event("DTSTART;TZID=Nowhere:20100304T090000", "DTEND;TZID=Nowhere:20100304T100000")], []),
        ([], []),
    ],
)
def test_what_is_taken(parts, expected):
    assert taken(calendar(*parts)) == expected


def test_a_space_before_a_fold_is_kept():
    folded = event("DTSTART;TZID=GMT \r\n Standard Time:20300304T140000", "DURATION:PT1H")
    assert taken(calendar(folded)) == ["04 09:00-04 10:00"]


def test_a_file_gives_the_same_however_it_was_saved():
    text = calendar(between(MONDAY, "0900", "1000", "SUMMARY:Café"))
    latin = text.decode().encode("cp1252")
    edited = (text.replace(b"\r\n", end) for end in (b"\r", b" \r\n", b"\t \n"))
    for saved in (
        *edited,
        b"\xef\xbb\xbf" + text,
        text.replace(b"\r\n", b"\n"),
        latin,
        text + calendar(),
    ):
        assert taken(saved) == ["04 09:00-04 10:00"]


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"<html>Please sign in</html>",
        calendar(between(MONDAY, "0900", "1000"))[:-20],
        calendar() + calendar(between(MONDAY, "0900", "1000"))[:-20],
        calendar(event("DTSTART:tomorrow")),
        calendar(event("DTSTART:20300304T090000", "DTEND:later")),
        calendar(event("DTSTART;TZID=Nowhere:20300304T090000", "DURATION:PT1H")),
        calendar(between(MONDAY, "0900", "1000", "RRULE:FREQ=SECONDLY")),
        calendar(between(date(2020, 1, 1), "0900", "1000", "RRULE:FREQ=OFTEN")),
    ],
)
def test_what_cannot_be_read_is_never_taken_for_free_time(text):
    with pytest.raises((Unreadable, ValueError)):
        taken(text)


def test_too_many_events_are_refused(monkeypatch):
    monkeypatch.setattr(expansion, "MOST_EVENTS", 2)
    with pytest.raises(Unreadable, match="more than 2 events"):
        taken(calendar(event(*WEEKLY)))
