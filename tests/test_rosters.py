"""What every game's roster says of its models."""

import pytest

from game.systems import deadzone, deathzap, zone_mortalis

SKIRMISHES = zone_mortalis.SYSTEM, deathzap.SYSTEM, deadzone.SYSTEM


@pytest.mark.parametrize("system", SKIRMISHES, ids=lambda system: system.ruleset.name)
def test_a_skirmishs_rows_have_pictures_and_roles_and_outlast_their_models(system):
    battle = system.ruleset.begin(system.default_setup())
    scene = system.ruleset.scene(battle)
    rows = [row for group in scene.sides[0].roster for row in group.rows]
    assert all(row.art == scene.tokens[row.pieces[0]].art and row.role for row in rows)
    assert len({row.role for row in rows}) > 2
    after = system.ruleset.scene(battle.without_models(*rows[0].pieces)).sides[0].roster
    assert [(row.label, row.full_strength) for group in after for row in group.lost] == [
        (rows[0].name, len(rows[0].pieces))
    ]
