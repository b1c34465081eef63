"""What people and programs see of a table, and how their lines reach it."""
