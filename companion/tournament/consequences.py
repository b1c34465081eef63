"""What a change to a tournament would cost, for the organiser to agree to first."""

from companion.engine.agreement import Consequence
from companion.engine.text import listed
from companion.tournament.standings import champions, leaders
from companion.tournament.state import Tournament
from companion.tournament.wording import against


def affected_heats(before: Tournament, after: Tournament, but: int) -> list[Consequence]:
    """The heats, other than number `but`, that were ready or run and are now changed or gone."""
    found = []
    for number, old in before.lineups.items():
        new = after.lineups.get(number)
        if new is old or number == but or not (old.run or old.status == "ready"):
            continue
        if new and new.lanes == old.lanes and new.run == old.run and new.status != "unneeded":
            continue
        then = (
            f"becomes {against(after, new)}" if new and new.status != "unneeded" else "is cancelled"
        )
        lost = {"played": " Its result is set aside.", "begun": " It is under way."}
        text = f"Heat {number}, {against(before, old)}, {then}.{lost.get(old.status, '')}"
        found.append(Consequence(text, bool(old.run), old.status == "played"))
    return found


def overturned(before: Tournament, after: Tournament) -> list[Consequence]:
    """Says so if the change takes a title away, or brings back racers who were knocked out."""
    is_picked = bool(after.rules.picked) and after.rules.picked != before.rules.picked
    old, new = champions(before), champions(after)
    if len(old) != 1 or old == new:
        return _back_in(before, after) if is_picked else []
    champion = before.name(old[0])
    is_same_final = after.rules.ties == before.rules.ties and not is_picked
    if after.heats_left and after.rules.ties != before.rules.ties and leaders(after) == old:
        return []
    if is_picked:
        finalists = listed(map(after.name, after.rules.picked), "or")
        text = f"{champion} is the champion. That title would go to {finalists}."
    elif new:
        text = f"{champion} is the champion. That title would go to {listed(map(after.name, new))}."
    else:
        text = f"{champion} is the champion. That title would be open again."
    # A script has always been free to correct, rerun and add heats after the last one.
    return [Consequence(text, always_needs_yes=not is_same_final, changes_a_result=True)]


def _back_in(before: Tournament, after: Tournament) -> list[Consequence]:
    if not (before.is_bracket and before.heats_left):
        return []
    still_in = set(leaders(before))
    if not (out := [before.name(racer) for racer in after.rules.picked if racer not in still_in]):
        return []
    text = f"{listed(out)} went out of the knockout, and could now become champion."
    return [Consequence(text, always_needs_yes=True, changes_a_result=True)]
