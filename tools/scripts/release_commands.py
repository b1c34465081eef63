"""The command lines that record_release.py runs through the released program.

Each is a command line, to which --json is added, and the lines that are piped into it, with `|`
between them. Every game in which the computer throws has a seed, so that it can be repeated.
"""

_SPRINT = "--laps 1 --lap-length 7"
_INNER_WINS = "5 5|1 1"
_NEXT = "tournament next --dice typed --seed 1"

FILES = {
    "rules.toml": "[speed]\nlaps = 1\nlap_length = 20\n",
    "track.toml": 'name = "Garden"\nboards = 2\npuddle_spaces = [5]\ndownhill_spaces = "8-10"\n',
    "squad.json": '{"pilots": [{"id": "wedgeantilles"}]}',
    "roster.csv": "Name;Number\nIda;1\nJo;2\nKai;3\nLu;4\nZoë;5\n",
}
"""Written to the folder in which the commands run."""

# These two fill the log that is frozen. Games 1 to 4 are finished, and 5 to 8 are not.
GAMES = [
    (
        "play speed Mustang Camaro --rules rules.toml --dice typed --seed 1 --odds",
        "help|rules|3 4|4 4|7|3 7|2 4|other|3 3|hint|odds|undo|redo|redo|moves|fix 1 6 6|reuse|"
        "fix last 1 2|fix 99 1 1|board|charts|repeat|place Camaro 9|undo|insist|rematch|"
        "nitro|6 6 6|Camaro 1 2|auto|auto off|roll|roll|hint|quit|undo",
    ),
    (
        "play ideas Red --quick --dice typed --seed 1 --set ideas=1",
        "rules|6|Old Mill|hint|develop|2|6|fix 2 Castle|undo|redo|submit|1 1|hint|charts|"
        + "roll|auto all|keep|" * 4,
    ),
    (
        "play bmx Ann Ben --bots 2 --track track.toml --dice typed --seed 1",
        "5 4|6|4|1|Ben 3 Ann 5|5|6|2|tokens red 2|place yellow -1|undo|hint|5+5 1|insist|"
        "undo|help|place Ann 14|place Ben 13|4 4|auto all|auto all",
    ),
    (
        "play space-race Red Blue --gates 2 --laps 1 --mines 1 --squad squad.json --squad tie"
        " --dice typed --seed 1",
        "gate Red Blue|gate Red 1|special Blue boost|action Red focus|attack Red Blue 2|hfb|hint|"
        "focus|eb|attack Red Blue 2|insist|undo|scrape Blue|fix 1 gate Red|mine 1 Red|roll|end|"
        "set Red shields +1|fly Red blue|gate Red|end|gate Red|end",
    ),
    (
        "play speed Ann Ben --bots 1 --laps 1 --lap-length 20 --dice rng --seed 2",
        "1 2|4 4|fix 1 2 2|3 3|undo",
    ),
    (
        "play ideas Red Blue --dice typed --seed 2 --set ideas=1"
        " --set milestones=1000:4,2000:6,3000:8",
        "6|Ship|submit|1|1 1|2",
    ),
    (
        "play bmx Ann Ben --bots 1 --set bags=computer --set boards=2 --dice rng --seed 2",
        "look|a|look Ben|moves|z|b|roll|look|c",
    ),
    (
        "play space-race Red Blue --gates 1 --laps 1 --set detail=full --squad tie --squad tie"
        " --dice typed --seed 2",
        "blue focus|white|end|gate|white|Blue 2|hc",
    ),
]

# Tournament 1 is finished, 2 is between two rounds, and 3 is in the middle of a heat.
TOURNAMENTS = [
    (f"tournament new Club Mia Tom Ana --format round-robin --final 2 {_SPRINT}", ""),
    (_NEXT, "1 1|5 5"),
    ("tournament rerun 1", ""),
    (_NEXT, f"{_INNER_WINS}|undo|redo"),
    ("tournament rename tom Thomas", ""),
    ("tournament record 2 1", ""),
    ("tournament record 3 1 = 2", ""),
    ("tournament record 4 2", ""),
    ("tournament new Cup A B C --format double --game space-race", ""),
    ("tournament record 1 B", ""),
    ("tournament record 2 A", ""),
    ("tournament record 1 C", ""),
    ("tournament record 1 C --yes", ""),
    ("tournament undo", ""),
    ("tournament new Derby --roster roster.csv --game bmx --lanes 3 --races 1"
     " --set length=3 --set slipstream=0", ""),
    ("tournament drop Lu", ""),
    ("tournament add Max", ""),
    ("tournament skip 1", ""),
    (_NEXT, "2"),
]  # fmt: skip

PLAYING_ON = [
    ("games", ""),
    ("tournament list", ""),
    ("stats", ""),
    ("show 1 --moves", ""),
    ("show 2 --moves", ""),
    ("show 3 --moves", ""),
    ("show 4 --moves", ""),
    ("resume 5 --dice rng", "moves|redo|" + "roll|" * 7),
    ("resume 6 --dice typed", "moves|" + "1|roll|auto all|" * 2),
    ("resume 7 --dice rng", "moves|look|" + "a|a|roll|" * 3),
    ("resume 8 --dice typed", "moves|ebb|end"),
    ("resume 10 --dice typed", "moves|undo|6 6"),
    ("tournament export Club", ""),
    ("tournament drop C -t Cup", ""),
    ("tournament record 4 A -t Cup", ""),
    (f"{_NEXT} Derby", "moves|5"),
    (f"{_NEXT} Derby", "1 4 2|4 1 2"),
    ("tournament standings Derby", ""),
    ("tournament list", ""),
    ("games", ""),
]
"""Run on the frozen log, and on a new log that has imported the frozen export."""

READING = [
    ("stats dice", ""),
    ("stats speed --player mia", ""),
    ("stats --player Nobody", ""),
    ("share 1", ""),
    ("share 5", ""),
    ("show 7", ""),
    ("tournament schedule Derby", ""),
    ("tournament next Club", ""),
    ("tournament export Club --what heats --output heats.csv", ""),
    ("tournament export Club --format html", ""),
    ("import export.jsonl", ""),
    ("import roster.csv", ""),
]
"""Run on the frozen log."""

OTHER_GAMES = [
    ("show", ""),
    ("--dice typed", "3 4|undo|yes|no|exit"),
    (f"play speed A B {_SPRINT} --dice rng --seed 3", f"{_INNER_WINS}|other|undo|rematch|roll"),
    ("play speed A B --dice typed", "1 2|4 4|2 4|3 3|1 3|2 3|fix 1 6 6 6|2|reuse"),
    ("play bmx --bots 2 --bots-only --dice typed", "4|downhill|6 6|tired all|tired|finish"),
    ("play speed A B --dice typed --web --port 0", "join"),
    ("play speed A a", ""),
    ("play speed A B --laps 0", ""),
    ("play chess", ""),
    ("resume 99", ""),
    ("serve --dice magic", ""),
    ("dice check --dice typed", ""),
    ("dice read roster.csv", ""),
    ("tray install --board abacus", ""),
    ("demo --seed 1", ""),
]

OTHER_TOURNAMENTS = [
    (f"tournament new Swiss A B C --format swiss --rounds 2 {_SPRINT}", ""),
    ("tournament", _INNER_WINS),
    ("tournament final 2 --now", ""),
    ("tournament final A C", ""),
    ("tournament new Knockout A B C D --format single", ""),
    ("tournament record 3 A", ""),
    ("tournament new Solo A", ""),
    ("tournament standings Plate", ""),
]

ANALYSIS = [
    ("odds speed --laps 1 --lap-length 12 --nitro inner", ""),
    ("odds ideas --set milestones=1000:4,2000:6,3000:8", ""),
    ("odds space-race --attack 3 --attacker focus+lock --defence 2", ""),
    ("odds bmx", ""),
    ("simulate speed --games 20 --seed 1 --workers 1 --compare laps=1,2", ""),
    ("simulate ideas --games 4 --seed 1 --workers 1 --players 1 --policy develop", ""),
    ("simulate bmx --games 4 --seed 1 --workers 1 --track park", ""),
    ("simulate space-race --games 20 --seed 1 --workers 1 --compare policy=spend,save", ""),
    ("simulate speed --compare laps", ""),
]
