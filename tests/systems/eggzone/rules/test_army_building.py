from dataclasses import replace
from random import Random

import pytest

from game.files.library import MAPS
from game.folders import bundled_path
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.library import SCENARIOS
from game.systems.eggzone.rules.army import transport_assignment
from game.systems.eggzone.rules.army.army_limits import army_faults, army_warnings, transport_faults
from game.systems.eggzone.rules.army.army_list import Army, ArmyBattlegroup, ArmyEntry
from game.systems.eggzone.rules.display.stat_card import unit_card
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.state.setup import make_setup
from tests.systems.eggzone.staging import Stage, covers, unit

CARDS = sorted(standard_data().cards.items(), key=lambda pair: pair[1].famous is not None)


def line(name, models=1, *carries, options=(), cv=0):
    return ArmyEntry(
        next(card for _, card in CARDS if card.name.startswith(name)), models, options, cv, carries
    )


def army_of(*entries, limit=2000):
    return Army(
        "",
        next(key[0] for key, card in CARDS if card == entries[0].card),
        limit,
        (ArmyBattlegroup("G", entries),),
    )


def breaches(*entries, limit=2000):
    return [fault.rule for fault in army_faults(army_of(*entries, limit=limit), STANDARD)]


def shape(entries):
    return ", ".join(
        f"{own.models} {own.card.short}" + f" ({shape(own.carries)})" * bool(own.carries) for own in entries
    )


def lifted(army, place):
    return transport_assignment.transport_choices(
        army, place, standard_data().factions[army.faction].units, STANDARD
    )[0]


@pytest.mark.parametrize(
    ("name", "options", "points", "weapons"),
    [
        ("Menchit", (), 40, ["Flamethrower", "Triple Minigun"]),
        (
            "Menchit",
            ("Foeslayer Missiles and Minigun",),
            50,
            ["Flamethrower", "Minigun", "Foeslayer Missiles"],
        ),
        ("Hannibal", (), 40, ["Machine Gun", "90MM Cannon", "120MM Punisher Cannon"]),
        ("Despoiler", (), 70, []),
        ("Helios", ("2 Galaxy Missile Launchers",), 55, ["Galaxy Missile Launcher"] * 2),
        ("Despot", (), 55, ["Razor Claws", "Plasma Hose", "Plasma Hose"]),
        ("Resistance Veterans", ("Scourge Occupation",), 40, ["Plasma Rifles"]),
        ("Ronin", ("Energy Blade",), 30, ["Energy Blade"]),
        ("Hellhog", (), 115, ["Satan Chaingun"]),
    ],
)
def test_options_are_paid_for_once_and_bring_their_weapons(name, options, points, weapons):
    fitted = unit(name, options)
    assert (fitted.points, [weapon.name for weapon in fitted.weapons]) == (points, weapons)


def test_an_option_can_change_more_than_weapons():
    marines = unit("Resistance Veterans", ["Marine Force Recon"])
    assert (marines.special, str(marines.cqb[0]), unit("Rashnu", ["Guardian Shield"]).passive_save) == (
        ("Dodge 5+",),
        "3",
        3,
    )
    assert [breaches(line("Annihilator", cv=2, options=bond)) for bond in ((), ("Ancient Bond",))] == [
        ["1.5"],
        [],
    ]


def test_a_model_has_one_option_of_a_group_and_veterans_are_all_of_one_kind():
    assert breaches(line("Katana", 3, options=("Flamethrower", "Twin Cannon"))) == ["1.5"]
    kalium = line("Resistance Veterans", 2, options=("Kalium Volunteers",))
    assert [breaches(kalium, other) for other in (kalium, line("Resistance Veterans", 2))] == [[], ["1.5"]]


@covers("1.11.1")
def test_a_famous_commander_is_unique_and_the_command_value_counts_for_the_army_alone():
    army = army_of(wade := line("Arthur"))
    assert (army.points, army.battlegroups[0].points, wade.command_value) == (255, 130, 5)
    assert breaches(wade, wade) == breaches(replace(wade, commander=2)) == ["1.5"]


@covers("1.11.2")
def test_only_auxiliary_transports_are_outside_the_squad_limit():
    sabres, rapiers, jet = line("Sabre", 3), line("Rapier", 3), line("Archangel")
    carried = line("Condor", 1, sabres), line("Condor", 1, rapiers)
    assert breaches(sabres, jet, limit=1000) == breaches(*carried, limit=1000) == []
    assert breaches(sabres, rapiers, jet, limit=1000) == breaches(*carried, jet, limit=1000) == ["1.11.2"]
    assert [breaches(*carried, jet, limit=limit) for limit in (1250, 1251)] == [["1.11.2"], []]
    gunship = line("Vulture Gunship", 1, line("Legionnaires", 2))  # a transport that is not Auxiliary
    assert breaches(gunship, sabres, limit=1000) == ["1.11.2"]


def test_a_line_of_transports_has_one_commander():
    army = army_of(
        line("Lifthawk Skulltaker", 2, line("Resistance Fighters", 4), line("Resistance Fighters", 4), cv=3)
    )
    squads = make_setup(
        MAPS.get("meridian-square"), [army, army], SCENARIOS.get("quick-battle"), STANDARD
    ).squads
    assert [squads[key].command_value for key in ("a1", "a2")] == [3, 0]


@covers("4.1")
@pytest.mark.parametrize(
    ("transport", "faults"),
    [
        (line("Kraken", 1, line("AA Gun Wagon", 3)), []),
        (
            line("Kraken", 1, line("AA Gun Wagon", 3), line("Remote Bomb")),
            ["4.1"],
        ),  # its two classes share one hold
        (line("Marauder", 1, line("Hunter", 3), line("Vampire", 2)), []),  # and these do not
        (line("Marauder", 1, line("Hunter", 3), line("Vampire", 3)), ["4.1"]),
        (line("Lifthawk Dropship", 1, line("Patton", 2)), []),
        (line("Condor", 1, line("Legionnaires", 2)), ["4.1"]),
        (line("Condor", 2, line("Sabre", 3)), ["1.11"]),
        (line("Condor", 2, line("Sabre", 4)), []),  # two in each
        (line("Albatross", 1, line("Sabre", 4)), ["1.11"]),
        (line("Albatross", 1, line("Gladius", 3)), []),
        (line("Strikehawk"), []),
    ],
)
def test_holds_have_a_class_a_size_and_a_least_load(transport, faults):
    assert breaches(transport) == faults


@pytest.mark.parametrize(
    ("name", "models", "carried"),
    [
        ("Sabre", 3, "1 Condor (3 Sabre)"),
        ("Sabre", 6, "2 Condor (6 Sabre)"),
        ("Sabre", 9, "1 Albatross (9 Sabre)"),
        ("Legionnaires", 2, "1 Raven (2 Legionnaires)"),
        ("Legionnaires", 3, "1 Condor (1 Bear (3 Legionnaires))"),
        ("Resistance Fighters", 4, "1 Kraken (1 Bus (4 Fighters))"),
        ("Ares", 6, "1 Poseidon (6 Ares)"),
        ("Tomahawk", 6, "2 Eden (6 Tomahawk)"),
    ],
)
def test_the_best_lift_is_swift_full_and_cheap(name, models, carried):
    army, place = lifted(army_of(line(name, models)), (0, 0))
    assert (shape(army.entries_in((0,))), army.at(place)) == (carried, line(name, models))


def test_transports_are_shared_and_follow_their_squads():
    foot, cards = line("Legionnaires", 3), standard_data().factions["UCM"].units
    army, place = lifted(lifted(army_of(foot, foot), (0, 0)).army, (0, 1))
    assert shape(army.entries_in((0,))) == "1 Condor (1 Bear (3 Legionnaires), 1 Bear (3 Legionnaires))"
    assert (
        shape(transport_assignment.remove_entry(army, place).entries_in((0,)))
        == "1 Condor (1 Bear (3 Legionnaires))"
    )
    assert (
        shape(transport_assignment.remove_entry(army, (0, 0)).entries_in((0,)))
        == "1 Bear (3 Legionnaires), 1 Bear (3 Legionnaires)"
    )
    moved = transport_assignment.move_entry(army.with_groups(1, ArmyBattlegroup("H")), place, 1)
    assert (shape(moved.army.entries_in((1,))), moved.place) == ("1 Bear (3 Legionnaires)", (1, 0, 0))
    for ship, models, after in (("Condor", 7, "3 Condor (7 Sabre)"), ("Albatross", 3, "1 Condor (3 Sabre)")):
        army = army_of(line(ship, 1 + (ship == "Condor"), line("Sabre", 6)))
        assert (
            shape(
                transport_assignment.resize_entry(army, (0, 0, 0), models, cards, STANDARD).army.entries_in(
                    (0,)
                )
            )
            == after
        )


@pytest.mark.parametrize("faction", standard_data().factions.values(), ids=lambda faction: faction.name)
def test_no_lift_loses_a_squad_or_breaks_a_rule(faction):
    rng, army = Random(1), Army("", faction.name, 2000, (ArmyBattlegroup("G"),))
    squads = [
        ArmyEntry(card, rng.randint(*card.squad))
        for card in rng.sample([own for own in faction.units if own.carried_as and not own.carries], 8)
    ]
    for squad in squads:
        army = army.with_appended((0,), squad)
        for way in transport_assignment.transport_choices(
            army, (0, len(army.entries_in((0,))) - 1), faction.units, STANDARD
        ):
            assert (transport_faults(way.army, STANDARD), way.army.at(way.place)) == ([], squad)
            army = way.army if rng.random() < 0.5 else army
    assert sorted(entry.label for _, entry in army.walk() if not entry.card.carries) == sorted(
        own.label for own in squads
    )


@covers("1.11.4")
def test_what_is_legal_but_surprising_gets_a_notice():
    def notices(entry, limit=2000):
        return " ".join(notice.text for notice in army_warnings(army_of(entry, limit=limit), STANDARD))

    assert (notices(line("Sabre", 3)), notices(line("Raven Light Dropship", 1, line("Longbow")))) == ("", "")
    assert "stop at 2000" in notices(line("Sabre", 3), 2001)
    assert "Drone Base" in notices(line("Ferrum"))
    assert "Cobra Missile is disabled" in notices(line("Hellhog"))
    assert "cannot move" in notices(line("Longbow"))


def test_a_card_gives_each_original_and_explains_each_keyword():
    assert unit_card(unit("Raptor"), STANDARD).originals == (
        ("Move", "6″", "10.1"),
        ("Armour", "9", "10.2"),
        ("Points", "15", "10.7"),
    )
    assert unit_card(unit("Pungari"), STANDARD).originals == (("Armour", "5", "10.2"),)
    for _, card in CARDS:
        shown = unit_card(fitted := ArmyEntry(card).unit(STANDARD), STANDARD)
        assert all(shown.glossary.meanings(keyword) for keyword in fitted.all_special_rules)
        assert bundled_path("assets", "art", f"{card.art}.svg").is_file()


@covers("2.1")
@pytest.mark.parametrize("name", ["Longbow", "209 Breaching Drill"])
def test_a_model_with_no_move_is_placed_touching_its_edge(name):
    stage = Stage().place("a", name, None).place("b", "Hunter", (30, 30)).start().accept()
    model = stage.now.models["a.1"]
    assert (model.at[1], model.moved) == (pytest.approx(unit(name).radius, abs=0.01), 0)
