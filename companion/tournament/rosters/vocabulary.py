"""The words by which headings, titles and groups are recognised.

They are compared in lower case and without accents.
"""

from companion.engine.text import squashed


def _words(*texts: str) -> frozenset[str]:
    return frozenset(map(squashed, " ".join(texts).split()))


NAME = _words(
    "name names fullname namen nom noms nombre nombres nome naam navn namn nimi név jméno",
    "nama jina vardas ime tên اسم",
    "meno nume isim имя фио імя όνομα ονοματεπώνυμο 名前 氏名 姓名 이름 성명 שם الاسم",
)
FIRST_NAME = _words(
    "first firstname fname given givenname forename vorname prénom voornaam fornavn förnamn",
    "etunimi imię keresztnév křestní prenume",
)
LAST_NAME = _words(
    "last lastname lname surname family familyname nachname familienname famille apellido",
    "apellidos apelido sobrenome cognome achternaam efternavn etternavn efternamn sukunimi",
    "vezetéknév příjmení priezvisko prezime soyad soyadı фамилия прізвище επώνυμο",
    "nazwisko pavardė",
)
RACER = _words(
    "racer racers driver drivers player players child childs children childrens kid kids student",
    "students pupil pupils participant participants rider riders pilot pilots scout scouts cub",
    "cubs youth camper campers entrant entrants competitor competitors contestant contestants",
    "member members attendee attendees guest guests athlete son daughter boy girl",
    "teilnehmer kind kindes kinder fahrer schüler spieler enfant élève coureur corredor niño niña",
    "alumno participante piloto bambino deelnemer barn deltaker deltagare",
)
ANOTHER_CHILD = _words("sibling siblings brother sister who")
"""A column with one of these words may hold racers too."""
SPARE_NAME = _words("middle preferred nick")
ALSO_A_FIRST_NAME = _words("rider scout kid pilot son nimi meno nama jina ime ten")
"""Words for headings that a child may be called."""
SOMEBODY_ELSE = _words(
    "parent parents guardian guardians mother father mum mom dad adult carer caregiver emergency",
    "contact leader coach teacher doctor volunteer helper sponsor akela eltern elternteil mutter",
    "vater erziehungsberechtigte erziehungsberechtigten tutor padre madre genitore ouder",
    "mentor responsável",
)
FILLER = _words(
    "s full legal christian the of your what is please enter and or print",
    "initial which are they in does belong to",
    "des der de du del la l van het completo complet vollständiger",
)
"""Words that change nothing in the meaning of a heading."""

CAR = _words("car cars vehicle bike ship kart boat robot auto wagen fahrzeug voiture coche")
NUMBER = _words(
    "number no nr num bib nummer startnummer startnr numéro número numer číslo dorsal dossard",
    "номер",
)
BEFORE_A_NUMBER = _words("start starting race racing entry")
GROUP = _words("group den class team club partition division klasse gruppe")
LOOSER_GROUP = _words(
    "patrol six rank category section grade house pack troop unit year mannschaft kategorie",
    "groupe classe équipe catégorie grupo clase equipo categoría gruppo groep klas klasa třída",
    "класс группа squad form turma",
)
"""Taken as the group only if no column is a `GROUP`."""
SOMETHING_ELSE = _words(
    "timestamp time date dob birthday birth born age email mail phone mobile telephone tel cell",
    "address street town city state zip postcode country school notes note comments comment",
    "hometown",
    "remarks weight colour color size shirt paid payment fee consent allergies allergy dietary",
    "food favourite favorite gender sex role status id",
    "score points place decided lane heat seed username nickname photo signature relationship",
    "zeitstempel datum alter telefon adresse ort wohnort schule bemerkung horodateur fecha edad",
    "correo teléfono",
)

TITLE = _words(
    "derby race races racing racers drivers players roster list den dens pack group groups class",
    "club team teams patrol division night party cup league tournament championship signup signups",
    "sheet registration entries leaders adults parents grownups guests cubs scouts siblings",
    "waiting waitlist reserves round heat note notes report export exported generated updated",
    "printed created source page end lions tigers wolves bears webelos beavers boys girls juniors",
    "seniors",
)
TOTAL = _words("total totals subtotal sum count summe gesamt")
USUAL_GROUP = _words(
    "lion tiger wolf bear webelos aol beaver cub cubs scout scouts junior senior",
    "open outlaw sibling adult red blue green yellow orange purple white black",
)
NOT_KNOWN_YET = _words("tbd tba tbc na none unknown pending")
"""What people write in a cell that has no value yet."""
PARTICLE = _words("van von der den de del della di da dos das du la le el al bin ben ter y e and")
"""Words of a name that start with a small letter."""
