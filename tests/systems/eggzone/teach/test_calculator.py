from dataclasses import replace

import pytest

from game.engine.odds import cap_odds
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.house_rules import STANDARD
from game.systems.eggzone.rules.proposals.shooting.volleys import damage_by_target
from game.systems.eggzone.rules.queries.infantry.cqb import CqbAttack
from game.systems.eggzone.teach.calculator import Calculation, Switch
from game.systems.eggzone.teach.calculator_sides import every_garrison, every_squad, matches_search
from game.table.terrain import Size
from game.teach.reference import entry_for
from tests.systems.eggzone.staging import Stage, volley

PARTIES = [*every_squad(standard_data().factions, STANDARD), *every_garrison(STANDARD)]


def party(name, **changes):
    return replace(next(party for party in PARTIES if party.name.startswith(name)), **changes)


def asking(shooter, target, *switches, models=1):
    target = party(target) if isinstance(target, str) else target
    return Calculation(party(shooter, models=models), target, frozenset(switches))


def on_the_table(stage, calculation, target="b.1"):
    """Return the odds that the game gives the same weapons."""
    armament = calculation.shooter.unit.armament
    shots = [
        (model, i, target)
        for model in stage.now.on_table("a")
        for i in calculation.firing
        for _ in range(armament[i].traits.bursts)
    ]
    aims = ShootingDecision.of_squad(stage.now, "a").aims_for(volley(*shots))
    assert aims and all(aim.verdict for aim in aims), [aim.verdict for aim in aims]
    return pytest.approx(damage_by_target(stage.now, aims)[target])


def pair(name, **rest):
    return Stage().place("a", name, (10, 9), (10, 11), **rest)


@pytest.mark.parametrize("turn", [1, 2])
@pytest.mark.parametrize(
    ("shooter", "target"),
    [("Sabre", "Hunter"), ("Warriors", "Bear"), ("Rapier", "Marauder"), ("Hunter", "Legionnaires")],
)
def test_it_agrees_with_a_volley_in_the_open(shooter, target, turn):
    calculation = asking(shooter, target, *[Switch.FIRST_TURN] * (turn == 1), models=2)
    assert calculation.damage == on_the_table(
        pair(shooter).place("b", target, (14, 10)).start(turn=turn), calculation
    )


@pytest.mark.parametrize("shooter", ["Legionnaires", "Katana", "Longreach"])
def test_it_agrees_with_a_volley_at_infantry_in_a_ruin(shooter):
    stage = (
        pair(shooter).terrain("area", 12, 8, 16, 12).place("b", "Warriors", (13, 10), inside=0, dp=4).start()
    )
    calculation = asking(shooter, party("Warriors", dp_lost=1), Switch.COVER, Switch.BODY_COVER, models=2)
    assert calculation.damage == on_the_table(stage, calculation)


def test_it_agrees_with_a_hurt_squad_out_of_a_hovercraft_at_a_landed_aircraft():
    stage = pair("Attack ATVs", dp=2).place("b", "Condor", (14, 10), flying=False)
    calculation = Calculation(
        party("Attack ATVs", models=2, dp_lost=1),
        party("Condor", landed=True),
        frozenset({Switch.DISEMBARKED}),
    )
    assert calculation.damage == on_the_table(
        stage.start(disembarked=("a",), left_hovercraft=("a",)), calculation
    )


@pytest.mark.parametrize("shooter", ["Sabre", "Katana", "Longbow", "Jackal"])
@pytest.mark.parametrize(
    ("name", "kind", "armoured"),
    [
        ("Medium armoured", "building", True),
        ("Medium forest", "forest", False),
        ("Barricade", "scattered", False),
    ],
)
def test_it_agrees_with_a_volley_at_a_garrison(shooter, name, kind, armoured):
    stage = pair(shooter).terrain(kind, 13, 8, 16, 12, size=Size.MEDIUM, armoured=armoured)
    calculation = asking(shooter, name, Switch.FIRST_TURN, Switch.COVER, models=2)
    stage.place("b", "Hunter", (40, 40)).start(turn=1)
    assert calculation.damage == on_the_table(stage, calculation, "garrison 0")


def test_it_agrees_with_a_reaction():
    stage = Stage().place("a", "Marauder", (10, 10)).place("b", "Rapier", (20, 14)).start().move((20, 10))
    (aim,) = stage.game.decision.strongest_volley
    assert asking("Rapier", "Marauder", Switch.REACTION).damage == pytest.approx(
        cap_odds(odds(aim.attack), 3)
    )


@pytest.mark.parametrize("target", ["Warriors", "Siren", "Demolisher"])
@pytest.mark.parametrize("style", [0, 1])
def test_it_agrees_with_cqb_in_either_style(target, style):
    stage = (
        Stage().terrain("building", 20, 20, 24, 24).indoors("a", "Praetorian Spec", 1).indoors("b", target)
    )
    calculation = replace(asking("Praetorian Spec", target, Switch.CQB), picks={0: style})
    attack = CqbAttack("a", "b", calculation.shooter.unit.cqb[style]).attack(stage.start().now)
    assert calculation.damage == pytest.approx(cap_odds(odds(attack), stage.now.squad_dp("b")))


@pytest.mark.parametrize(
    ("shooter", "target", "switch", "rule"),
    [
        ("Sabre", "Ferrum", Switch.COVER, "3.3"),
        ("Sabre", "Ferrum", Switch.PARTLY_HIDDEN, "3.3"),
        ("Sabre", "Hunter", Switch.BODY_COVER, "7.7"),
        ("Sabre", "Hunter", Switch.REACTION, "5.5"),
        ("Sabre", "Hunter", Switch.DISEMBARKED, "10.5"),
        ("Sabre", "Warriors", Switch.CQB, "7.9"),
        ("Sabre", "Small ruin", Switch.COVER, "8.1"),
        ("Archangel", "Marauder", Switch.FIRST_TURN, "6.1"),
    ],
)
def test_a_switch_that_cannot_apply_says_why_and_changes_nothing(shooter, target, switch, rule):
    calculation = asking(shooter, target, switch)
    assert (bool(verdict := calculation.can_switch(switch)), verdict.rule) == (False, rule)
    assert calculation.damage == asking(shooter, target).damage


def test_a_fast_mover_is_always_shot_at_in_reaction():
    calculation = asking("Rapier", "Archangel")
    assert calculation.setting.reaction and calculation.can_switch(Switch.REACTION).rule == "6.3"


def test_one_profile_of_a_mount_fires_and_the_best_unless_another_is_picked():
    calculation = asking("Rapier", "Warriors")
    assert calculation.firing == [1, 2]
    assert calculation.with_line_toggled(0).firing == [0, 2]
    assert calculation.with_line_toggled(1).with_line_toggled(2).damage[0] == 1
    assert calculation.with_line_toggled(1).with_shooter(party("Sabre")).firing == [0, 1]


def test_the_improvised_shot_takes_the_rifles_place_and_needs_half_the_dp():
    assert asking("Legionnaires", "Bear").firing == [0, 1]
    assert asking("Legionnaires", "Bear").with_line_toggled(2).firing == [1, 2]
    assert asking("Legionnaires", "Marauder").firing == [2]
    hurt = asking("Legionnaires", "Marauder").with_shooter(party("Legionnaires", dp_lost=3))
    assert (hurt.firing, [row.rule for row in hurt.explanation.rows]) == ([], ["5.5", "7.8"])


def test_every_unit_can_shoot_at_something_whatever_the_switches():
    for i, shooter in enumerate(squads := every_squad(standard_data().factions, STANDARD)):
        target = PARTIES[-1 - i] if i % 2 else PARTIES[i - len(squads) // 2]
        calculation = Calculation(shooter, target, frozenset(list(Switch)[i % 8 :]))
        assert sum(bar.chance for bar in calculation.chart) == pytest.approx(1)
        assert all(entry_for("eggzone", row.rule) for row in calculation.explanation.rows if row.rule)


def test_a_search_goes_by_the_starts_of_words():
    assert [party.name for party in PARTIES if matches_search(party, "ucm rap")] == ["Rapier AA Tank"]


def test_the_aa_shot_and_any_reduced_weapon_turn_each_other_off():
    def firing(calculation):
        return [calculation.lines[i].name for i in calculation.firing]

    usual = asking("Resistance Fighters", "Warriors")
    improvising = usual.with_line_toggled(2)
    assert (len(firing(usual)), firing(improvising)) == (2, ["AA Shot"])
    assert firing(improvising.with_line_toggled(1)) == [usual.lines[1].name]


@pytest.mark.parametrize(
    ("rules", "damage"), [({}, 6), ({"flame_damage": 3}, 9), ({"each_flame_burns": False}, 2)]
)
def test_flame_burns_a_garrison_as_the_house_rules_say(rules, damage):
    calculation = asking("Flame Wagon", "Small building", models=3).with_rules(STANDARD.with_values(rules))
    assert calculation.damage[damage] == 1


def test_other_rules_change_the_units_as_well_as_the_dice():
    calculation = asking("Legionnaires", "Intruder Light")
    stronger = calculation.with_rules(STANDARD.with_values({"improvised_aa_energy": 9}))
    assert "energy 9" in stronger.lines[-1].figures
    assert stronger.damage[0] < calculation.damage[0]
