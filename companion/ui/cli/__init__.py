"""The command line: arguments, exit statuses and JSON Lines. It starts the other front ends."""
