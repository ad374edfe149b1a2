import io
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import InputError
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import ARMIES
from game.systems.eggzone.files.lists.names import UnitNames
from game.systems.eggzone.rules.army.army_limits import army_faults, is_legal
from game.systems.eggzone.rules.house_rules import STANDARD
from tests.systems.eggzone.army_lists import read_list, read_pasted

TYPED = """Red Column, 1000 points
Armour:
- 3x Sabre Tanks (Condor) [135pts]
- Rapiers x3 in a Condor
Infantry battlegroup
- two squads of three Legionnaires mounted in Bears, carried by a Condor
HQ: CV3 commander in a Wolf, 2 Falcons with multi-missiles
Total: 635 pts
"""

ROSTER = """<?xml version="1.0" encoding="UTF-8"?>
<roster name="Night Host" gameSystemId="6d58e2c7-f67a-3e19-7acf-5b8a58cf919c"
  gameSystemName="Dropzone Commander v2.2.0" xmlns="http://www.battlescribe.net/schema/rosterSchema">
<costs><cost name="pts" value="9999"/></costs><costLimits><costLimit name="pts" value="1250.0"/></costLimits>
<forces><force name="Configuration" catalogueName="Scourge">
 <selections><selection name="Commander Costs" type="upgrade" number="1"/></selections><forces>
 <force name="HQ Battlegroup" catalogueName="Scourge"><selections>
  <selection name="Despot Suppression Walker " type="unit" number="1"><selections>
   <selection name="Despot Suppression Walker" type="model" number="1"><selections>
    <selection name="Razor Claws" type="upgrade" number="1"/>
    <selection name="Commander (CV 3)" type="upgrade" number="1"/>
   </selections></selection><selection name="Drive On" type="upgrade" number="1"/>
  </selections></selection></selections></force>
 <force name="Armour Battlegroup" catalogueName="Scourge"><selections>
  <selection name="MARAUDER DROPSHIP" type="upgrade" number="1"/>
  <selection name="Slayer Heavy Tank" type="unit" number="1"><selections>
   <selection name="Slayer Heavy Tank" type="model" number="4"><selections>
    <selection name="Acid Streamer" type="upgrade" number="4"/>
   </selections></selection></selections></selection>
  <selection name="Marauder Dropship" type="upgrade" number="1"/></selections></force>
 <force name="Command Cards"><selections><selection name="Espionage" type="upgrade"/></selections></force>
</forces></force></forces></roster>
"""


def shape(entries):
    def one(own):
        extras = "".join(f" +{name}" for name in own.options) + f" CV{own.commander}" * bool(own.commander)
        return f"{own.models} {own.card.short}{extras}" + f" ({shape(own.carries)})" * bool(own.carries)

    return ", ".join(map(one, entries))


def groups(army):
    return {group.name: shape(group.entries) for group in army.battlegroups}


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def read(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    return read_list(path)


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "3x Sabre (Condor)",
            "3 x sabres [condor]",
            "Sabre x3 > Condor",
            "SABRES (3) (CONDOR)",
            "3×Sabre -> Condor",
        ),
        *("three Sabre Tanks mounted in a Condor Dropship", "Condor carrying 3 Sabres", "Condor (Sabres x3)"),
        *(
            "1. Sabre Tank Squad [105pts]: 3x Sabre Tank\n2. Condor",
            "Sabre | Squad Size 3 | Points 99\nCondor | Points 30",
        ),
        *(
            "3 UM-5 Sabres w/ 1 Condor - 135",
            "• 3 x Sabre Tank [105pts]: Avenger Railgun, • 1 x Condor Dropship [30pts]",
        ),
        *(
            "Condor\n  3 Sabres",
            "3 Sabers + Condor",
            "Sabre\t3\t105\nCondor\t1\t30",
            "a squad of 3 Sabres in a Condor drop ship",
        ),
    ],
)
def test_there_are_many_ways_to_type_one_squad(typed):
    army = read_pasted(typed).army
    assert (list(groups(army).values()), is_legal(army, STANDARD)) == (["1 Condor (3 Sabre)"], True)


@pytest.mark.parametrize(
    ("typed", "built"),
    [
        (
            "Resistance Fighters (2) x2 (Jacksons > Kraken)",
            "1 Kraken (1 Jackson (2 Fighters), 1 Jackson (2 Fighters))",
        ),
        (
            "6 Legionnaires in 2 Bears in a Condor",
            "1 Condor (1 Bear (3 Legionnaires), 1 Bear (3 Legionnaires))",
        ),
        ("2x3 Legionnaires (Bear)", "1 Bear (3 Legionnaires), 1 Bear (3 Legionnaires)"),
        ("3 Sabres and 3 Rapiers in an Albatross", "1 Albatross (3 Rapier, 3 Sabre)"),
        ("4 Sabres in Condors", "2 Condor (4 Sabre)"),
        ("CV3 commander: M3 Alexander (Lifthawk)", "1 Lifthawk (1 Alexander CV3)"),
        ("Kodiak\nCommander level 4", "1 Kodiak CV4"),
        ("Occupation Veterans (2) (Strikehawk Tiltrotor)", "1 Strikehawk (2 Veterans +Scourge Occupation)"),
        ("3 Katanas (twin cannon)", "3 Katana +Twin Cannon"),
        (
            "Type-1 Menchit x2 with Styx and Foeslayer",
            "2 Menchit +Styx Autocannon +Foeslayer Missiles and Minigun",
        ),
        ("Stheno, Medusa Matriarch - Medusa", "1 Stheno"),
        ("a pair of Gun Buses, 3 K9 Technicals", "2 Gun Bus, 3 K9 Technical"),
    ],
)
def test_counts_options_commanders_and_transports(typed, built):
    army = read_pasted(typed, 2000).army
    assert (", ".join(groups(army).values()), is_legal(army, STANDARD)) == (built, True)


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("4 Sabres in a Condor", "4.1"),
        ("3 Sabres in a Raven B", "4.1"),
        ("3 Sabres in an Eagle", "4.1"),
        ("4 Rapiers", "1.5"),
        ("3 Sabres CV2", "1.5"),
        ("3 Sabres\nAlbatross", "1.11"),
    ],
)
def test_an_illegal_list_is_read_as_it_is_typed(typed, rule):
    assert [fault.rule for fault in army_faults(read_pasted(typed, 2000).army, STANDARD)] == [rule]


@pytest.mark.parametrize("faction", standard_data().factions.values(), ids=lambda faction: faction.name)
def test_every_unit_and_option_is_found_by_its_name(faction):
    names = UnitNames(faction, standard_data().factions.values())
    for card in faction.units:
        assert card in names.find(card.short + "s").cards
        for option in [None, *card.options]:
            typed = f"{faction.name}\n{card.squad[0]}x {card.name}" + (f" ({option.name})" if option else "")
            army = read_pasted(typed).army
            assert [(own.card, own.models, own.options) for _, own in army.walk()] == [
                (card, card.squad[0], (option.name,) if option else ())
            ], typed
            assert army.unmatched == ()


def test_a_whole_list_has_its_name_limit_and_battlegroups():
    army = read_pasted(TYPED).army
    assert (army.name, army.limit, army.points, is_legal(army, STANDARD)) == ("Red Column", 1000, 675, True)
    assert groups(army) == {
        "Armour": "1 Condor (3 Sabre), 1 Condor (3 Rapier)",
        "Infantry battlegroup": "1 Condor (1 Bear (3 Legionnaires), 1 Bear (3 Legionnaires))",
        "HQ": "1 Wolf CV3, 2 Falcon +AP and AA Multi-Missiles",
    }


@pytest.mark.parametrize(
    ("change", "encoding"),
    [
        (str.upper, "utf-8-sig"),
        (str.lower, "utf-16"),
        (lambda text: text.replace("\n", "\r\n\r\n"), "cp1252"),
        (lambda text: "My lists for March\n=====\n" + text, "utf-8"),
        (lambda text: text.replace("- ", "\t• ").replace(" ", "\xa0").replace("1000", "1,000"), "utf-8"),
    ],
)
def test_a_list_reads_the_same_however_it_is_saved(tmp_path, change, encoding):
    army, clean = read(tmp_path, "list.txt", change(TYPED).encode(encoding)).army, read_pasted(TYPED).army
    assert (list(groups(army).values()), army.limit, army.unmatched) == (
        list(groups(clean).values()),
        1000,
        (),
    )


def test_nothing_is_dropped_or_guessed_in_silence():
    imported = read_pasted("- 3 Sabers (Condor) + Typhoons (2)\n- 3 Hunters\n- Archangel\n- Wolverines")
    assert imported.army.unmatched == ("Typhoons", "Hunters")
    report = [" ".join(words for _, words in line.outcomes) for line in imported.lines]
    for words, line in zip(
        ("“Sabers” is read as", "a Scourge unit", "not Archangel Tactical", "the squad has 4"),
        report,
        strict=True,
    ):
        assert words in line
    assert imported.army.at((0, 0, 0)).models == 3


def test_transports_that_are_listed_apart_are_shared_out():
    typed = "HQ\n Despot\nFrontline Battlegroup x2\n Warriors x3\n"
    typed += "Auxiliary\n Invader\n Intruder Beta\n Marauder\n Corsair"
    host = "1 Marauder (1 Invader (3 Warriors))"
    assert groups(read_pasted(typed).army) == {
        "HQ": "1 Intruder (1 Despot), 1 Corsair",
        "Frontline Battlegroup 1": host,
        "Frontline Battlegroup 2": host,
    }


@pytest.mark.parametrize("path", ARMIES.paths(), ids=lambda path: path.stem)
def test_a_flat_list_of_any_shipped_army_is_seated_and_grouped_into_a_legal_one(path):
    army = ARMIES.read(path)
    typed = "\n".join(f"{own.models}x {own.card.name}: {', '.join(own.extras)}" for _, own in army.walk())
    again = read_pasted(typed, army.limit).army
    assert (again.points, again.unmatched, army_faults(again, STANDARD)) == (army.points, (), [])


WORDS = "3 x2 0 99 Sabres Condor Bears Legionnaires Eagle in "
WORDS += "with ( ) , : CV9 commander HQ ## \n \n squads of 12pts ⅓ ²"


@given(st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=4), max_size=25))
def test_any_text_gives_an_army_or_a_refusal_and_every_line_is_accounted_for(words):
    with suppress(InputError):
        assert all(line.outcomes for line in read_pasted(" ".join(words)).lines)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.ros", ROSTER.encode()),
        ("a.ROS", ROSTER.replace("UTF-8", "UTF-16").encode("utf-16")),
        ("a.rosz", zipped({"x/a.ros": ROSTER})),
    ],
)
def test_a_roster_is_read_and_priced_afresh(tmp_path, name, data):
    imported = read(tmp_path, name, data)
    army = imported.army
    assert (army.name, army.faction, army.limit, army.points, is_legal(army, STANDARD)) == (
        "Night Host",
        "Scourge",
        1250,
        460,
        True,
    )
    assert groups(army) == {
        "HQ Battlegroup": "1 Despot CV3",
        "Armour Battlegroup": "2 Marauder (4 Slayer +Acid Streamer)",
    }
    assert [line.text for line in imported.lines if line.guessed] == ["Espionage"]


def test_a_rosters_unknown_unit_is_reported(tmp_path):
    assert read(
        tmp_path, "a.ros", ROSTER.replace("Slayer Heavy Tank", "Dictator").encode()
    ).army.unmatched == ("Dictator",)


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("a.ros", re.sub('6d58[^"]*| v2.2.0', "", ROSTER).encode(), "V1"),
        ("a.ros", b'<roster gameSystemName="Chess"/>', "Chess"),
        ("a.ros", ROSTER[:900].encode(), "not well-formed XML.*line"),
        ("a.ros", b'<!DOCTYPE r [<!ENTITY a "b">]><roster/>', "entities"),
        ("a.ros", b"<roster>" + b"<a>" * 5000 + b"</a>" * 5000 + b"</roster>", "nested"),
        ("a.rosz", zipped({"a.ros": " " * 20_000_001}), "over 20 MB unpacked"),
        ("a.rosz", zipped({str(i): "" for i in range(1001)}), "over 1000 files"),
        ("a.rosz", zipped({"a.ros": ROSTER})[:-30], "damaged"),
        ("a.rosz", zipped({"a.txt": ROSTER}), "0 .ros files"),
        ("a.txt", b"milk, eggs", "no unit"),
        ("a.txt", b"3 Sabres\n" * 1001, "too long"),
        ("a.txt", b"9999 Sabres", "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_a_list_is_refused_with_its_file(tmp_path, name, data, complaint):
    with pytest.raises(InputError, match=f"{name}.*{complaint}"):
        read(tmp_path, name, data)


@pytest.mark.parametrize(
    ("typed", "built"),
    [
        ("BG1 - 3 Sabres in a Condor\nBattlegroup 2 (3 Rapiers)", ["1 Condor (3 Sabre)", "3 Rapier"]),
        ("Battlegroup 1\tSabre\t6\t210\nBattlegroup 1\tRapier\t3\t120", ["6 Sabre, 3 Rapier"]),
        (
            "Battlegroup,Unit,Models,Points,Transport\n1,Sabre,3,105,Condor\n2,Legionnaires,3,60,",
            ["1 Condor (3 Sabre)", "3 Legionnaires"],
        ),
        ("1\tSabre\t3\n2\tRapier\t3", ["3 Sabre", "3 Rapier"]),
        ("A group of 4 Janus", ["4 Janus"]),
        ("Sabre Tank [105pts]:\n• 3x Sabre Tank [35pts]", ["3 Sabre"]),
        (
            "Wolf Command LAV [120pts]\n. Wolf Command LAV: Commander (CV 3)\nCreated with BattleScribe (https://x.y)",
            ["1 Wolf CV3"],
        ),
        ("UCM 2000 points\nWade in his Broadsword (Condor)", ["1 Condor (1 Wade)"]),
        ("UCM 1000\nSabrs and Raipers in Condors", ["1 Condor (3 Sabre), 1 Condor (3 Rapier)"]),
        ("Strike - PHR - [995pts]\n2 Ares", ["2 Ares"]),
        ("UCM 1000pts: 3 Sabres (no Condor), ~~2 Falcons~~", ["3 Sabre"]),
        ("UCM 1000\n2 Condors each with 3 Sabres", ["1 Condor (3 Sabre), 1 Condor (3 Sabre)"]),
        ("sabre 3 condor", ["1 Condor (3 Sabre)"]),
        ("2x Sabre squad", ["3 Sabre, 3 Sabre"]),
        ("3 Katanas (1 with flamethrower)", ["3 Katana +Flamethrower"]),
        ("Vampire (10)", ["1 Vampire"]),
        ("2 Veterans (Marine Force Recon)\n2 Marine Force Recon", ["2 Veterans +Marine Force Recon"] * 2),
        ("PHR 1250\nPoseidon: 2 Ares, 2 Phobos, 2 Odins", ["1 Poseidon (2 Ares, 2 Phobos, 2 Odin)"]),
    ],
)
def test_headings_columns_and_asides_neither_add_squads_nor_lose_them(typed, built):
    army = read_pasted(typed).army
    assert (list(groups(army).values()), army.unmatched) == (built, ())


@pytest.mark.parametrize("typed", ["2 Gladius or 2 Scimitars", "2 Gladius (might swap for Katanas)"])
def test_a_unit_that_is_only_considered_is_not_bought(typed):
    army = read_pasted(typed).army
    assert (list(groups(army).values()), len(army.unmatched)) == (["2 Gladius"], 1)


@pytest.mark.parametrize(
    "title", ["UCM 1500", "UCM 1495/1500", "ucm 1.5k", "Red Column (1500)", "[b]1,500 pts[/b]"]
)
def test_a_limit_needs_no_word_for_points(title):
    assert read_pasted(f"{title}\n3 Sabres").army.limit == 1500


@pytest.mark.parametrize("faction", standard_data().factions.values(), ids=lambda faction: faction.name)
def test_no_weapon_in_a_roster_is_taken_for_a_unit(tmp_path, faction):
    def selection(name, kind, number, inside=""):
        opening = f'<selection name="{name}" type="{kind}" number="{number}">'
        return f"{opening}<selections>{inside}</selections></selection>"

    for card in faction.units:
        names = [
            *(own.name for own in card.weapons if not own.option),
            *(own.name for own in card.options[-1:]),
            "Warsuits",
        ]
        model = selection(
            card.name, "model", card.squad[0], "".join(selection(name, "upgrade", 2) for name in names)
        )
        squad = selection(card.name, "unit", 1, model)
        force = f'<force catalogueName="{faction.name}"><selections>{squad}</selections></force>'
        army = read(tmp_path, "a.ros", f"<roster>{force}</roster>".encode()).army
        assert [(own.card.name, own.models, own.options) for _, own in army.walk()] == [
            (card.name, card.squad[0], tuple(own.name for own in card.options[-1:]))
        ]
