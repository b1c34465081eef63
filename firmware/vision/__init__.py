"""Reads dice in grey frames, and detects when they were thrown. The host uses it too."""
