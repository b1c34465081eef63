import io
import zipfile

import pytest
from openpyxl import Workbook

from companion.engine.errors import Unreadable
from companion.tournament.rosters.racers import read_roster

NAMES = ["Iñigo Muñoz", "Zoë O'Hara", 'Bo "Flash" Lefèvre']
BODY = 'Iñigo,Muñoz,A,1\nZoë,O\'Hara,A,2\n"Bo ""Flash""",Lefèvre,B,3\n'
TABLE = f"First Name,Last Name,Den,Car Number\n{BODY}"


def names(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return [racer.name for racer in read_roster(data, "r.csv", **options).racers]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman", "cp437"]
)
def test_any_encoding_and_line_end(encoding, end):
    assert names(TABLE.replace("\n", end).encode(encoding)) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        *(TABLE.replace(",", separator) for separator in ";\t|"),
        "sep=;\n" + TABLE.replace(",", ";"),
        "Pack 7 derby, 2026\n,,,\n\n" + TABLE + ",,,\nTotal,,,3\n",
        "# made by hand\n" + BODY + "\n# the end",
        "Derby\n" + BODY,
        "Wer,Wie,Wo,Wagen\n" + BODY,
        "\n".join(NAMES),
        "Guests:\n" + "\n".join(f"{n}. {name}" for n, name in enumerate(NAMES, 1)),
        "Name\n" + "\n".join(NAMES),
        ", ".join(NAMES),
        'Den,Name\nA,"Muñoz, Iñigo"\nA,"O\'Hara, Zoë"\nB,"Lefèvre, Bo ""Flash"""',
        'Name;Vorname;E-Mail\nMuñoz;Iñigo;a@b\nO\'Hara;Zoë\nLefèvre;Bo "Flash";',
        "#,Racer,Parent name\n" + "\n".join(f"{n},{name},Pat" for n, name in enumerate(NAMES)),
    ],
)
def test_shapes_that_people_give_it(text):
    assert names(text) == NAMES


def test_other_scripts_and_an_encoding_by_hand():
    russian = ["Мария Иванова", "Алексей Смирнов", "Наталья Кузнецова", "Дмитрий Попов"]
    assert names("\n".join(russian).encode("cp1251")) == russian
    assert names("Łukasz\nMałgorzata\nPaweł".encode("cp1250")) == ["Łukasz", "Małgorzata", "Paweł"]
    assert names(b"Ca\x96a\nBo", encoding="cp437") == ["Caûa", "Bo"]


def test_a_repeated_second_column_is_a_group():
    roster = read_roster(b"Mia,Lions\nTom,Lions\nAna,Bears\nBo,Bears\n", "r.csv")
    assert roster.racers[2] == ("Ana", "", "Bears")


def test_a_workbook_is_read_from_its_first_sheet():
    book, file = Workbook(), io.BytesIO()
    for row in (["Race day"], [], ["Name", "No."], *([name, n] for n, name in enumerate(NAMES, 7))):
        book.active.append(row)
    book.create_sheet("Old").append(["Nobody"])
    book.save(file)
    roster = read_roster(file.getvalue(), "r.xlsx")
    assert [racer[:2] for racer in roster.racers] == list(zip(NAMES, "789", strict=True))
    assert 'the sheet "Sheet"' in roster.notes[0]


def bomb():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(51 * 1024**2))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: "Mia\nTom\nSmith, John\nAna", "several cells in line 3"),
        (lambda: 'Name,Den\n"Mia,A\n' + "Somebody Else,B\n" * 9, "in line 2 that is never closed"),
        (lambda: "Name,Den\nMia,A\n" + "x" * 99 + ",B", "over 60 letters in line 3"),
        (lambda: "Name,Den\n", "has no names"),
        (lambda: "", "has no names"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0" + b"IHDR" * 9, "is not text"),
        (lambda: b"PK\x03\x04broken", "is no xlsx workbook"),
        (lambda: "Mia\n" * 5001, "over 5,000 racers"),
        (lambda: b"a" * (5 * 1024**2 + 1), "over 5 MB"),
        (bomb, "over 50 MB when unpacked"),
    ],
)
def test_what_cannot_be_read_is_named(make, reason):
    with pytest.raises(Unreadable, match=reason):
        names(make())
