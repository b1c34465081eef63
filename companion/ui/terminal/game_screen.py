"""The screen of a game, and the keys that work on it."""

import time
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl, UIContent, UIControl
from rich.style import Style
from rich.text import Text

from companion.referee.views import GameView
from companion.ui.terminal.charset import printable
from companion.ui.terminal.scene import Scene
from companion.ui.terminal.screen import lay_out
from companion.ui.text.reports import GameReport
from companion.ui.text.typed import LONGEST_LINE, RepeatGuard, TypedLine


class GameScreen(UIControl):
    """The whole screen during a game. It draws the scene, and passes on each line that is typed."""

    def __init__(self, post: Callable[[TypedLine | None], None], guard: RepeatGuard) -> None:
        """`post` is given None when the user leaves, as with Ctrl-C."""
        self._is_closed = False
        self._post = post
        self._guard = guard
        self._scene: Scene | None = None
        self._drawn: tuple[Scene, int, int] | None = None
        self._content = UIContent()
        self._next_page: int | None = None
        self._seen: str | None = None
        self._line = Buffer(multiline=False, on_text_changed=self._note_first_key)
        entry = VSplit(
            [Window(FormattedTextControl("> "), width=2), Window(BufferControl(self._line))],
            height=1,
        )
        hints = Window(FormattedTextControl(self._hints), height=1, style="fg:ansibrightblack")
        self._app: Application[None] = Application(
            Layout(HSplit([Window(self), entry, hints]), focused_element=self._line),
            key_bindings=self._bindings(),
            full_screen=True,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
        )

    @property
    def view(self) -> GameView | None:
        return self._scene.report.view if self._scene else None

    async def run(self) -> None:
        """Keep the screen up until `close`. If the terminal goes away, the table is told."""
        if self._is_closed:
            return
        try:
            await self._app.run_async(set_exception_handler=False)
        except EOFError:
            self._post(None)

    def close(self) -> None:
        self._is_closed = True
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def show(self, report: GameReport) -> None:
        self._scene = (self._scene or Scene(report)).after(report)
        if report.is_reply:
            self._next_page = None
        self._app.invalidate()

    def create_content(self, width: int, height: int) -> UIContent:
        scene = self._scene
        if scene and self._drawn != (scene, width, height):
            self._drawn = (scene, width, height)
            screen = lay_out(scene, width, height)
            self._next_page = screen.next_page
            lines = list(map(_fragments, screen.lines))
            self._content = UIContent(lines.__getitem__, len(lines), show_cursor=False)
        return self._content

    def _hints(self) -> str:
        if self._scene is None:
            return ""
        report = self._scene.report
        prompt, hints = report.view.prompt, ["help", "undo", "quit"]
        if prompt and prompt.by_chance and not report.question:
            hints.insert(0, "roll" if report.has_device else "Enter: roll")
        elif prompt and prompt.private and not report.question:
            hints.insert(0, "Enter: look")
        elif prompt and prompt.default is not None and not report.question:
            hints.insert(0, f"Enter: {printable(prompt.default)}")
        if report.view.rolling_for:
            hints.append(printable(f"auto off ({', '.join(report.view.rolling_for)})"))
        elif prompt and prompt.by_chance:
            hints.append("auto")
        hints += report.view.commands
        if report.view.allows_wrong_player:
            hints.append("Tab: wrong player")
        while len(hints) > 1 and len("   ".join(hints)) > self._app.output.get_size().columns:
            hints.pop()
        return "   ".join(hints)

    def _note_first_key(self, line: Buffer) -> None:
        if not line.text:
            self._seen = None
        elif self._seen is None and self._scene:
            self._seen = self._scene.report.view.prompt_id

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()

        @keys.add("enter")
        def submit(event: KeyPressEvent) -> None:
            line = TypedLine(self._line.text, time.monotonic(), self._seen)
            self._line.reset()
            self._seen = None
            if self._scene and self._next_page is not None and not line.text.strip():
                self._turn_page(self._scene, self._next_page)
            else:
                self._post(line)

        @keys.add("tab")
        def other(event: KeyPressEvent) -> None:
            if not self._line.text:
                self._post(TypedLine("other", time.monotonic(), one_key=True))

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            *lines, rest = event.data.replace("\r", "\n").split("\n")
            for text in filter(str.strip, lines):
                self._post(TypedLine(self._line.text + text))
                self._line.reset()
            if len(rest) > LONGEST_LINE:
                self._post(TypedLine("", too_long=True))
            else:
                self._line.insert_text(rest)

        @keys.add("c-c")
        @keys.add("c-d")
        @keys.add(Keys.SIGINT)
        def leave(event: KeyPressEvent) -> None:
            self._post(None)

        # A mashed keyboard must not start a search or an editor's count that swallows the keys.
        for key in ("c-r", "c-s", "c-x", "c-q", "escape"):
            keys.add(key, eager=True)(lambda event: None)
        return keys

    def _turn_page(self, scene: Scene, line: int) -> None:
        self._guard.note_key(time.monotonic())
        closed = scene._replace(page=None, notes=(), scrolled=0)
        self._scene = scene._replace(scrolled=line) if line else closed
        self._next_page = line or None


def _fragments(line: Text) -> StyleAndTextTuples:
    """A line of rich's as prompt_toolkit wants it: runs of text, each with one style."""
    text, spans = line.plain, line.spans
    cuts = sorted({0, len(text), *(at for span in spans for at in (span.start, span.end))})
    fragments: StyleAndTextTuples = []
    for start, end in pairwise(cuts):
        styles = (span.style for span in spans if span.start <= start < span.end)
        fragments.append((_style(line.style, *styles), text[start:end]))
    return fragments


@cache
def _style(*names: str | Style) -> str:
    style = Style.chain(*(Style.parse(str(name)) for name in names))
    words = [word for word, is_on in (("bold", style.bold), ("reverse", style.reverse)) if is_on]
    if style.color or style.dim:
        colour = style.color.name if style.color else "bright_black"
        words.append(f"fg:{colour}" if "#" in colour else "fg:ansi" + colour.replace("_", ""))
    return " ".join(words)
