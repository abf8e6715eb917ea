"""What is known about competitions: their names, calendars, formats and tie-breaks."""
