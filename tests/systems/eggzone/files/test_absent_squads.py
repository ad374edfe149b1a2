"""An army that is edited while its house units are set aside has them again when they are back."""

from dataclasses import replace

import pytest
from msgspec import structs

from game.systems.eggzone.files.armies import army_text, read_army
from game.systems.eggzone.files.house import GameData, save_house_data, standard_data
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry

CARDS = {card.short: card for card in standard_data().factions["UCM"].units}
TANK = structs.replace(CARDS["Sabre"], name="Club Tank, Mk 2")
LIFTER = structs.replace(CARDS["Condor"], name="Club Lifter")
HOUSE = GameData.of(
    standard_data().cards | {("UCM", card.name): card for card in (TANK, LIFTER)}, standard_data().deck
)
FOOT = ArmyEntry(CARDS["Bear"], carries=(ArmyEntry(CARDS["Legionnaires"], 3),))
ARMOUR = ArmyBattlegroup(
    "Armour",
    (
        ArmyEntry(CARDS["Condor"], carries=(ArmyEntry(CARDS["Rapier"], 3),)),
        ArmyEntry(CARDS["Condor"], carries=(ArmyEntry(TANK, 3),)),
        ArmyEntry(LIFTER, carries=(FOOT,)),
        ArmyEntry(LIFTER, carries=(ArmyEntry(TANK, 3, commander=2),)),
    ),
)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "club.toml").write_text(
        army_text(Army("Club", "UCM", 1000, (ARMOUR,))), encoding="utf-8"
    )
    return path


def edit(path, change):
    path.write_text(army_text(change(read_army(path, keep_unknown=True))), encoding="utf-8")


def test_each_squad_is_back_in_its_battlegroup_and_its_transport(path):
    assert len(read_army(path, keep_unknown=True).unmatched) == 4
    edit(
        path,
        lambda army: replace(
            army, battlegroups=(ArmyBattlegroup("HQ", (ArmyEntry(CARDS["Wolf"]),)), *army.battlegroups)
        ),
    )
    edit(path, lambda army: replace(army, name="Renamed"))
    save_house_data(HOUSE)
    army = read_army(path)
    assert (army.battlegroups[1], army.unmatched) == (ARMOUR, ())


def test_one_that_is_dismissed_stays_away(path):
    edit(path, lambda army: replace(army, unmatched=army.unmatched[1:]))
    save_house_data(HOUSE)
    assert [entry.commander for _, entry in read_army(path).walk() if entry.card == TANK] == [2]


def test_one_that_a_file_lists_as_not_understood_is_a_squad_again(path):
    edit(
        path,
        lambda army: Army(
            "Club", "UCM", 1000, (ArmyBattlegroup("HQ"),), ("3 × Club Tank, Mk 2, CV 2", "Typhoons")
        ),
    )
    save_house_data(HOUSE)
    army = read_army(path)
    assert (army.battlegroups[0].entries, army.unmatched) == (
        (ArmyEntry(TANK, 3, commander=2),),
        ("Typhoons",),
    )
