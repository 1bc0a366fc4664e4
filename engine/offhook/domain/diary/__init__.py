"""A diary: services that take time, and the staff, rooms or tables whose time they take."""
