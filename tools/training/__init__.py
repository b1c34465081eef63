"""Trains the camera's networks. See docs/extend/camera-networks.md."""
