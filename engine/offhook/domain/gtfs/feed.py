"""Direct journeys from a GTFS feed."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from offhook.domain.gtfs.calendar import ServiceCalendar
from offhook.domain.gtfs.fares import Fares
from offhook.domain.gtfs.files import opened
from offhook.domain.gtfs.trips import (
    DAY_S,
    NEVER,
    ON_REQUEST,
    StopTime,
    Trip,
    read_trips,
    time_zone,
)
from offhook.domain.model import ESTIMATED, FARE_CURRENCY, REQUEST_STOP, Row, Table
from offhook.languages.language import Language

COLUMN_TYPES = {"arrival": "time", "price": "money"}
COLUMNS = (*COLUMN_TYPES, "duration", "route", "headsign")
# How far a station's calendar can be from the agency's.
_MOST_DAYS_APART = 2


class _Ride(NamedTuple):
    trip: Trip
    # From getting on to getting off.
    calls: list[StopTime]
    # Seconds into the service day.
    leaves: int
    arrives: int
    is_by_headway: bool


class GtfsFeed:
    """Stops that share a name, or a parent, are one station. Rows put the departure in `slot`."""

    def __init__(
        self, path: Path, language: Language, slot: str = "time", currency: str = "USD"
    ) -> None:
        self._language, self._slot, self._currency = language, slot, currency
        with opened(path) as files:
            agencies = files.records("agency.txt", optional=True)
            zones = [time_zone(agency.get("agency_timezone", "")) for agency in agencies]
            trips = read_trips(files)
            self._routes = {
                row["route_id"]: (
                    row.get("route_long_name") or row["route_short_name"],
                    row.get("agency_id", ""),
                )
                for row in files.records("routes.txt")
            }
            self._calendar = ServiceCalendar(files)
            self._fares = Fares(files, currency)
        self.zone = next(filter(None, zones), None)
        self._services = {trip.service for trip in trips}
        self._calls: dict[str, list[tuple[Trip, int]]] = defaultdict(list)
        self.station_zones: dict[str, ZoneInfo | None] = {}
        for trip in trips:
            for at, call in enumerate(trip.calls):
                self._calls[call.stop.station].append((trip, at))
                self.station_zones[call.stop.station] = self._zone_of(call)
        self.journeys = lru_cache(maxsize=256)(self._journeys)
        self._between = lru_cache(maxsize=64)(self._find_rides)

    @property
    def stations(self) -> list[str]:
        return sorted(self._calls)

    @property
    def period(self) -> tuple[date, date] | None:
        return self._calendar.period(self._services)

    def connects(self, origin: str, destination: str) -> bool:
        return bool(self._between(origin, destination))

    def covers(self, origin: str, destination: str, day: date) -> bool:
        rides = self._between(origin, destination)
        timed = [service for service in rides if rides[service]]
        if any(self._calendar.runs(service, day) for service in rides if service not in timed):
            # Something runs on demand, so the day is not one without service.
            return self._calendar.covers(timed, day) and any(self._on(origin, destination, day))
        return self._calendar.covers(rides or self._services, day)

    def _journeys(self, origin: str, destination: str, day: date) -> Table:
        if not self.covers(origin, destination, day):
            return []
        found = sorted(self._on(origin, destination, day), key=lambda j: (j[0], j[1].arrives))
        return [self._row(leaves, ride) for leaves, ride in found]

    def _on(self, origin: str, destination: str, day: date) -> Iterator[tuple[datetime, _Ride]]:
        """Each ride that leaves on this day of the origin's calendar, and at which instant."""
        for service, rides in self._between(origin, destination).items():
            latest = max((ride.leaves for ride in rides), default=0) // DAY_S
            for days_before in range(-_MOST_DAYS_APART, latest + _MOST_DAYS_APART + 1):
                if self._calendar.runs(service, service_day := day - timedelta(days_before)):
                    # Times count from noon less 12 hours: not midnight, when the clocks change.
                    noon = datetime.combine(service_day, time(12), self.zone or UTC)
                    start = noon.astimezone(UTC) - timedelta(hours=12)
                    for ride in rides:
                        leaves = start + timedelta(seconds=ride.leaves)
                        if self._on_clock(leaves, ride.calls[0]).date() == day:
                            yield leaves, ride

    def _find_rides(self, origin: str, destination: str) -> dict[str, list[_Ride]]:
        """By service. One that joins the two stations only on demand has an empty list."""
        rides: dict[str, list[_Ride]] = {}
        for trip, at in self._calls.get(origin, ()):
            start = trip.calls[at]
            for stops, end in enumerate(trip.calls[at + 1 :] if start.pickup != NEVER else (), 2):
                if end.stop.station == destination and end.drop_off != NEVER:
                    found, calls = rides.setdefault(trip.service, []), trip.calls[at : at + stops]
                    if start.leaves is not None and end.arrives is not None:
                        found += (
                            _Ride(trip, calls, start.leaves + shift, end.arrives + shift, roughly)
                            for shift, roughly in trip.runs()
                        )
                        break
        return rides

    def _row(self, leaves: datetime, ride: _Ride) -> Row:
        start, end = ride.calls[0], ride.calls[-1]
        route, agency = self._routes.get(ride.trip.route, ("", ""))
        arrives = leaves + timedelta(seconds=ride.arrives - ride.leaves)
        row = {
            self._slot: f"{self._on_clock(leaves, start):%H:%M}",
            "arrival": f"{self._on_clock(arrives, end):%H:%M}",
            "duration": self._language.duration(ride.arrives // 60 - ride.leaves // 60),
            "route": route,
            "headsign": start.headsign or ride.trip.headsign,
        }
        estimates = {
            self._slot: start.is_estimate or ride.is_by_headway,
            "arrival": end.is_estimate or ride.is_by_headway,
            "duration": start.is_estimate or end.is_estimate,
        }
        if any(estimates.values()):
            row[ESTIMATED] = ", ".join(name for name in estimates if estimates[name])
        ends = ((start, start.pickup), (end, end.drop_off))
        if asked_for := [call.stop.station for call, way in ends if way in ON_REQUEST]:
            row[REQUEST_STOP] = self._language.both(asked_for)
        zones = [call.stop.fare_zone for call in ride.calls if not call.is_on_demand]
        if fare := self._fares.cheapest(agency, ride.trip.route, zones):
            row["price"] = f"{fare.price:.2f}".removesuffix(".00")
            if fare.currency != self._currency:
                row[FARE_CURRENCY] = fare.currency
        return row

    def _zone_of(self, call: StopTime) -> ZoneInfo | None:
        """Without the agency's zone, there is nothing to convert the times from."""
        return self.zone and (call.stop.time_zone or self.zone)

    def _on_clock(self, instant: datetime, call: StopTime) -> datetime:
        return instant.astimezone(self._zone_of(call) or UTC)


def is_feed(table: str) -> bool:
    return table.lower().endswith((".zip", "/"))
