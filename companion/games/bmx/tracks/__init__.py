"""The built-in tracks, and how a track is written down."""
