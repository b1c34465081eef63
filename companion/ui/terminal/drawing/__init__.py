"""Boards, dice, charts and tables as lines of text."""
