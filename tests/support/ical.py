"""iCalendar text, written by hand so that no test trusts the library that it tests."""

from zlib import crc32


def event(*lines):
    uid = (
        []
        if any(line.startswith("UID") for line in lines)
        else [f"UID:{crc32(str(lines).encode())}"]
    )
    return "\r\n".join(("BEGIN:VEVENT", "DTSTAMP:20200101T000000Z", *uid, *lines, "END:VEVENT"))


def calendar(*parts):
    lines = ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", *parts, "END:VCALENDAR", "")
    return "\r\n".join(lines).encode()


def between(day, start, end, *lines):
    return event(f"DTSTART:{day:%Y%m%d}T{start}00", f"DTEND:{day:%Y%m%d}T{end}00", *lines)
