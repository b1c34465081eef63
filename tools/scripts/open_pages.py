"""Opens each game's pages from the installed program. It fails if a file was not packaged."""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

from companion.catalogue import OUR_GAMES


def text_at(link: str) -> str:
    with build_opener(ProxyHandler({})).open(link, timeout=60) as response:
        return str(response.read().decode())


def open_pages(game: str, log: Path) -> None:
    arguments = ["play", game, "A", "B", "--port=0", "--dice=typed", "--json", f"--db={log}"]
    command = [sys.executable, "-I", "-m", "companion", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        try:
            records = map(json.loads, program.stdout or ())
            invitation = next(record for record in records if record.get("topic") == "join")
            for link in (line.split()[1] for line in invitation["details"]):
                files = set(re.findall(r'"(/(?:static|art)/[^"#]+)', text_at(link)))
                assert f"/art/{game}/art.svg" in files
                assert all(text_at(urljoin(link, file)) for file in files)
        finally:
            program.kill()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for key in OUR_GAMES:
            open_pages(key, Path(folder) / "log.db")
