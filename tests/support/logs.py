"""Filling, copying and damaging logs."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.app.tables.table import Table
from companion.app.transfer import Export, Import
from tests.support.app import do


def play(log, first, *moves):
    """Begin a table with an action, make the moves, and close it. Returns its first report."""
    with closing(Table(log)) as table:
        report = table.begin(first)
        for move in moves:
            do(table, move)
    return report


def export_text(log):
    return "".join(Export(log).lines())


def import_text(log, text):
    with Import(text.splitlines(keepends=True), "log.jsonl") as incoming:
        return incoming.add_to(log)


def copy(source, target):
    return import_text(target, export_text(source))


def exported(text, kind):
    """The games or the tournaments in an export, without the checksum that ties lines together."""
    records = (json.loads(line) for line in text.splitlines())
    return [{**record, "check": None} for record in records if record["type"] == kind]


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def every_row(path):
    with closing(sqlite3.connect(path)) as connection:
        return list(connection.iterdump())


def change_bytes(path, old, new):
    """As a failing disk would, behind SQLite's back. The log has to be closed."""
    data = path.read_bytes()
    assert old in data
    assert len(old) == len(new)
    path.write_bytes(data.replace(old, new))


def write_old_log(path, version):
    path.parent.mkdir(exist_ok=True)
    script = Path(__file__).parents[1] / "store" / f"format-{version}.sql"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script.read_text("utf-8"))
