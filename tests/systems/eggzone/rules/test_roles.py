"""The roles in the roster, and the emblems on cards, which are both worked out from data."""

import pytest
from msgspec import structs

from game.engine.cards import Emblem
from game.engine.story.briefing import army_of
from game.systems.eggzone.rules.army.units import Weapon
from game.systems.eggzone.rules.display.cards.hand import hand_card
from game.systems.eggzone.rules.display.roles import role_of
from game.systems.eggzone.rules.state.command_cards import CommandCard, EffectKind, PrintedEffect
from tests.systems.eggzone.staging import Stage, unit


@pytest.mark.parametrize(
    ("name", "words", "short"),
    [
        ("Hunter", "Kills tanks", ""),
        ("Reaper", "Shoots aircraft", "AA"),
        ("Legionnaires", "Holds buildings", ""),
        ("Praetorian Spec-Ops", "Storms buildings", "Assault"),
        ("Katana", "Burns infantry", "Flame"),
        ("Longbow", "Artillery · kills tanks", "Artillery"),
        ("Scimitar", "Kills tanks from afar", ""),
        ("Jaguar", "Kills aircraft and tanks", "AA"),
        ("Minder", "Scout · shoots aircraft", "AA"),
        ("Tempest", "Jet · hunts aircraft", "AA"),
        ("Corsair", "Jet · hunts aircraft", "AA"),
        ("Eden", "Gate for vehicles", "Gate"),
        ("Bear", "Troop carrier", ""),
        ("Totem", "Unarmed", ""),
    ],
)
def test_a_unit_has_the_role_of_its_figures(name, words, short):
    assert role_of(unit(name)) == (words, short)


def test_a_house_unit_takes_its_role_from_its_weapons_and_not_its_name():
    flak = Weapon(name="Flak", shots=4, accuracy=3, energy=7, special=("AA-2",))
    assert role_of(structs.replace(unit("Sabre"), weapons=(flak,))).words == "Shoots aircraft"


def test_the_roster_tells_of_commanders_empty_dropships_and_dead_squads():
    stage = Stage().place("a1", "Condor", (10, 10)).place("a2", "Condor", (20, 10))
    stage.place("a3", "Sabre", "a1.1").place("a4", "Kodiak", (30, 10), cv=2).place("b", "Hunter", (40, 40))
    battle = stage.start().now

    def roles(battle):
        (group,) = stage.game.ruleset.scene(battle).sides[0].roster
        return [row.role for row in group.rows], [(row.label, row.pieces) for row in group.lost]

    assert roles(battle) == (["Dropship", "Kills tanks", "Dropship · empty", "Commander"], [])
    assert roles(battle.without(["a1.1"])) == (
        ["Dropship · empty", "Commander"],
        [("Condor 1", ()), ("Sabre 3", ())],
    )


def test_the_briefing_does_not_call_a_dropship_empty():
    stage = Stage().place("a1", "Condor", (10, 10)).place("b", "Hunter", (40, 40)).start()
    assert [part.role for part in army_of(stage.game.scene.sides[0])] == ["Dropship"]


def test_every_kind_of_effect_has_its_own_emblem_and_free_text_has_one_too():
    targets = dict.fromkeys((EffectKind.DRAW, EffectKind.DISCARD, EffectKind.PRIORITY), "player")
    targets[EffectKind.DEMOLISH] = "garrison"
    effects = [
        *(PrintedEffect(kind, 1, targets.get(kind, "friend")) for kind in EffectKind),
        "Swap two tanks.",
    ]
    assert [hand_card(CommandCard("Ours", effect, "")).emblems for effect in effects] == [
        (e,) for e in Emblem
    ]
