"""Reads pipped dice from grey frames, and tells a throw from a picture. The host uses it too."""
