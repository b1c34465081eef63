"""The ids by which a tray is known over Bluetooth. The host reads this file too."""

SERVICE = "6e400001-b5a3-f393-e0a9-e50e24dcca9e"
TO_TRAY = "6e400002-b5a3-f393-e0a9-e50e24dcca9e"
FROM_TRAY = "6e400003-b5a3-f393-e0a9-e50e24dcca9e"
# Countless devices have this UART service, and old Pixels dice this company id as well.
COMPANY = 0xFFFF
MARKER = b"dice:"
"""The manufacturer data is this, and then the tray's name."""
PACKET_SIZE = 20
"""The bytes that fit in a write or a notification, whatever MTU was agreed."""
