"""Ordinary dice, read by a webcam or from photos. OpenCV is loaded only when it is needed."""
