"""The owner's calendars: busy times in, and bookings out."""
