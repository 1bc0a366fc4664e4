"""A feed's trips: where each calls, and when."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from offhook.domain.gtfs.files import Files, Record

DAY_S = 86_400
# In pickup_type and drop_off_type: not at all, and by asking the agency or the driver.
NEVER, ON_REQUEST = "1", ("2", "3")
_TIME = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?")


@dataclass(frozen=True, slots=True)
class Stop:
    station: str
    fare_zone: str
    time_zone: ZoneInfo | None
    # Latitude and longitude.
    place: tuple[float, float] | None


@dataclass(slots=True)
class StopTime:
    """Times are seconds into the service day. On-demand service has none."""

    order: int
    stop: Stop
    arrives: int | None
    leaves: int | None
    is_estimate: bool
    is_on_demand: bool
    pickup: str
    drop_off: str
    headsign: str
    distance: float | None


@dataclass(slots=True)
class Trip:
    route: str
    service: str
    headsign: str
    calls: list[StopTime] = field(default_factory=list)
    # By frequencies.txt: when each run leaves the first stop, and whether that is an estimate.
    starts: list[tuple[int, bool]] = field(default_factory=list)

    def runs(self) -> list[tuple[int, bool]]:
        """How many seconds each run is behind the calls' times, and whether only roughly."""
        first = next((call.leaves for call in self.calls if call.leaves is not None), 0)
        return [(start - first, roughly) for start, roughly in self.starts] or [(0, False)]


def time_zone(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (ZoneInfoNotFoundError, IsADirectoryError):
        raise ValueError(f"there is no time zone `{name}`") from None


def read_trips(files: Files) -> list[Trip]:
    stops = _stops(files)
    groups = defaultdict(list)
    for row in files.records("location_group_stops.txt", optional=True):
        groups[row["location_group_id"]].append(stops[row["stop_id"]])
    trips = {
        row["trip_id"]: Trip(row["route_id"], row["service_id"], row.get("trip_headsign", ""))
        for row in files.records("trips.txt")
    }
    for row in files.records("stop_times.txt"):
        # An area of locations.geojson is no station that a caller could name.
        if not row.get("location_id"):
            group = row.get("location_group_id")
            served = groups[group] if group else [stops[row["stop_id"]]]
            trips[row["trip_id"]].calls += (_call(row, stop) for stop in served)
    for row in files.records("frequencies.txt", optional=True):
        start, end = _seconds(row["start_time"]), min(_seconds(row["end_time"]), 2 * DAY_S)
        starts = range(start, end, max(60, _whole(row, "headway_secs")))
        trips[row["trip_id"]].starts += ((each, row.get("exact_times") != "1") for each in starts)
    for trip in trips.values():
        trip.calls.sort(key=lambda call: call.order)
        _interpolate([call for call in trip.calls if not call.is_on_demand])
    return list(trips.values())


def _stops(files: Files) -> Mapping[str, Stop]:
    rows = {
        row["stop_id"]: (row, time_zone(row.get("stop_timezone", "")), _place(row))
        for row in files.records("stops.txt")
    }
    stops = {}
    for name, (row, _, place) in rows.items():
        # A platform has its station's name and clock, but a fare zone of its own.
        station, zone, _ = rows.get(row.get("parent_station", ""), rows[name])
        stops[name] = Stop(station["stop_name"], row.get("zone_id", ""), zone, place)
    return stops


def _place(row: Record) -> tuple[float, float] | None:
    try:
        return float(row["stop_lat"]), float(row["stop_lon"])
    except (KeyError, ValueError):
        return None


def _call(row: Record, stop: Stop) -> StopTime:
    is_on_demand = bool(row.get("start_pickup_drop_off_window"))
    times = [] if is_on_demand else [row["arrival_time"], row["departure_time"]]
    given = [_seconds(time) for time in times if time]
    distance = row.get("shape_dist_traveled")
    return StopTime(
        order=_whole(row, "stop_sequence"),
        stop=stop,
        arrives=given[0] if given else None,
        leaves=given[-1] if given else None,
        is_estimate=not given or row.get("timepoint") == "0",
        is_on_demand=is_on_demand,
        pickup=row.get("pickup_type", ""),
        drop_off=row.get("drop_off_type", ""),
        headsign=row.get("stop_headsign", ""),
        distance=float(distance) if distance else None,
    )


def _interpolate(calls: Sequence[StopTime]) -> None:
    timed = [at for at, call in enumerate(calls) if call.leaves is not None]
    for first, last in pairwise(timed):
        if last > first + 1:
            start, end = calls[first].leaves or 0, calls[last].arrives or 0
            *along, whole = accumulate(_steps(calls[first : last + 1]))
            for call, distance in zip(calls[first + 1 : last], along, strict=True):
                call.arrives = call.leaves = round(start + (end - start) * distance / whole)


def _steps(calls: Sequence[StopTime]) -> list[float]:
    """From each call to the next: along the track, or else as the crow flies, or else alike."""
    distances = [call.distance for call in calls if call.distance is not None]
    places = [call.stop.place for call in calls if call.stop.place]
    along_track = [b - a for a, b in pairwise(distances)]
    straight = [
        math.hypot(b[0] - a[0], (b[1] - a[1]) * math.cos(math.radians(a[0])))
        for a, b in pairwise(places)
    ]
    for steps in (along_track, straight):
        if len(steps) == len(calls) - 1 and min(steps) >= 0 and 0 < sum(steps) < math.inf:
            return steps
    return [1.0] * (len(calls) - 1)


def _whole(row: Record, column: str) -> int:
    if not row[column].isdecimal():
        raise ValueError(f"{column}: `{row[column]}` is not a whole number")
    return int(row[column])


def _seconds(time: str) -> int:
    if not (found := _TIME.fullmatch(time)):
        raise ValueError(f"`{time}` is not a time such as 14:30:00")
    return 3600 * int(found[1]) + 60 * int(found[2]) + int(found[3] or 0)
