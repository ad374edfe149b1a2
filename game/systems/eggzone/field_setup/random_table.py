"""Rolling and placing a whole table of terrain and markers, with no players (F2)."""

from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import Game
from game.records import replace
from game.systems.eggzone.field_setup.field import FINISH, SCENARIO, FieldPosition, open_field
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.field_setup.state import FieldSetup, Stage
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.state.setup import Force
from game.table.terrain import MarkerPurpose, Site, Table


def roll_field(size: tuple[int, int], seed: int, rules: HouseRules) -> FieldPosition:
    """Return the terrain and markers that a game with this seed gets from "Finish automatically"."""
    nobody = Force("", "")
    setup = FieldSetup(open_field(size), SCENARIO, rules, (nobody, nobody), {}, {}, rolls_terrain=True)
    game = Game.start(FIELD_SETUP, setup, Dice(seed))
    while isinstance(field := game.now, FieldPosition) and field.state.stage is not Stage.EDGES:
        game.answer(Pick(FINISH.id))
    assert isinstance(field, FieldPosition)
    return field


def as_table(field: FieldPosition, name: str) -> Table:
    """Return a field's terrain and markers as a table that can be saved as a map."""
    markers = tuple(Site(MarkerPurpose.OBJECTIVE, marker.at) for marker in field.state.markers)
    return replace(field.terrain.table, name=name, markers=markers)
