"""Devices, knowing no game. In: throws and key presses. Out: what is asked for."""
