"""Tables: the places where games are played, any number of them at once."""
