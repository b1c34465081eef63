"""Bluetooth devices. They use bleak, which is loaded only when one of them is wanted."""
