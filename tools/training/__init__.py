"""Makes the camera's networks from drawn dice alone. Not shipped: see docs/development.md."""
