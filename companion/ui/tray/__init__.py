"""Dice devices at a table: what their throws and keys mean, and what a small display shows."""
