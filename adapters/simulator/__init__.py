"""The tray's own firmware on a computer, with only its pins stood in for."""
