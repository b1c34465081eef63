"""Devices that are reached through bleak, which is loaded only with them."""
