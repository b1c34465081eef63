"""The rules: what each move does, and who wins. Start with `core`."""
