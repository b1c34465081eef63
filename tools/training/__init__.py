"""Trains the camera's networks on drawn dice. See docs/extend/camera-networks.md."""
