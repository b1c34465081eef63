"""The terminal: the screen, the guided start and the organiser's keys."""
