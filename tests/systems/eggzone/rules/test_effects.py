"""What the rules tell the window to animate."""

import pytest

from game.engine.events import BlastKind, Fired, Landed, Removed, WeaponKind, Wreck
from game.systems.eggzone.rules.army.units import Weapon
from game.systems.eggzone.rules.display.shooting.weapon_kinds import kind_of
from tests.systems.eggzone.rules.test_collapse import HIT, range_of, shell
from tests.systems.eggzone.rules.test_garrisons import town
from tests.systems.eggzone.rules.test_transports import beside_bear
from tests.systems.eggzone.rules.test_wrecks import crashed, wrecked
from tests.systems.eggzone.staging import Stage


def effects(stage, kind):
    return [event.effect for event in stage.game.events if isinstance(event.effect, kind)]


@pytest.mark.parametrize(
    ("name", "figures", "kind"),
    [
        ("Rail Repeater", {"shots": 3}, WeaponKind.RAILGUN),
        ("Plasma Lance", {}, WeaponKind.PLASMA),
        ("Standoff Energy Beam", {}, WeaponKind.BEAM),
        ("Plasma Bombard", {"special": ("Indirect",)}, WeaponKind.ARTILLERY),
        ("Daisy Cutter Missile", {"special": ("Indirect",)}, WeaponKind.MISSILE),
        ("Assault Rifles", {"shots": 8}, WeaponKind.GUN),
        ("Old Betsy", {}, WeaponKind.GUN),
        ("Old Betsy", {"shots": 4}, WeaponKind.GATLING),
        ("Old Betsy", {"special": ("Flame",)}, WeaponKind.FLAME),
        ("Old Betsy", {"range_full": 2}, WeaponKind.MELEE),
    ],
)
def test_a_weapons_kind_comes_from_its_name_keywords_and_figures(name, figures, kind):
    assert kind_of(Weapon(name=name, accuracy=3, energy=7, **{"shots": 1} | figures)) is kind


def test_a_kill_names_its_weapon_shooter_and_target_and_leaves_a_wreck():
    stage = wrecked([1])
    assert effects(stage, Fired) == [Fired((((10, 10), (20, 10)),), WeaponKind.RAILGUN, ("a.1",), ("b.1",))]
    invader = stage.game.setup.squads["b"].unit
    assert effects(stage, Removed)[0].wreck == Wreck(invader.art, 1, invader.radius, 0)
    assert effects(crashed([1]), Removed)[0].wreck.falls


def test_a_shelled_building_is_no_model_and_falls_as_a_collapse():
    stage = shell(range_of(), HIT, left=1)
    assert effects(stage, Fired)[0].targets == ()
    assert [(blast.kind, blast.at) for blast in effects(stage, Removed)] == [(BlastKind.COLLAPSE, (22, 22))]


@pytest.mark.parametrize(
    ("flying", "finish", "take_offs"),
    [(True, "move", []), (True, "land", [False]), (False, "move", [True]), (False, "land", [True, False])],
)
def test_an_aircraft_lifts_off_before_its_flight_and_lands_after_it(flying, finish, take_offs):
    stage = Stage().place("a", "Condor", (10, 10), flying=flying).place("b", "Hunter", (45, 45)).start()
    stage.move((14, 10), finish=finish)
    assert effects(stage, Landed) == [Landed(("a.1",), is_take_off) for is_take_off in take_offs]


def test_passengers_go_to_their_transport_and_infantry_to_the_middle_of_their_building():
    boarding = beside_bear(2).start().pick("a2").move((12, 10), finish="embark a.1")
    entering = town().place("a", "Legionnaires", (18, 22)).start().move((19, 22), finish="enter 0")
    paths = [route.path for stage in (boarding, entering) for route in effects(stage, Removed)[0].routes]
    assert paths == [((12, 10), (10, 10)), ((19, 22), (22, 22))]
