"""What the forms for a game and for a tournament share: a game, its settings and the squads."""

from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, JsonValue

from companion.app.files import text_of
from companion.app.games import Setup, last_setup
from companion.app.house_rules import HouseRules, changed_settings, empty_file
from companion.app.squad_choices import limit_of
from companion.app.squads import Given, squad_from_file, squad_in, with_pieces
from companion.engine.errors import Illegal, Unreadable
from companion.engine.game import AnyGame
from companion.engine.house_rules import HouseRule
from companion.engine.squads import Gap, Piece
from companion.engine.text import counted
from companion.games import find_game
from companion.store.log import Log
from companion.ui.web.home.fields import house_rules_of


class Upload(NamedTuple):
    """A file that somebody has sent."""

    name: str
    data: bytes

    @property
    def text(self) -> str:
        return text_of(self.data)


class DraftPiece(BaseModel):
    """One member of a squad."""

    label: str
    typed: str
    is_used: bool = True
    gap: tuple[str, int] | None = None
    """If the file leaves something open: the upload's id, and this piece's place in it."""
    answer: str = ""

    @classmethod
    def of(cls, piece: Piece) -> "DraftPiece":
        return cls(label=piece.label, typed=piece.typed)


class SquadOwner(BaseModel):
    """Somebody who will play, with the pieces that they bring if the game has squads."""

    name: str
    pieces: list[DraftPiece] = []


Player = TypeVar("Player", bound=SquadOwner)


class GameDraft(BaseModel, Generic[Player]):
    """The players stay when another game is chosen, and each game keeps its own settings."""

    game_key: str
    players: list[Player] = []
    settings: dict[str, dict[str, JsonValue]] = {}
    editing: str = ""
    """The part of the form that is unfolded, such as one player's colours."""
    group: str = ""
    """While a piece is being added: the group that it is to be chosen from."""
    just_read: dict[str, str] = {}
    """The name of the file that the last change read, by its kind."""

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_key)

    @property
    def given(self) -> Given:
        """The chosen game's settings, without the squads."""
        return self.settings.get(self.game_key, {})

    def player(self, name: str) -> Player:
        for player in self.players:
            if player.name == name:
                return player
        raise Unreadable("Nobody of that name is playing.")

    def choose_game(self, log: Log, key: str) -> None:
        """The first time, it gets the settings and squads that it was last played with."""
        game = find_game(key)
        self.game_key = game.key
        if game.key not in self.settings:
            last = last_setup(log, game)
            self._keep(changed_settings(last.settings) if last else {})
            for player in self.players:
                self.bring_last_squad(last, player)

    def change_setting(self, key: str, value: object) -> None:
        """What the value decides too, such as a track's puddles, replaces what was chosen."""
        rule = self._rule_for(key)
        covered = () if value == rule.own_value else rule.covers
        kept = {other: old for other, old in self.given.items() if other not in covered}
        self._keep(changed_settings(self.game.settings.read(kept | {key: value})))

    def read_settings(self, kind: str, upload: Upload) -> None:
        rules, named = HouseRules(self.game), f"{kind} file {upload.name}"
        if not rules.add_text(upload.text, kind, named):
            raise empty_file(named)
        # A file describes all of its subject, so nothing stays of an earlier track.
        usual = [rule.setting for rule in house_rules_of(self.game) if rule.is_usual]
        earlier = changed_settings(self.game.settings.read(self.given))
        kept = {key: earlier[key] for key in usual if key in earlier}
        if own_value := self._rule_for(kind).own_value:
            kept[kind] = own_value
        with rules.naming_files():
            settings = self.game.settings.read(kept | rules.given)
        self._keep(changed_settings(settings))
        self.just_read = {kind: upload.name}
        for player in self.players if self.game.squads else ():
            if pieces := squad_in(self.game, settings.data(), player.name).pieces:
                player.pieces = list(map(DraftPiece.of, pieces))

    def add_piece(self, name: str, typed: str) -> None:
        (piece,) = squad_in(self.game, with_pieces(self.game, {}, name, [typed]), name).pieces[:1]
        self.player(name).pieces.append(DraftPiece.of(piece))

    def read_squad(self, name: str, upload_id: str, upload: Upload) -> None:
        """If the squad is too long, its first pieces are ticked."""
        pieces = squad_from_file(self.game, name, upload.name, upload.text).pieces
        most = limit_of(self.game, self.given).most
        self.player(name).pieces = [
            DraftPiece(
                label=piece.label,
                typed=piece.typed,
                is_used=index < most,
                gap=(upload_id, index) if piece.gap else None,
                answer=piece.gap.default if piece.gap else "",
            )
            for index, piece in enumerate(pieces)
        ]

    def gap_of(self, piece: DraftPiece, uploads: Mapping[str, Upload]) -> Gap | None:
        """None if it has none, or if its file has been forgotten."""
        if piece.gap is None or piece.gap[0] not in uploads:
            return None
        upload = uploads[piece.gap[0]]
        pieces = squad_from_file(self.game, "", upload.name, upload.text).pieces
        return next((one.gap for one in pieces[piece.gap[1] :]), None)

    def with_squads(self, uploads: Mapping[str, Upload]) -> Given:
        """The chosen game's settings, with each player's squad."""
        given = self.given
        for player in self.players if self.game.squads else ():
            if typed := self._pieces_used(player, uploads):
                given = with_pieces(self.game, given, player.name, typed)
        return given

    def _pieces_used(self, player: Player, uploads: Mapping[str, Upload]) -> list[str]:
        limit, typed = limit_of(self.game, self.given), []
        for piece in (piece for piece in player.pieces if piece.is_used):
            gap = self.gap_of(piece, uploads)
            if piece.gap and gap is None:
                raise Illegal(f"Choose {player.name}'s squad file again.")
            if gap and not piece.answer:
                raise Illegal(f"{player.name}'s squad: {gap.question}")
            typed.append(gap.fill(piece.answer) if gap else piece.typed)
        if len(typed) > limit.most:
            raise Illegal(f"{player.name} can use {counted(limit.most, limit.noun)} at most.")
        return typed

    def _rule_for(self, key: str) -> HouseRule:
        rules = house_rules_of(self.game)
        return next((rule for rule in rules if rule.setting == key), HouseRule(key, key))

    def _keep(self, given: Mapping[str, Any]) -> None:
        squads = self.game.squads
        self.settings[self.game_key] = {
            key: value for key, value in given.items() if not (squads and key == squads.setting)
        }

    def bring_last_squad(self, last: Setup | None, player: Player) -> None:
        if last and last.game.squads:
            pieces = last.game.squads.from_settings(last.settings, player.name)
            player.pieces = list(map(DraftPiece.of, pieces))
