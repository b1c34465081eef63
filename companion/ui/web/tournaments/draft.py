"""A party or a tournament that is being set up. The page holds it, as it does a game's draft."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from companion.app.fairness import Verdict, verdict_on_field
from companion.app.games import last_setup
from companion.app.tournaments import parties
from companion.app.tournaments.drafts import Draft, as_entered, draft_tournament, racing_of
from companion.engine.errors import Illegal
from companion.store.log import Log
from companion.tournament import decisions
from companion.tournament.changes import Format, Racer, TournamentRules
from companion.tournament.rosters.racers import Roster
from companion.ui.web.home.game_draft import GameDraft, SquadOwner, Upload
from companion.ui.web.tournaments.roster_draft import RosterDraft


class DraftRacer(SquadOwner):
    """Somebody on the list."""

    number: str = ""
    group: str = ""
    car: str = ""
    is_here: bool = True
    is_from_roster: bool = False

    @property
    def racer(self) -> Racer:
        return Racer(self.name, self.number, self.group, self.car)


class Plan(BaseModel):
    """What the organiser has chosen. A number that is 0 is chosen for them."""

    model_config = ConfigDict(validate_assignment=True)

    kind: Literal["party", "tournament"] = "party"
    title: str = ""
    minutes: int = Field(default=60, ge=5, le=1440)
    length: int = Field(default=0, ge=0, le=99)
    """Of a party's races."""
    form: Format = "lanes"
    lanes: int = Field(default=0, ge=0, le=99)
    races: int = Field(default=0, ge=0, le=200)
    final: int = Field(default=0, ge=0, le=decisions.MOST_RACERS)
    best_of: int = Field(default=1, ge=1, le=99)
    by_group: bool = False
    third_place: bool = False
    race_off: bool = False
    shuffle: bool | None = None
    season: str = ""

    @property
    def draws_lots(self) -> bool:
        return bool(self.kind == "party" or self.season) if self.shuffle is None else self.shuffle

    @property
    def has_knockout(self) -> bool:
        return self.form in ("single", "double") or self.final > 1 or self.by_group


class TournamentDraft(GameDraft[DraftRacer]):
    """Its players are everybody on the list, also those who have not come."""

    players: list[DraftRacer] = Field(default=[], max_length=decisions.MOST_RACERS)
    plan: Plan = Plan()
    roster: RosterDraft | None = None

    @property
    def lanes(self) -> int:
        if self.plan.form in ("round-robin", "double"):
            return 2
        usual = racing_of(self.game).lanes if self.plan.form == "lanes" else 2
        return min(max(self.plan.lanes or usual, 2), self.game.seats.most)

    @property
    def everybody(self) -> tuple[str, ...]:
        return self.names

    def verdict(self) -> Verdict | None:
        if len(self.players) < 2:
            return None
        given, here = dict(self.given), sum(player.is_here for player in self.players)
        if self.plan.kind == "party":  # It chooses the length of its races itself.
            given = self._party(max(here, 2), given).settings
        return verdict_on_field(self.game, self.game.settings.read(given), self.names)

    def add_racers(
        self, log: Log, racers: Sequence[Racer], *, is_from_roster: bool = False
    ) -> None:
        """A second racer of one name gets a number after it."""
        everybody = [*(player.racer for player in self.players), *racers]
        last = last_setup(log, self.game)
        for racer in as_entered(everybody)[len(self.players) :]:
            self.players.append(DraftRacer(**racer._asdict(), is_from_roster=is_from_roster))
            self.bring_last_squad(last, self.players[-1])

    def read_roster(self, log: Log, roster: RosterDraft, upload: Upload) -> None:
        """Its racers take the place of those from an earlier reading."""
        found = roster.read(upload)
        self.roster, roster.is_read = roster, isinstance(found, Roster)
        self.players = [player for player in self.players if not player.is_from_roster]
        if isinstance(found, Roster):
            roster.notes = list(found.notes)
            self.add_racers(log, found.racers, is_from_roster=True)

    def scheduled(self, uploads: Mapping[str, Upload]) -> Draft:
        """Raises `Refused` if the tournament cannot start like this."""
        if self.roster and not self.roster.is_read:
            raise Illegal("First answer the question about the roster.")
        present = [player.racer for player in self.players if player.is_here]
        absent = [player.racer for player in self.players if not player.is_here]
        if len(present) < 2:
            raise Illegal("Two racers or more have to be here.")
        plan, given = self.plan, dict(self.with_squads(uploads))
        rules = self._party(len(present), given) if plan.kind == "party" else self._own_rules(given)
        usual_title = "Party" if plan.kind == "party" else "Club night"
        by_group = plan.by_group and any(player.group for player in self.players)
        rules = replace(rules, title=plan.title.strip() or usual_title, by_group=by_group)
        return draft_tournament(rules, present, absent, Random() if plan.draws_lots else None)

    def _party(self, racers: int, given: dict[str, object]) -> TournamentRules:
        plan, rules = self.plan, parties.party_rules(self.game, racers, self.plan.minutes, given)
        if not (plan.length or plan.races):
            return rules
        length = plan.length or parties.race_length(rules)
        return parties.adjust_party(rules, length, plan.races or rules.races or racers - 1)

    def _own_rules(self, given: dict[str, object]) -> TournamentRules:
        """A choice that the form does not show for this format is left out."""
        plan = self.plan
        return TournamentRules(
            "",
            self.game_key,
            given,
            plan.form,
            self.lanes,
            races=(plan.races or None) if plan.form in ("lanes", "swiss") else None,
            final=plan.final if plan.form not in ("single", "double") else 0,
            third_place=plan.third_place and plan.has_knockout and plan.form != "double",
            best_of=plan.best_of if plan.has_knockout and self.lanes == 2 else 1,
            ties="race if level" if plan.race_off else "share",
        )
