"""What the forms for a game and for a tournament share: a game, its settings and the squads."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, JsonValue

from companion.app.fairness import Verdict, verdict_on_game, with_suggestion
from companion.app.files import text_of
from companion.app.games import Setup, last_setup
from companion.app.house_rules import (
    HouseRules,
    book_heading,
    changed_settings,
    empty_file,
    without_squad_setting,
)
from companion.app.rule_books import RuleBook, find_book
from companion.app.squad_choices import limit_of
from companion.app.squads import Given, squad_from_file, squad_in, with_pieces
from companion.catalogue import find_game
from companion.engine.errors import Illegal, Refused, Unreadable
from companion.engine.game import AnyGame
from companion.engine.house_rules import HouseRule, house_rules_of
from companion.engine.squads import Gap, Piece
from companion.engine.text import counted
from companion.store.log import Log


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
    book_name: str = ""
    """What the rules are to be saved as."""

    @property
    def game(self) -> AnyGame:
        return find_game(self.game_key)

    @property
    def given(self) -> Given:
        """The chosen game's settings, without the squads and the numbers of absent players."""
        kept = self.settings.get(self.game_key, {})
        if not kept.keys() & self.game.settings.per_player().keys():
            return kept
        return changed_settings(self.game.settings.read(kept).for_players(self.everybody))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def everybody(self) -> tuple[str, ...]:
        """Those who can have numbers of their own."""
        game = self.game
        return game.everybody(game.settings.read(self.settings.get(self.game_key, {})), self.names)

    def verdict(self) -> Verdict | None:
        """Who is favoured, if the game can tell. Raises `Refused` if it could not start."""
        if len(self.everybody) < max(self.game.seats.least, 2):
            return None
        return verdict_on_game(self.game, self.game.settings.read(self.given), self.names)

    def player(self, name: str) -> Player:
        for player in self.players:
            if player.name == name:
                return player
        raise Unreadable("Nobody of that name is playing.")

    def choose_game(self, log: Log, key: str) -> None:
        """The first time, it gets the settings and squads that it was last played with."""
        game = find_game(key)
        self.game_key, self.book_name = game.key, ""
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

    def change_own_number(self, key: str, seat: int, value: str) -> None:
        """Change one player's number of a per-player setting."""
        settings, names = self.game.settings.read(self.given), self.everybody
        if key not in settings.per_player() or seat not in range(len(names)):
            raise Unreadable("That player has left the list.")
        numbers: dict[str, object] = dict(zip(names, settings.numbers_for(key, names), strict=True))
        self.change_setting(key, {"": getattr(settings, key).usual, **numbers, names[seat]: value})

    def take_suggestion(self, title: str) -> None:
        verdict = self.verdict()
        for suggestion in verdict.suggestions if verdict else ():
            if suggestion.title == title:
                settings = self.game.settings.read(self.given)
                self.change_setting(*with_suggestion(settings, suggestion).popitem())

    def choose_book(self, name: str) -> None:
        book = find_book(self.game, name)
        self._keep(book.given(self.game))
        self.book_name = book.name

    def is_like(self, book: RuleBook) -> bool:
        """Whether the rules are those of the book, as far as they concern these players."""
        with suppress(Refused):
            own = self.game.settings.read(book.given(self.game)).for_players(self.everybody)
            return changed_settings(own) == self.given
        return False

    def read_settings(self, kind: str, upload: Upload) -> None:
        rules, named = HouseRules(self.game), f"{kind} file {upload.name}"
        if not rules.add_text(upload.text, kind, named):
            raise empty_file(named)
        # A file describes all of its subject, so nothing stays of an earlier track.
        usual = [rule.setting for rule in house_rules_of(self.game) if rule.is_usual]
        earlier = changed_settings(self.game.settings.read(self.given))
        heading = book_heading(upload.text, named)
        kept = {key: earlier[key] for key in usual if key in earlier and not heading}
        self.book_name = heading[0] if heading else self.book_name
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
        """Numbers in the order of the seats are tied to names, since the seats can change."""
        game = self.game
        kept = without_squad_setting(game, given)
        for key in (key for key in game.settings.per_player() if isinstance(kept.get(key), list)):
            everybody = game.everybody(game.settings.read(kept), self.names)
            kept[key] = game.settings.read({key: kept[key]}).tied_to_names(everybody).data()[key]
        self.settings[self.game_key] = kept

    def bring_last_squad(self, last: Setup | None, player: Player) -> None:
        if last and last.game.squads:
            pieces = last.game.squads.from_settings(last.settings, player.name)
            player.pieces = list(map(DraftPiece.of, pieces))
