"""A GTFS feed as a timetable."""
