"""What holds for every game, whatever is thrown."""

import json
from contextlib import suppress
from random import Random

import pytest

from companion.api.testing import check_game
from companion.catalogue import OUR_GAMES, find_game
from companion.engine.errors import Refused
from companion.engine.text import SHORT_WIDTH
from companion.referee import corrections, wrong_player
from companion.referee.match import Match
from companion.referee.views import view_of
from companion.store.log import Log
from companion.store.rows import Origin
from companion.ui.cli.output.json_lines import status_record
from tests.support.fair import FAIR
from tests.support.settings import random_choices
from tests.support.tables import reloaded

GAMES = [*map(find_game, OUR_GAMES), FAIR]
MOST_ATTEMPTS = 3000
SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 40))]
TYPED = Origin("typed")


def test_the_registry_is_not_empty():
    assert {"speed", "ideas", "bmx", "space-race"} <= {game.key for game in GAMES}


@pytest.mark.slow
@pytest.mark.parametrize("key", OUR_GAMES)
def test_our_games_pass_the_checks_that_authors_get(key):
    check_game(find_game(key), games=4)


def random_settings(game, players, rng):
    """Every setting that is a choice of words takes any of them, and bots take any free seats."""
    given, fields = random_choices(game, rng), game.settings.model_fields
    bots = rng.randint(0, game.seats.most - players) if "bots" in fields else 0
    given |= {"bots": bots} if "bots" in fields else {}
    for key, limits in game.settings.per_player().items():
        given[key] = [rng.randint(limits.ge, min(limits.le, 20)) for _ in range(players + bots)]
    return game.settings.read(given | ({"pit": rng.random() < 0.5} if "pit" in fields else {}))


def act_at_random(match, rng):
    game, head, luck = match.game, match.head, rng.random()
    if luck < 0.2 and game.commands(head.state):
        match.play(rng.choice(game.commands(head.state)).sample(rng.randrange), TYPED)
    elif luck < 0.24:
        match.undo(TYPED)
    elif luck < 0.27:
        match.correct(wrong_player.reassign(head, None), TYPED)
    elif luck < 0.3 and (step := head.rewound(max(head.number - rng.randrange(4), 0))).prompt:
        answer = step.prompt.answer(step.prompt.sample(rng.randrange))
        match.correct(corrections.fix(match, step.number, [answer], TYPED.source), TYPED)
    elif luck < 0.6 and (move := game.policy(head.state)):
        match.play(move, TYPED)
    else:
        prompt = rng.choice(game.answerable(head.state))
        answer = prompt.answer(prompt.sample(rng.randrange))
        try:
            match.play(answer, TYPED)
        except Refused as refusal:
            pytest.fail(f"{answer} was offered, then refused: {refusal}")


def check_presentable(match):
    game, state = match.game, match.head.state
    assert bool(game.prompts(state)) == (game.outcome(state) is None)
    shorts = [game.words_for(event).short for event in match.head.events]
    assert all(0 < len(s) <= SHORT_WIDTH for s in shorts + [p.short for p in game.prompts(state)])
    names = [row["name"] for row in json.loads(json.dumps(status_record(view_of(match))))["rows"]]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)
def test_a_game_ends_and_replays_and_survives_undo_then_redo(game, seed):
    rng = Random(seed)
    players = rng.randint(max(game.seats.least, 1), game.seats.most)
    names = [f"Player with a long name {seat}" for seat in range(players)]
    with Log(None) as log:
        match = Match.begin(log, game, random_settings(game, players, rng), names, seed)
        for _ in range(MOST_ATTEMPTS):
            before = match.timeline
            try:
                act_at_random(match, rng)
            except Refused:
                assert match.timeline is before
            check_presentable(match)
            if match.timeline.before and rng.random() < 0.3:
                standing = match.head.state, match.head.number
                match.undo(TYPED)
                match.redo(TYPED)
                assert (match.head.state, match.head.number) == standing
            if outcome := game.outcome(match.head.state):
                break
        else:
            pytest.fail(f"no end after {[step.move for step in match.head.since(0)]}")

        replayed = reloaded(match)
        assert [(s.move, s.state, s.events) for s in replayed.head.backwards()] == [
            (s.move, s.state, s.events) for s in match.head.backwards()
        ]
        assert view_of(replayed) == view_of(match)
        assert log.saved_game(match.id).result.outcome == outcome
        assert sorted(name for place in outcome.places for name in place) == sorted(match.everybody)

        while match.timeline.before:
            match.undo(TYPED)
        assert match.head.state == game.start(match.settings, tuple(names))[0]
        assert log.saved_game(match.id).result is None


@pytest.mark.slow
@pytest.mark.parametrize("key", OUR_GAMES)
def test_every_command_that_can_be_typed_can_be_tapped(log, key):
    game, rng = find_game(key), Random(3)
    typed, tapped = set(), {"place"} if game.drawing().placing else set()
    for seed in range(8):
        match = Match.begin(log, game, random_settings(game, 2, rng), ["Mia", "Tom"], seed)
        while match.head.number < 150 and not game.outcome(state := match.head.state):
            typed |= {spec.name for spec in game.commands(state)}
            tapped |= {offer.command.name for offer in game.offers().commands(state)}
            with suppress(Refused):
                act_at_random(match, rng)
    assert typed == tapped != set()
