"""A roster's encoding, separator and kind of file."""

import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from companion.engine.errors import Unreadable
from tests.support.rosters import FILES, names, read

NAMES = ["Iñigo Muñoz", "Zoë O'Hara", 'Bo "Flash" Lefèvre']
BODY = 'Iñigo,Muñoz,A,1\nZoë,O\'Hara,A,2\n"Bo ""Flash""",Lefèvre,B,3\n'
TABLE = f"First Name,Last Name,Den,Car Number\n{BODY}"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman"]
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
        "Name      Den\n" + "\n".join(f"{name}   Wolf" for name in NAMES),
        "Pack 7, 2026\n" + TABLE.replace(",", ";") + "Total;\n",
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
    polish = ["Łukasz", "Małgorzata", "Paweł"]
    assert names("\n".join(polish).encode("cp1250"), encoding="cp1250") == polish
    assert names(b"Ca\x96a\nBo", encoding="cp437") == ["Caûa", "Bo"]


def assert_read_as(everybody, encoding):
    data = "\r\n".join(everybody).encode(encoding)
    roster = read(data)
    assert [racer.name for racer in roster.racers] == everybody
    (named,) = re.fullmatch(r"Read r.csv as text in (.*)\.", *roster.notes).groups()
    assert names(data, encoding=named) == everybody


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "everybody",
    [["Noël Côté"], ["J.R.", "Al"], ["Bo 🚗", "Al 🏁🏁"], ["李", "Şükrü"], ["coding=cp850", "Zoë"]],
)
def test_unicode_is_never_misread(everybody, encoding):
    assert_read_as(everybody, encoding)


@pytest.mark.parametrize(
    ("data", "encoding", "name"),
    [
        ((FILES / "czech-cp1250.csv").read_bytes(), "cp1250", "Tomáš Černý"),
        ("Łukasz\nPaweł".encode("cp1250"), "cp1250", "Łukasz"),
        ("Jürgen Weiß\nKäthe".encode("cp850"), "cp850", "Jürgen Weiß"),
        ("Iñigo Muñoz\nZoë".encode("cp437"), "cp850", NAMES[0]),
        ("فاطمة إبراهيم\nمحمد حسن".encode("cp1256"), "cp1256", "فاطمة إبراهيم"),
    ],
)
def test_the_right_spelling_is_offered_where_the_guess_may_be_wrong(data, encoding, name):
    assert read(data).spellings[encoding] == name
    assert name in names(data, encoding=encoding)


@pytest.mark.parametrize(
    "everybody",
    [
        ["Côté"],
        ["Noël Côté", "Léa Côté", "Éloïse Côté"],
        ["CONCEIÇÃO", "JOÃO"],
        ["Väinö", "Päivi Määttä"],
        ["Þórður", "Ævar"],
        ["Bo “Flash” O’Hara", "Al €5"],
    ],
)
def test_a_short_windows_roster_full_of_accents_is_read_as_western(everybody):
    assert_read_as(everybody, "cp1252")


@pytest.mark.parametrize(
    ("encoding", "everybody"),
    [
        ("mac_roman", ["Hélène Lefèvre", "François Roux", "Inès Girard"]),
        ("cp1251", ["Олексій Шевченко", "Софія Коваленко", "Євген Бондаренко"]),
        ("cp1253", ["Γιώργος Παπαδόπουλος", "Μαρία Νικολάου", "Ελένη Γεωργίου"]),
        ("cp1255", ["דוד כהן", "שרה לוי", "יוסף מזרחי", "נועה פרץ", "משה ביטון"]),
        (
            "cp932",
            ["佐藤 翔太", "鈴木 陽子", "高橋 美加子", "田中 直樹", "渡辺 さゆり", "山本 健一"],
        ),
        ("cp949", ["김민준", "이서연", "박지우"]),
    ],
)
def test_an_older_encoding_is_recognised(encoding, everybody):
    assert_read_as(everybody, encoding)


@pytest.mark.parametrize("others", [5, 80, 600])
@pytest.mark.parametrize("name", ["Zoë Hall", "Ana Muñoz", "Jörg Weiß", "Owen O’Hara"])
def test_one_accent_in_a_windows_roster_is_read_as_western(name, others):
    assert_read_as([*(f"Sam Smith {number}" for number in range(others)), name], "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "no-such-encoding"])
def test_an_encoding_that_does_not_fit_is_refused_with_a_code(encoding):
    with pytest.raises(Unreadable, match=f"r.csv cannot be read as {encoding}") as refusal:
        names("Zoë".encode("cp1252"), encoding=encoding)
    assert refusal.value.code == "wrong_encoding"


def test_a_repeated_second_column_is_a_group():
    roster = read("Mia,Otters\nTom,Otters\nAna,Ravens\nBo,Ravens\n")
    assert roster.racers[2] == ("Ana", "", "Ravens", "")


def test_a_workbook_is_read_from_its_first_sheet():
    book, file = Workbook(), io.BytesIO()
    for row in (["Race day"], [], ["Name", "No."], *([name, n] for n, name in enumerate(NAMES, 7))):
        book.active.append(row)
    book.create_sheet("Old").append(["Nobody"])
    book.save(file)
    roster = read(file.getvalue())
    assert [racer[:2] for racer in roster.racers] == list(zip(NAMES, "789", strict=True))
    assert 'the sheet "Sheet"' in roster.notes[0]


def test_hidden_and_empty_sheets_are_passed_over_and_notes_give_true_positions():
    book, file = Workbook(), io.BytesIO()
    hidden, sheet = book.create_sheet("Hidden"), book.create_sheet("Pack")
    hidden.append(["Nobody"])
    hidden.sheet_state = "hidden"
    sheet["C4"], sheet["D4"] = "Mia Berg", "Lions"
    sheet["C5"], sheet["D5"] = "Total", "Lions"
    book.save(file)
    assert read(file.getvalue()).notes == [
        'Read r.csv as the sheet "Pack".',
        'Its other sheets are not read: "Hidden".',
        "It has no headings. Took names from column 3, groups from column 4.",
        'Line 5 is a total, and is left out: "Total, Lions".',
    ]


def test_an_ods_workbook_is_read():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{cell.format(name)}</table:table-row>" for name in NAMES)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Pack">{rows}</table:table>')
    assert names(file.getvalue()) == NAMES


def with_a_stray_cell():
    book, file = Workbook(), io.BytesIO()
    book.active["A1"], book.active["A2"], book.active["Z1048576"] = "Mia", "Tom", "x"
    book.save(file)
    return file.getvalue()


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
        (lambda: "Name,Den\nMia Berg,Wolf\nTom Lee,Bear\n\0\0", "is not text"),
        (lambda: b"PK\x03\x04broken", "cannot be read as a workbook"),
        (lambda: b"\xd0\xcf\x11\xe0broken", "cannot be read as a workbook"),
        (lambda: b"%PDF-1.7", "neither text nor a workbook"),
        (lambda: "Mia\n" * 5001, "over 5,000 racers"),
        (lambda: b"a" * (5 * 1024**2 + 1), "over 5 MB"),
        (lambda: "a," * 2_400_000, "over 16,384 cells in line 1"),
        (lambda: "Mia " * 1_200_000, "cannot be read at line 1"),
        (lambda: 'Name,Den\nMia,"A\nTom,B\nAna,B', "in line 2 that is never closed"),
        (lambda: "J.R.\nAl".encode("utf-16-le"), "is not text"),
        (with_a_stray_cell, "far from the rest, in cell Z1048576"),
        (bomb, "over 50 MB when unpacked"),
    ],
)
def test_what_cannot_be_read_is_named(make, reason):
    with pytest.raises(Unreadable, match=reason):
        names(make())


def test_a_comma_in_a_name_is_no_separator_where_there_is_another():
    assert names("Moss, Max;Wolf\nPike, Ben;Wolf\nRuiz, Cleo;Wolf\n") == [
        "Max Moss",
        "Ben Pike",
        "Cleo Ruiz",
    ]
