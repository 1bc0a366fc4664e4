"""Direct journeys from a GTFS feed."""

import csv
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from offhook.domain.hours import DAY_MINUTES, clock
from offhook.domain.model import Row, Table
from offhook.errors import OffhookError

MOST_UNPACKED_BYTES = 300_000_000
COLUMN_TYPES = {"arrival": "time", "price": "money"}
COLUMNS = (*COLUMN_TYPES, "duration", "route", "headsign")
_READ = (
    *("agency.txt", "calendar.txt", "calendar_dates.txt", "fare_attributes.txt", "fare_rules.txt"),
    *("feed_info.txt", "frequencies.txt", "location_group_stops.txt", "routes.txt"),
    *("stop_times.txt", "stops.txt", "trips.txt"),
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# In pickup_type and drop_off_type, and in exception_type.
_NOT_AVAILABLE = _SERVICE_ADDED = "1"

_Files = Mapping[str, Path | zipfile.Path]


@dataclass(frozen=True, slots=True)
class _Call:
    """A trip at a station. Minutes count from the start of its service day, and may pass 24:00."""

    order: int
    arrives: int | None
    leaves: int | None
    zone: str


class Feed:
    """Stops that share a name, or a parent, are one station. Rows put the departure in `slot`."""

    def __init__(self, path: Path, slot: str = "time") -> None:
        self._path, self._slot, self._place = path, slot, str(path)
        try:
            with _opened(path) as files:
                self._read_trips(files)
                self._read_calendar(files)
                self._read_fares(files)
        except OSError as error:
            raise OffhookError(f"{path}: {error.strerror}") from error
        except (zipfile.BadZipFile, zlib.error) as error:
            raise OffhookError(f"{path}: not a whole zip file") from error
        except KeyError as error:
            raise OffhookError(f"{self._place}: {error} is missing") from error
        except (ValueError, ArithmeticError, csv.Error) as error:
            raise OffhookError(f"{self._place}: {error}") from error
        self.journeys = lru_cache(maxsize=256)(self._journeys)

    @property
    def stations(self) -> list[str]:
        return sorted(self._calls)

    def _journeys(self, origin: str, destination: str, day: date) -> Table:
        found = []
        arrivals = self._calls.get(destination, {})
        for trip, starts in self._calls.get(origin, {}).items():
            for start in starts if trip in arrivals else ():
                end = next(
                    (c for c in arrivals[trip] if c.order > start.order and c.arrives is not None),
                    None,
                )
                if end and end.arrives is not None and start.leaves is not None:
                    for shift in self._shifts.get(trip, (0,)):
                        days_late, minute = divmod(start.leaves + shift, DAY_MINUTES)
                        if self._runs(self._trips[trip]["service_id"], day - timedelta(days_late)):
                            found.append(
                                (minute, end.arrives - start.leaves, trip, start.zone, end.zone)
                            )
        return [self._row(*journey) for journey in sorted(found)]

    def _row(self, minute: int, duration: int, trip: str, from_zone: str, to_zone: str) -> Row:
        route = self._trips[trip]["route_id"]
        hours, minutes = divmod(duration, 60)
        spans = ((hours, "hour"), (minutes, "minute"))
        row = {
            self._slot: clock(minute),
            "arrival": clock(minute + duration),
            "duration": " ".join(f"{n} {unit}{'s' * (n > 1)}" for n, unit in spans if n),
            "route": self._routes.get(route, ""),
            "headsign": self._trips[trip].get("trip_headsign", ""),
        }
        # An empty field of a fare rule stands for any.
        rules = ((r, a, b) for r in (route, "") for a in (from_zone, "") for b in (to_zone, ""))
        if prices := [price for rule in rules for price in self._fares.get(rule, ())]:
            row["price"] = f"{min(prices):.2f}".removesuffix(".00")
        return row

    def _runs(self, service: str, day: date) -> bool:
        if (service, day) in self._exceptions:
            return self._exceptions[service, day]
        first, last, weekdays = self._services.get(service, (day, day, (False,) * 7))
        return first <= day <= last and weekdays[day.weekday()]

    def _read_trips(self, files: _Files) -> None:
        stops = {row["stop_id"]: row for row in self._records(files, "stops.txt")}
        routes = self._records(files, "routes.txt")
        self._routes = {
            r["route_id"]: r.get("route_long_name") or r["route_short_name"] for r in routes
        }
        self._trips = {
            row["trip_id"]: {**row, "service_id": row["service_id"], "route_id": row["route_id"]}
            for row in self._records(files, "trips.txt")
        }
        self._calls: dict[str, dict[str, list[_Call]]] = defaultdict(lambda: defaultdict(list))
        first_departures: dict[str, int] = {}
        for row in self._records(files, "stop_times.txt"):
            stop, trip = stops[row["stop_id"]], self._trips[row["trip_id"]]["trip_id"]
            station = stops.get(stop.get("parent_station", ""), stop)["stop_name"]
            arrives = _minutes(row["arrival_time"] or row["departure_time"])
            leaves = _minutes(row["departure_time"] or row["arrival_time"])
            if leaves is not None:
                first_departures[trip] = min(leaves, first_departures.get(trip, leaves))
            call = _Call(
                int(row["stop_sequence"]),
                None if row.get("drop_off_type") == _NOT_AVAILABLE else arrives,
                None if row.get("pickup_type") == _NOT_AVAILABLE else leaves,
                stop.get("zone_id", ""),
            )
            self._calls[station][trip].append(call)
            self._calls[station][trip].sort(key=lambda each: each.order)
        self._shifts: dict[str, list[int]] = {}
        for row in self._records(files, "frequencies.txt", optional=True):
            start, end = (60 * (_minutes(row[name]) or 0) for name in ("start_time", "end_time"))
            first = first_departures[row["trip_id"]]
            starts = range(start, min(end, 2 * 60 * DAY_MINUTES), max(60, int(row["headway_secs"])))
            self._shifts.setdefault(row["trip_id"], []).extend(s // 60 - first for s in starts)

    def _read_calendar(self, files: _Files) -> None:
        self._services = {
            row["service_id"]: (
                _day(row["start_date"]),
                _day(row["end_date"]),
                tuple(row[name] == "1" for name in _WEEKDAYS),
            )
            for row in self._records(files, "calendar.txt", optional=True)
        }
        self._exceptions = {
            (row["service_id"], _day(row["date"])): row["exception_type"] == _SERVICE_ADDED
            for row in self._records(files, "calendar_dates.txt", optional=bool(self._services))
        }

    def _read_fares(self, files: _Files) -> None:
        attributes = self._records(files, "fare_attributes.txt", optional=True)
        prices = {row["fare_id"]: Decimal(row["price"]) for row in attributes}
        self._fares: dict[tuple[str, ...], list[Decimal]] = defaultdict(list)
        rules = list(self._records(files, "fare_rules.txt", optional=True))
        for rule in rules or [{"fare_id": fare} for fare in prices]:
            # A fare by the zones passed through cannot be told from the two ends.
            if not rule.get("contains_id"):
                ends = tuple(
                    rule.get(name, "") for name in ("route_id", "origin_id", "destination_id")
                )
                self._fares[ends].append(prices[rule["fare_id"]])

    def _records(
        self, files: _Files, name: str, optional: bool = False
    ) -> Iterator[dict[str, str]]:
        if name not in files:
            if optional:
                return
            raise OffhookError(f"{self._path}: there is no {name} in it")
        with files[name].open(encoding="utf-8-sig", newline="") as text:
            reader = csv.DictReader(text, restval="")
            for record in reader:
                self._place = f"{self._path}: {name}:{reader.line_num}"
                row = {column.strip(): cell.strip() for column, cell in record.items() if column}
                if any(row.values()):
                    yield row


def is_feed(table: str) -> bool:
    return table.lower().endswith((".zip", "/"))


def feed_files(path: Path) -> list[Path]:
    """The zip itself, or the files that a folder may hold."""
    return (
        [path] if path.suffix.lower() == ".zip" and not path.is_dir() else [path / n for n in _READ]
    )


@contextmanager
def _opened(path: Path) -> Iterator[_Files]:
    if path.is_dir():
        files = {file.name: file for file in feed_files(path) if file.exists()}
        _check_size(path, sum(file.stat().st_size for file in files.values()))
        yield files
        return
    with zipfile.ZipFile(path) as archive:
        _check_size(path, sum(entry.file_size for entry in archive.infolist()))
        # People zip the folder as often as its files.
        names = reversed(archive.namelist())
        yield {name.rpartition("/")[2]: zipfile.Path(archive, name) for name in names}


def _check_size(path: Path, size_bytes: int) -> None:
    if size_bytes > MOST_UNPACKED_BYTES:
        limit = MOST_UNPACKED_BYTES // 10**6
        raise OffhookError(f"{path}: unpacks to more than the limit of {limit} MB")


def _minutes(time: str) -> int | None:
    if not time:
        return None
    hours, minutes, *_ = time.split(":")
    return 60 * int(hours) + int(minutes)


def _day(text: str) -> date:
    return datetime.strptime(text, "%Y%m%d").date()
