from companion.catalogue import find_game
from tests.support.tables import Seated

BMX = find_game("bmx")


def race(log, *names, bots_roll=False, **settings):
    return Seated(log, *names, game=BMX, bots_roll=bots_roll, **settings)


def spaces(table):
    return table.facts("space")
