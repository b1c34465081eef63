"""Ideas games brought to a point of interest by real throws."""

from companion.catalogue import find_game
from tests.support.tables import Seated

IDEAS = find_game("ideas")
SUBMITTED = ("6", "Castle", "submit", "1 1")
TO_1K = (*SUBMITTED, "2", "3", "3 1")
"""200, 600, and 1,000 in month 3. The idea is then popular."""
LOW = "100:2,200:3,300:4"
"""Milestones that a 2 and then a 1 pass, for tests of the wait and the review."""
TUNED = {
    "idea_faces": "4-6",
    "submit_dice": 1,
    "rejection_faces": "1",
    "develop_rerolls": 4,
    "first_month_supporters": "0,0,0,0,300,1000",
    "popular_faces": "3,6",
    "stage_4_supporters": "0,0,0,200,200,500",
    "stage_5_supporters": "100,200,300,400,500,600",
    "staff_pick": 600,
    "article": 200,
    "viral": 1500,
    "popular_from": 500,
    "popular_bonus": 200,
    "review_dice": 5,
    "review_needed": 3,
    "review_faces": "2,4,6",
    "milestones": "1000:5,3000:8,6000:11",
}
"""Settings that change every number of the dice and the supporters."""


def ideas_table(log, *names, **settings):
    return Seated(log, *(names or ("Red",)), game=IDEAS, **settings)


def row(table, title="Castle"):
    return next(row.facts for row in table.view.board.rows if row.name == title)


def play_for(table, who, *lines):
    """Enter one player's lines. Everybody else who is asked meanwhile has no idea."""
    said = ""
    for line in lines:
        while table.view.prompt.who != who:
            table.type("1")
        said = table.type(line)
    return said


def month(table, face, second=1):
    """One month, with a second die if the month has one."""
    return table.type(f"{face} {second}" if table.view.prompt.leads_on else str(face))


def months(table, *faces):
    return [month(table, face) for face in faces][-1]
