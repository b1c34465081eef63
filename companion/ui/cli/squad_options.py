"""What `--squad` and `--fly` come to: the squads, and what is still to be asked or told."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from companion.app import squad_choices
from companion.app.games import Setup
from companion.app.squads import Given, Squad
from companion.engine.errors import Illegal, Refused
from companion.engine.text import counted
from companion.referee.messages import Notice
from companion.ui.cli.options import SharedOptions
from companion.ui.cli.output.json_lines import notice_record, write_json
from companion.ui.terminal import guided_start
from companion.ui.terminal.printing import say

_HOW_TO_CHOOSE = (
    "To choose others, start with --fly and their numbers or names, once for each player."
)


class SquadPlan(NamedTuple):
    """A game's squads, checked as far as they can be before the log is opened."""

    setup: Setup
    given: Given
    unsettled: Mapping[str, Squad | Refused]
    """The squads to ask about."""
    notices: Sequence[Notice]
    """What was assumed, since nobody can be asked."""
    as_json: bool

    def carry_out(self) -> Setup:
        """Tell what was assumed, and ask what is open. Raises `Quit`."""
        for notice in map(_with_remedy, self.notices):
            if self.as_json:
                write_json([notice_record(notice)])
            else:
                say(notice.text, *notice.details)
        if self.unsettled:
            return guided_start.complete_squads(self.setup, self.given, self.unsettled)
        return self.setup._replace(settings=self.setup.game.settings.read(self.given))


def plan_squads(
    setup: Setup,
    named: Sequence[str],
    given: Given,
    brought: Mapping[str, Squad | Refused],
    choices: Sequence[str],
    shared: SharedOptions,
) -> SquadPlan:
    """`named` are the players on the command line, and `choices` what `--fly` says for them."""
    game = setup.game
    if game.squads is None:
        raise Illegal(f"{game.title} has no squads: leave --fly out.")
    if len(choices) > len(named):
        raise Illegal(
            f"--fly is given {counted(len(choices), 'time')} for {counted(len(named), 'name')}: "
            "name the players, and give one --fly for each, with commas between the ships."
        )
    chosen = {name: choice.strip() for name, choice in zip(named, choices, strict=False)}
    squads = squad_choices.squads_to_use(game, setup.names, given, brought, chosen)
    limit = squad_choices.limit_of(game, given)
    unsettled = {
        name: squad
        for name, squad in squads.items()
        if shared.can_ask and not squad_choices.is_settled(squad, limit)
    }
    rest = {name: squad for name, squad in squads.items() if name not in unsettled}
    given, notices = squad_choices.settle_unasked(game, given, rest)
    return SquadPlan(setup, given, unsettled, notices, shared.as_json)


def _with_remedy(notice: Notice) -> Notice:
    if notice.code != squad_choices.FIRST_PIECES_TAKEN:
        return notice
    return notice._replace(text=f"{notice.text} {_HOW_TO_CHOOSE}")
