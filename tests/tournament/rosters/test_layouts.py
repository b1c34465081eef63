"""Which columns and rows of a roster are its racers: known, or asked."""

from random import Random

import pytest

from companion.engine.errors import Refused, Unreadable
from companion.tournament.rosters.choices import Lines, WhichColumns, WhichLines, WhichSheet
from companion.ui.text.exports import as_csv
from companion.ui.text.tournaments import Grid
from tests.support.rosters import FILES, names, read, workbook

KIDS = ["Ada Moss", "Ben Pike", "Cleo Ruiz"]
COLUMNS = {
    "kid": KIDS,
    "first": ["Ada", "Ben", "Cleo"],
    "last": ["Moss", "Pike", "Ruiz"],
    "parent": ["Rita Moss", "Omar Pike", "Lena Ruiz"],
    "parent's first": ["Rita", "Omar", "Lena"],
    "car": ["Blue Comet", "Red Arrow", "Night Owl"],
    "den": ["Wolf", "Bear", "Wolf"],
    "number": ["11", "12", "13"],
    "time": ["1/10/2026 18:02:11", "2026-01-10T19:40:05Z", "11 Jan 2026"],
    "mail": ["rita@example.org", "omar@example.org", "lena@example.org"],
    "phone": ["555 0101", "+44 20 7946 0000", "(555) 0103"],
    "yes": ["Yes", "No", "Yes"],
    "town": ["Leeds", "York", "Hull"],
}


def sheet(layout):
    """From "Heading=column; Heading=column". Without the headings, it has none."""
    headings, _, kinds = zip(*(one.rpartition("=") for one in layout.split("; ")), strict=True)
    rows = [headings, *zip(*(COLUMNS[kind] for kind in kinds), strict=True)]
    return "".join(",".join(row) + "\n" for row in rows if any(row))


@pytest.mark.parametrize(
    ("file", "racers"),
    [
        (
            "form-with-timestamp.csv",
            "Ada Moss//Wolf/Blue Comet, Ben Pike//Bear/Red Arrow, Cleo Ruiz//Wolf/Night Owl",
        ),
        ("parent-and-child.csv", "Ada Moss//Wolf, Ben Pike//Bear, Cleo Moss//Tiger"),
        ("german-form.csv", "Ada Moos//3a, Ben Hecht//3b, Cleo Rau//3a"),
        ("spanish-headings.csv", "Inés Roca//Infantil, Hugo Vidal//Infantil, Sara Peña//Alevín"),
        ("two-sections.csv", "Rita Moss, Ada Moss//Otters, Ben Pike//Otters, Cleo Ruiz//Ravens"),
        (
            "car-names.csv",
            "Ada Moss/11//Blue Comet, Ben Pike/12//Red Arrow, Cleo Ruiz/13//Night Owl",
        ),
        ("start-numbers.csv", "Ada Moos/7, Ben Hecht/8, Cleo Rau/9"),
        ("last-comma-first.txt", "Mia Berg, Tom Alas, Ana Aziz"),
        ("a-child-called-rider.txt", "Mia, Tom, Rider, Ana, Bo"),
        ("no-headings.csv", "Mia Berg, Tom Alas/102, Ana Aziz/103"),
        ("roster.ods", "Ada Moss//Wolf, Ben Pike//Bear, Cleo Ruiz//Wolf"),
        ("notes-first.xls", "Ada Moss/11/Wolf, Ben Pike/12/Bear, Cléo Ruiz/13/Wolf"),
    ],
)
def test_files_that_people_bring(file, racers):
    found = read((FILES / file).read_bytes()).racers
    assert ", ".join("/".join(racer).rstrip("/") for racer in found) == racers


@pytest.mark.parametrize(
    "layout",
    [
        "Timestamp=time; Email Address=mail; Your name=parent; Child's full name=kid",
        "Parent/Guardian Name=parent; Phone number=phone; Name of scout=kid; Den Leader=parent",
        "Name=parent; What is your child’s name?=kid",
        "Parent First Name=parent's first; Scout First Name=first; Scout Last Name=last",
        "Family name=last; Child's first name=first; Emergency contact=parent",
        "Name (parent)=parent; Name (child)=kid",
        "Racer's name (first and last)=kid; Car name=car",
        "Name (as on the certificate)=kid; Mum=parent",
        "CarName=car; DRIVER_NAME=kid; Team name=den",
        "Car=car; Driver=kid",
        "Your name=parent; Scout name (parents: one form each)=kid",
        "First Name=first; Middle Name=parent's first; Last Name=last; Hometown=town",
        "Child's name=first; Surname=last; Child's school=town",
        "Racer=first; Family name=last",
        "Legal Surname=last; Preferred Forename=first",
        "FName=first; LName=last",
        "Name=kid; Scout=yes; Town=town",
        "Name=kid; First name=first",
        "Name=kid; Surname=last",
        "Name=first; Surname=last",
        "Name=last; Vorname=first",
        "Nom=last; Prénom=first; Classe=den",
        "Jméno=first; Příjmení=last",
        "Timestamp=time; Email=mail; Who is racing?=kid; Den=den",
        "Aikaleima=time; Kilpailija=kid; Ryhmä=den",
        "kid; den; number",
        "time; kid; mail",
        "number; first; last; den",
        "den; kid",
    ],
)
def test_names_are_taken_where_nothing_else_could_be_them(layout):
    assert names(sheet(layout)) == KIDS


@pytest.mark.parametrize(
    ("layout", "answer"),
    [
        ("Name=parent; Lapsi=kid", ["Lapsi"]),
        ("Name=parent; Child=kid", ["child"]),
        ("Name=parent; Child's name and age=kid", ["2"]),
        ("Name=parent; Team member=kid", ["2"]),
        ("Name=parent; Car driver=kid", ["2"]),
        ("Scout name=kid; Sibling name (if racing)=parent", ["1"]),
        ("Nama Siswa=kid; Nama Orang Tua=parent", ["1"]),
        ("家长姓名=parent; 学生姓名=kid", ["2"]),
        ("Name=parent; Name of the one who races=kid", ["2"]),
        ("Child 1 name=kid; Child 2 name=parent", ["A"]),
        ("Child's name=parent; Second child's name=kid", ["Second child's name"]),
        ("First name=parent's first; Last name=last; First name=first; Last name=last", ["3", "4"]),
        ("Aikaleima=time; Huoltaja=parent; Kilpailija=kid", ["Kilpailija"]),
        ("Tidsstämpel=time; Efter=last; Före=first", ["Före", "Efter"]),
        ("Veli=parent; Yarışçı=kid", ["Yarışçı"]),
        ("Wer=first; Wie=last; Wo=den; Welche=number", ["Wer", "Wie"]),
        ("Parent name=kid; Email=mail", ["Parent name"]),
        ("parent; kid", ["2"]),
        ("time; car; kid", ["3"]),
    ],
)
def test_otherwise_it_asks_and_names_the_columns(layout, answer):
    with pytest.raises(WhichColumns, match=r"column \d.*\((Ada|Ada Moss)\)"):
        read(sheet(layout))
    assert names(sheet(layout), names=answer) == KIDS


def test_the_racers_are_found_whatever_the_order_and_the_other_columns():
    rng = Random(1)
    others = [
        "Timestamp=time", "Email=mail", "Parent Name=parent", "Name=parent", "Car Name=car",
        "Den=den", "Car #=number", "Mobile=phone", "Paid?=yes", "Huoltaja=parent",
    ]  # fmt: skip
    for _ in range(200):
        own = rng.choice([["Scout Name=kid"], ["Child's first name=first", "Child's surname=last"]])
        layout = own + rng.sample(others, rng.randrange(len(others)))
        text = sheet("; ".join(rng.sample(layout, len(layout))))
        title = rng.choice(["", "Pack 7 Derby 2026\n\n", "Oakwood Primary,,\n"])
        extras = [("Car #=number", "11"), ("Den=den", "Wolf"), ("Car Name=car", "Blue Comet")]
        racers = read(title + rng.choice([str, str.upper, str.lower])(text)).racers
        assert [racer.name.title() for racer in racers] == KIDS, text
        expected = [value if column in layout else "" for column, value in extras]
        assert [value.title() for value in racers[0][1:]] == expected, text


def test_numbers_groups_and_cars_can_be_chosen_or_left_out():
    text = sheet("Name=kid; Den=den; Town=town; Seat=number; Nickname=car")
    assert read(text, number="Seat", group="C", car="5").racers[0] == (
        KIDS[0],
        "11",
        "Leeds",
        "Blue Comet",
    )
    assert read(text, group="none").racers[0] == (KIDS[0], "", "", "")
    with pytest.raises(Unreadable, match=r'no column "Kid"\. It has column 1 "Name"'):
        read(text, names=["Kid"])


@pytest.mark.parametrize(
    "everybody",
    [
        ["Mia", "Scout", "Tom", "Rider"],
        ["Christian", "Mia", "Tom"],
        ["Ada Moss", "Billy Kid", "Adam Driver", "Cher"],
        ["Ellen Page", "Sam van den Berg", "BEN PIKE", "Ada Moss"],
        ["Racer 1", "Racer 2", "Racer 3"],
        ["Team Red", "Team Blue", "Team Green"],
        ["ada moss", "ben pike", "AJ"],
        ["Ada Moss", "Tom Pack", "Ben2016", "Cleo Ruiz"],
        ["7", "12", "44"],
    ],
)
@pytest.mark.parametrize("form", ["{}", "{},Cubs", "{},Den 2"])
def test_no_racer_is_taken_for_a_heading(everybody, form):
    text = "\n".join(map(form.format, everybody))
    assert names("Name" + ",Den" * ("," in form) + f"\n{text}") == everybody
    if form == "{}" or not everybody[0].isdecimal():
        assert names(text) == everybody


def test_every_row_that_is_left_out_is_named():
    text = "Pack 7 derby\nName,Den\nAda Moss,Wolf\n# Ben Pike,Bear\n,Bear\nCleo Ruiz\nTotal,2\n"
    roster = read(text)
    assert [racer.name for racer in roster.racers] == ["Ada Moss", "Cleo Ruiz"]
    assert roster.notes[1:] == [
        'Line 2 has the headings. Took names from "Name", groups from "Den".',
        'Line 1 is above the headings, and is left out: "Pack 7 derby".',
        'Line 4 is a comment, and is left out: "# Ben Pike, Bear".',
        'Line 5 has no name, and is left out: "Bear".',
        'Line 7 is a total, and is left out: "Total, 2".',
    ]


def test_sections_are_pointed_out_and_can_be_skipped():
    data = (FILES / "two-sections.csv").read_bytes()
    assert (
        'It has 2 sections, and all race: "GROWN-UPS" with 1 racer (line 3) '
        'and "CUBS AND SCOUTS" with 3 racers (lines 6 to 8).'
    ) in read(data).notes
    assert names(data, skipped=[Lines(1, 3)]) == KIDS


@pytest.mark.parametrize(
    "text",
    [
        "Wolf Den:\nAda Moss\nBen Pike\nBear Den:\nCleo Ruiz",
        "Wolf Den\nAda Moss\nBen Pike\n\nBear Den\nCleo Ruiz",
        "Name,No.\nWolf Den\nAda Moss,1\nBen Pike,2\nBear Den\nCleo Ruiz,3",
        "Wolf Den\nName,No.\nAda Moss,1\nBen Pike,2\n\nBear Den\nNo.,Name\n3,Cleo Ruiz",
        "Wolf Den\nName\nAda Moss\nBen Pike\nBear Den\nName\nCleo Ruiz",
    ],
)
def test_the_titles_of_sections_are_the_groups(text):
    groups = ["Wolf Den", "Wolf Den", "Bear Den"]
    assert [(one.name, one.group) for one in read(text).racers] == list(
        zip(KIDS, groups, strict=True)
    )


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Rider\nMia\nTom", [1]),
        ("Start-Nr\n7\n8", [1]),
        ("Name,No.\nTigers\nAda Moss,1\nArrow of Light\nBen Pike,2", [4]),
        ("Sam Derby\nAda Moss\nBen Pike", [1]),
        ("Versenyzők listája\nAda Moss\nBen Pike", [1]),
        ("Osallistuja\nAda Moss\nBen Pike\nCleo Ruiz", [1]),
        ("Name,No.\nOtters\nAda Moss,1\nBen Pike,2\nRavens\nCleo Ruiz,3", [2, 5]),
        ("Ada Moss\nBen Pike\nRAVENS\nCleo Ruiz", [3]),
        ("Ada Moss,late\nBen Pike,12\nCleo Ruiz,13", [1]),
        ("Name,Den\nAda Moss,Wolf\nrita@example.org,Bear\nCleo Ruiz,Wolf", [3]),
        ("Name,No.\n**Ada Moss**,1\nBen Pike,2\n(Cleo Ruiz),3\nDev Shah,4", [2, 4]),
    ],
)
def test_a_line_that_may_or_may_not_be_a_racer_is_asked_about(text, lines):
    with pytest.raises(WhichLines) as asked:
        read(text)
    assert [row.line for row in asked.value.rows] == lines
    chosen = [Lines(line, line) for line in lines]
    kept, skipped = names(text, kept=chosen), names(text, skipped=chosen)
    assert sorted(set(kept) - set(skipped)) == sorted(row.cells[0] for row in asked.value.rows)
    assert len(skipped) > 1


def test_without_headings_it_says_which_names_it_took_as_first_names():
    roster = read(sheet("last; first"))
    assert "Took first names from column 1, last names from column 2." in roster.notes[1]
    assert names(sheet("last; first"), names=["2", "1"]) == KIDS


def test_a_comma_in_an_unquoted_name():
    assert read("Name,Den\nMoss, Ada,Wolf\nPike, Ben,Bear").racers[1][::2] == ("Ben Pike", "Bear")
    assert names("Name\nMia, Wolf\nTom, Bear") == ["Mia", "Tom"]
    with pytest.raises(WhichColumns):
        read("Moss, Ada\nPike, Ben\nRuiz, Cleo")


RACERS, NOTES = sheet("Name=kid; Den=den"), "Race day\nBring your own car\nDoors open at six"


@pytest.mark.parametrize(
    "sheets",
    [
        {"Notes": NOTES, "Racers": RACERS},
        {"Racers": RACERS, "Notes": NOTES, "Copy": RACERS},
        {"Hidden": sheet("Name=parent"), "Empty": "", "Racers": RACERS},
        {"Template": "Name,Den", "Racers": "\n".join(KIDS)},
    ],
)
def test_the_only_sheet_with_racers_is_read_and_named(sheets):
    roster = read(workbook(**sheets))
    assert [racer.name for racer in roster.racers] == KIDS
    assert roster.notes[0] == 'Read r.csv as the sheet "Racers".'
    assert roster.notes[1].startswith("Its other sheets are not read")


def test_several_sheets_with_names_are_asked_about_and_can_be_joined():
    data = workbook(
        Leaders=sheet("Name=parent"), Wolves="Ada Moss\nBen Pike", Bears="Name\nCleo Ruiz"
    )
    with pytest.raises(WhichSheet, match='"Leaders", "Wolves" or "Bears"'):
        read(data)
    joined = read(data, sheets=["wolves", "3"]).racers
    assert [(one.name, one.group) for one in joined] == list(
        zip(KIDS, ["Wolves", "Wolves", "Bears"], strict=True)
    )
    assert names(data, sheets=["2", "3"], skipped=[Lines(2, 2, "Wolves")]) == [KIDS[0], KIDS[2]]
    with pytest.raises(Unreadable, match=r'no sheet "Cubs".*"Leaders", "Wolves" and "Bears"'):
        read(data, sheets=["Cubs"])


def test_a_roster_that_the_companion_exported_has_only_racers():
    everybody = ["Wolf Den", "Total", "Name", "2026", "Ada Moss", "Ben Pike", "Cleo Ruiz", "RAVENS"]
    text = as_csv(Grid(("Name", "Number", "Group"), [(name, "", "") for name in everybody]))
    assert names(text) == everybody


@pytest.mark.parametrize("headings", ["No.,Name\n", ""])
def test_numbers_as_spreadsheets_write_them(headings):
    numbers = {"#N/A": "", "12.0": "12", "1.3E+01": "13", "１４": "14", "007": "007", "#REF!": ""}
    text = headings + "\n".join(
        f"{cell},Kid {one}" for cell, one in zip(numbers, "ABCDEF", strict=True)
    )
    assert [racer.number for racer in read(text).racers] == list(numbers.values())


@pytest.mark.parametrize(
    "row",
    [
        "Grand Total,3",
        "TBD,207",
        "---,---",
        "e.g. John Smith,1",
        "(first and last),(1 to 99)",
        "Tigers",
        "Please bring your car by 9am",
    ],
)
@pytest.mark.parametrize("line", [2, 5])
def test_a_row_that_is_no_racer_is_left_out_with_a_note(row, line):
    lines = sheet("Name=kid; Number=number").splitlines()
    lines.insert(line - 1, row)
    roster = read("\n".join(lines))
    assert [racer[:2] for racer in roster.racers] == list(zip(KIDS, COLUMNS["number"], strict=True))
    assert roster.notes[-1].startswith(f"Line {line} ")


@pytest.mark.parametrize("mark", ["{}. ", "{}.", "{} - ", "{} ", "#{} ", "✅ ", "{}.\u2060 \u2060"])
def test_the_marks_of_a_list_in_a_message_are_no_part_of_a_name(mark):
    lines = [mark.format(number) + name for number, name in enumerate(KIDS, 1)]
    assert names("\n".join(["Hi all, here is the list", *lines])) == KIDS


@pytest.mark.parametrize(
    ("heading", "column", "number"),
    [
        ("#", "number", "11"),
        ("Car ID", "number", "11"),
        ("Racing number", "number", "11"),
        ("Number of guests", "number", ""),
        ("Number", "phone", ""),
    ],
)
def test_only_a_racing_number_is_taken_as_the_number(heading, column, number):
    assert read(sheet(f"Name=kid; {heading}={column}")).racers[0].number == number


@pytest.mark.parametrize(
    "text", ["Ada,Moss\nBen,Moss\nCleo,Moss", "Tigers,Wolves\nAda,Cleo\nBen,Dev"]
)
def test_two_columns_that_may_not_be_what_they_seem_are_asked_about(text):
    with pytest.raises(WhichColumns):
        read(text)


def test_any_jumble_of_cells_gives_racers_or_a_refusal():
    rng, outcomes = Random(1), set()
    headings = "Name|#|of|Child's name|Den|Car #|(|Rider|First|Last name|Total|Wolf Den:|1.|--|'|s"
    cells = [*headings.split("|"), "", "", "", '"', *(values[0] for values in COLUMNS.values())]
    for _ in range(1500):
        width, separator = rng.randint(1, 4), rng.choice([",", ", ", " "])
        rows = (rng.choices(cells, k=rng.randint(0, width)) for _ in range(rng.randint(1, 6)))
        chosen = rng.choice([{}, {}, {"names": ["1"]}, {"skipped": [Lines(1, 2)]}])
        try:
            outcomes.add(all(names("\n".join(map(separator.join, rows)), **chosen)))
        except Refused as refusal:
            outcomes.add(type(refusal))
    assert outcomes == {True, Unreadable, WhichColumns, WhichLines}
