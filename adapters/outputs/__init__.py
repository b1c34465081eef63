"""A voice and a display that are attached to this computer."""
