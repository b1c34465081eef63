"""The front ends. Each turns its own input into actions, and shows the views."""
