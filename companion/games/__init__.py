"""Our own games. `companion.catalogue` finds them by their entry points, as it does any other.

Each game is a folder, and all are laid out alike:

    game.py        puts the parts together as `GAME`
    options.py     `OPTIONS`: the settings that have a command-line option of their own
    settings.py    the settings, and setup.py the questions that ask for them
    state.py       the game at one moment
    prompts.py     what the players are asked for
    commands.py    what they may do without being asked
    offers.py      the same, and the choices, as lists for people who do not type
    events.py      what can happen
    stats.py       each player's numbers
    policy.py      how the computer plays, if it does more than throw dice
    rules/         what each move does, and who wins
    text/          events and settings in words, the board, and how to play
    drawing/       the picture on the pages
    analysis/      odds, hints and simulation

They import what is public from `companion.api`, and the rest from the engine itself.
"""
