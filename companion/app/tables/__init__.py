"""Tables: the places where games are played, any number of them at once.

A table outlasts its games. Each game at it has a referee, from `companion.referee`.
"""
