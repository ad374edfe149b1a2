import re
import subprocess
import sys
import tomllib
from dataclasses import replace
from random import Random

import pytest

from game import records
from game.files.toml_writing import text_to_edit, toml_text
from game.systems.deadzone.files import forces as deadzone
from game.systems.deadzone.files.library import DEADZONE_FORCES
from game.systems.deadzone.ui.document import DeadzoneForceDocument
from game.systems.eggzone.cli.army import write as write_command
from game.systems.eggzone.files.armies import army_text, read_army
from game.systems.eggzone.files.library import ARMIES
from game.systems.eggzone.rules.army.army_list import ArmyBattlegroup
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.ui.armies.document import ArmyDocument
from game.systems.zone_mortalis.files import forces as zone_mortalis
from game.systems.zone_mortalis.files.library import FORCES
from game.systems.zone_mortalis.ui.document import BoardingForceDocument

ARMY = """\
# My club army

FORMAT = 2
Faction = 'ucm'   # always
name = "Club"
points = 1_000

# The hammer
[[Battlegroups]]  # goes first
name = "Armour"
squads = [  # no more than two
    # Painted
    {unit="condor dropship", carries=[{Models=3, unit='Sabre Tank'}]},  # red
    { unit = "Wolf Command LAV", models = 1, commander = 3 },  # the boss
    # Rapiers next?
]
# That is the hammer

# The anvil
[[Battlegroups]]
name = "Foot"
squads = [
  { unit = "Bear APC" },  # left
  { unit = "Bear APC" },  # right
]

[[Battlegroups]]
name = "Air"

# Borrowed
[[Battlegroups.squads]]
unit = "Falcon Light Gunship"
models = 2  # of three
options = [
  # for infantry
  "twin minigun",
]

# The end
"""

ZONE_MORTALIS = """\
game = "Zone Mortalis"
format = 1
name = "Mob"
faction = "orks"

# Loud
[[units]]
models = [
  { profile = "ork boy" },  # Grod
  { profile = "ork boy" },  # Snik
]

# Home-made
[[profiles]]
name = "Big Boy"
like = "Ork Nob"

# Quiet
[[units]]
name = "Sneaks"
models = [{ profile = "big boy", count = 2 }]
"""

DEADZONE = """\
# For Tuesday
name = "Patrol"
faction = "enforcers"
models = [
  "Tac",  # Bob
  "enforcer captain",  # the boss
  "2 x Tac"  # the twins
]
"""


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "file.toml").write_bytes(text.encode(encoding))
        return path

    return write


@pytest.fixture
def army(file):
    return read_army(file(ARMY))


@pytest.fixture
def save(file, army):
    def save_army(edited, previous=ARMY, before=army):
        text = army_text(edited, previous, before)
        assert read_army(file(text)) == edited
        return text

    return save_army


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_an_edit_changes_only_its_value_however_the_file_was_saved(file, save, encoding, newline):
    text = ARMY.replace("My club", "My café")
    path = file(text.replace("\n", newline), encoding)
    army, previous = read_army(path), text_to_edit(path)
    assert save(army, previous) == text
    assert save(replace(army, name="Ours"), previous) == text.replace('"Club"', '"Ours"')


def test_an_edited_line_keeps_its_comments_key_order_and_other_spellings(army, save):
    army = army.with_entries((0, 0, 0), replace(army.at((0, 0, 0)), models=2))
    army = army.with_entries((0, 1), replace(army.at((0, 1)), commander=0))
    army = army.with_groups(0, replace(army.battlegroups[0], name="Tanks"))
    assert save(army) == (
        ARMY.replace('"Armour"', '"Tanks"')
        .replace(", commander = 3", "")
        .replace(
            """{unit="condor dropship", carries=[{Models=3, unit='Sabre Tank'}]}""",
            """{ unit="condor dropship", carries=[{ Models=2, unit='Sabre Tank' }] }""",
        )
    )


def test_battlegroups_take_their_comments_when_they_move_or_go(army, save):
    head, armour, foot, air, end = re.split(r"(?=\n# The \w+\n|\n\[\[Battlegroups]]\nname = .Air)", ARMY)
    first, second, third = army.battlegroups
    assert save(replace(army, battlegroups=(third, second, first))) == head + air + foot + armour + end
    added = '\n[[Battlegroups]]\nname = "New"\nsquads = [\n]\n'
    assert save(replace(army, battlegroups=(ArmyBattlegroup("New"), second))) == head + added + foot + end


@pytest.mark.parametrize(("index", "comment"), [(0, "left"), (1, "right")])
def test_of_two_identical_squads_the_removed_one_takes_its_comment(army, save, index, comment):
    line = f'  {{ unit = "Bear APC" }},  # {comment}\n'
    assert save(army.with_entries((1, index))) == ARMY.replace(line, "")


def test_a_squad_takes_its_comments_into_a_transport_or_another_battlegroup(army, save):
    text = save(army.with_entries((0, 1)).with_appended((1, 1), army.at((0, 1))))
    boss = '    { unit = "Wolf Command LAV", models = 1, commander = 3 },  # the boss\n'
    assert '  { unit = "Bear APC", carries = [\n' + boss + "  ] },  # right\n" in text
    text = save(army.with_entries((2, 0)).with_appended((1,), army.at((2, 0))))
    assert '# right\n  # Borrowed\n  # of three\n  { unit = "Falcon Light Gunship"' in text


def test_a_comment_on_a_key_that_goes_stays_with_its_squad(army, save):
    text = save(army.with_entries((2, 0), replace(army.at((2, 0)), models=1)))
    assert text.endswith('"twin minigun",\n]\n# of three\n\n# The end\n')


@pytest.mark.parametrize("seed", range(4))
def test_squads_can_be_moved_at_random_without_losing_a_comment(army, save, seed):
    rng, text = Random(seed), ARMY
    for _ in range(12):
        place, entry = rng.choice(list(army.walk()))
        rest = army.with_entries(place)
        holder = rng.choice([(0,), (1,), (2,), *(place for place, _ in rest.walk())])
        edited = rest.with_entries((*holder, 0), entry, *rest.entries_in(holder)[:1])
        text, army = save(edited, text, army), edited
        assert sorted(re.findall("#.*", text)) == sorted(re.findall("#.*", ARMY))


def test_a_file_that_was_never_annotated_stays_just_as_a_new_one_is_written(army, save):
    edited = army.with_entries((0, 1)).with_appended((1, 0), replace(army.at((2, 0)), commander=2))
    edited = replace(edited, unmatched=("Typhoons",))
    assert save(edited, army_text(army)) == army_text(edited)


@pytest.mark.parametrize("previous", ["not toml", "name = 3", ARMY.replace("'ucm'", "'elves'")])
def test_an_earlier_text_that_is_no_army_does_no_harm(army, save, previous):
    save(army, previous)


@pytest.mark.parametrize("name", ['"a" \\e', "a\x1b\x7f\0\n\tb", "a\xa0b # 卵", "'''\u2028]"])
def test_any_name_reads_back(army, save, name):
    save(replace(army, name=name))
    save(replace(army, name=name), "")


def test_a_comment_that_ends_a_moved_table_is_kept_apart_from_the_next_and_a_new_key_is_indented():
    text = toml_text({"t": [{"a": 2, "b": 3}, {"a": 1}]}, "[[t]]\n  a = 1\n[[t]]\n  a = 2\n  # two\n", dict)
    assert text == "[[t]]\n  a = 2\n  b = 3\n  # two\n\n[[t]]\n  a = 1\n"


def test_a_line_like_a_header_inside_a_string_is_not_one():
    text = 'note = """\n[[rows]]\n"""\nsize = 1  # small\n'
    assert toml_text(tomllib.loads(text) | {"size": 2}, text, dict) == text.replace("1", "2")


def test_a_spelling_that_would_read_back_differently_is_replaced_and_its_comment_kept():
    def normalise(data):
        return {"size": data["size"], "twin": data["size"] if data["twin"] == "same" else data["twin"]}

    text = toml_text({"size": 2, "twin": 1}, 'size = 1\ntwin = "same"  # why\n', normalise)
    assert text == "size = 2\ntwin = 1  # why\n"


def test_a_zone_mortalis_force_keeps_its_lines_and_definitions(file):
    force_list = zone_mortalis.read_force_list(file(ZONE_MORTALIS))
    loud, quiet = force_list.force.units
    units = quiet, records.replace(loud, models=(*loud.models, loud.models[0]))
    edited = replace(force_list, force=records.replace(force_list.force, units=units))
    text = zone_mortalis.force_text(edited, ZONE_MORTALIS, force_list.force)
    head, loud_text, profile, quiet_text = re.split(r"(?=\n# )", ZONE_MORTALIS)
    assert text == head + quiet_text + loud_text.replace(" },  # Snik", ", count = 2 },  # Snik") + profile
    assert zone_mortalis.read_force_list(file(text)) == edited


def test_a_deadzone_force_keeps_like_models_on_their_lines(file):
    force = deadzone.read_force(file(DEADZONE))
    edited = records.replace(force, models=(force.models[0], *force.models[2:]))
    text = deadzone.force_text(edited, DEADZONE)
    assert text.startswith("# For Tuesday\n")
    assert text.endswith('"enforcers"\nmodels = [\n  "Tac",  # Bob\n  "2 x Tac",  # the twins\n]\n')
    assert deadzone.read_force(file(text)) == edited


def test_tomlkit_is_not_imported_until_something_is_written():
    script = "import sys, game.systems.eggzone.files.armies; sys.exit('tomlkit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def open_army(path):
    document = ArmyDocument.of_file(read_army(path), STANDARD, path)
    return document, lambda: document.remove((1, 1))


def open_zone_mortalis(path):
    document = BoardingForceDocument.of_file(zone_mortalis.read_force_list(path), path)
    return document, lambda: document.remove_unit(1)


def open_deadzone(path):
    document = DeadzoneForceDocument.of_file(force := deadzone.read_force(path), 70, path)
    return document, lambda: document.change(records.replace(document.force, models=force.models[:2]))


@pytest.mark.parametrize("is_personal", [True, False])
@pytest.mark.parametrize(
    ("library", "text", "open_editor", "removed"),
    [
        (ARMIES, ARMY, open_army, "# right"),
        (FORCES, ZONE_MORTALIS, open_zone_mortalis, "# Quiet"),
        (DEADZONE_FORCES, DEADZONE, open_deadzone, "# the twins"),
    ],
    ids=["army", "zone-mortalis", "deadzone"],
)
def test_an_editor_keeps_the_comments_and_the_original_and_an_undo_brings_one_back(
    tmp_path, library, text, open_editor, removed, is_personal
):
    path = library.unused_path("club") if is_personal else tmp_path / "club.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(original := text.replace("\n", "\r\n").encode("utf-16"))
    document, remove = open_editor(path)

    def comments():
        return sorted(re.findall("#.*", document.file.path.read_text(encoding="utf-8")))

    remove()
    assert sorted([*comments(), removed]) == sorted(re.findall("#.*", text))
    document.undo()
    assert comments() == sorted(re.findall("#.*", text))
    assert (path.parent / "old" / path.name if is_personal else path).read_bytes() == original

    with document.file.path.open("a", encoding="utf-8") as still_open:
        still_open.write("\n# added meanwhile\n")
    remove()
    assert sorted([*comments(), removed]) == sorted([*re.findall("#.*", text), "# added meanwhile"])


def test_the_write_command_keeps_the_comments_of_its_source_or_of_an_earlier_save(file, tmp_path):
    write_command(str(file(ARMY)), out := tmp_path / "out.toml")
    assert out.read_text(encoding="utf-8") == ARMY
    typed = tmp_path / "list.txt"
    for name, is_kept in (("Club", True), ("Another", False)):
        typed.write_text(f"Name: {name}\nUCM 1000 points\n3 Sabres in a Condor", encoding="utf-8")
        write_command(str(typed), out)
        assert ("# My club army" in out.read_text(encoding="utf-8")) == is_kept
