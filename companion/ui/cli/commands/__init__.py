"""The commands and their options. `main.COMMANDS` says which is in which file."""
