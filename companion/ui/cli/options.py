"""The options that several commands share. They may stand before or after the command."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, Self

import typer

from companion.games import REGISTRY

if TYPE_CHECKING:
    from companion.ui.web.site import Site

DICE_SOURCES = (
    "auto, typed, rng, serial[:PORT], lines:PORT, ble[:NAME], pixels[:NAME,...] or webcam[:N|:FILE]"
)

Db = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The log. Default: $COMPANION_DB, or your data folder."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines only.")]
Dice = Annotated[
    str | None,
    typer.Option(metavar="SOURCE", help=f"{DICE_SOURCES}. Default: auto."),
]
Speak = Annotated[bool, typer.Option("--speak", help="Say the moves aloud.")]
Display = Annotated[bool, typer.Option("--display", help="Use an OLED on this computer's I2C bus.")]
Web = Annotated[bool, typer.Option("--web", help="Show the table in a browser too.")]
Port = Annotated[
    int | None, typer.Option("--port", metavar="N", min=0, max=65535, help="For --web.")
]
Lan = Annotated[bool, typer.Option("--lan", help="Let phones on this network join.")]
Seed = Annotated[
    int | None, typer.Option(metavar="N", help="Makes the software's dice repeatable.")
]
GameKey = Annotated[str, typer.Argument(metavar="GAME", help=", ".join(REGISTRY))]
Laps = Annotated[str | None, typer.Option(metavar="N", help="Laps to race.")]
LapLength = Annotated[str | None, typer.Option(metavar="N", help="Steps in a lap.")]
Bots = Annotated[str | None, typer.Option(metavar="N", help="Bots in a race.")]
Track = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="A BMX track of ours, or a TOML file.")
]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any setting.")
]
Rules = Annotated[Path | None, typer.Option(metavar="FILE", help="Settings, as TOML.")]
ShowsOdds = Annotated[bool, typer.Option("--odds", help="Show each car's chance to win.")]
GameId = Annotated[
    int | None,
    typer.Argument(metavar="[ID]", min=1, max=2**62, help="Default: the game played last."),
]


class Common(NamedTuple):
    db: Path | None = None
    as_json: bool = False
    dice: str | None = None
    speak: bool = False
    display: bool = False
    web: bool = False
    port: int | None = None
    lan: bool = False
    site: "Site | None" = None
    """While the pages are being served."""

    def on_web(self, web: bool, port: int | None, lan: bool) -> Self:
        port, lan = self.port if port is None else port, lan or self.lan
        return self._replace(web=web or self.web or lan or port is not None, port=port, lan=lan)

    def plus(
        self,
        db: Path | None,
        as_json: bool,
        dice: str | None = None,
        speak: bool = False,
        display: bool = False,
    ) -> Self:
        return self._replace(
            db=db or self.db,
            as_json=as_json or self.as_json,
            dice=self.dice if dice is None else dice,
            speak=speak or self.speak,
            display=display or self.display,
        )

    @property
    def log_path(self) -> Path:
        if chosen := self.db or os.environ.get("COMPANION_DB"):
            return Path(os.path.expanduser(chosen))  # noqa: PTH111 - Path's fails on "~nobody".
        from platformdirs import user_data_path

        return user_data_path("companion", appauthor=False) / "companion.db"
