"""All that a person can ask for. Nothing here prints, asks or exits."""
