"""Whole random games of each mission, on both sizes of table."""

from random import Random

import pytest
import shapely
from msgspec import structs

from game.bot.playout import make_players, play_out
from game.engine.answers import Pick
from game.engine.dice import Dice
from game.engine.game import Checkpoint, Game, Step
from game.systems.eggzone.field_setup.field import make_field_setup, open_field
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.field_setup.state import MissionKind
from game.systems.eggzone.field_setup.state import Stage as Part
from game.systems.eggzone.files import library
from game.systems.eggzone.rules.house_rules import STANDARD
from game.table.measure import distance
from game.teach.reference import entry_for
from tests.soaking import soaked
from tests.systems.eggzone.army_lists import half_of
from tests.whole_games import answered_undone_and_reloaded

FACTIONS = "ucm", "scourge", "shaltari", "phr", "resistance"


def game_with(goal, width, seed):
    """Return a game whose table has been set up at random, and whose first side is dealt a mission."""
    names = [f"{FACTIONS[(seed + i) % 5]}-750" for i in (0, 2)]
    armies = [half_of(library.ARMIES.get(name), seed + 1) for name in names]
    setup = structs.replace(make_field_setup(open_field((width, 48)), armies, STANDARD), rolls_terrain=True)
    game, players = Game.start(FIELD_SETUP, setup, Dice(seed)), make_players(["random"] * 2, seed)
    next(game for game in play_out(game, players) if game.now.state.stage in (Part.MISSIONS, Part.ZONES))
    states = (step.checkpoint.state for step in (*game.history, game.step))
    before_missions = next(state for state in states if state.stage is Part.MISSIONS)
    dice = Dice(seed + 100, queued=(list(MissionKind).index(goal) + 1,))
    game = Game(FIELD_SETUP, setup, Step(Checkpoint(before_missions, dice)))
    if game.decision.prompt.side == 0 and game.decision.check(Pick("keep")):
        game.answer(Pick("keep"))
    return game, players


@pytest.mark.parametrize("width", soaked([48, 72]))
@pytest.mark.parametrize("goal", MissionKind)
def test_a_random_game_of_each_mission_ends_and_scores_properly(goal, width):
    game, players = game_with(goal, width, 2 * list(MissionKind).index(goal) + (width == 72))
    turn, starts, shown = 0, [], set()
    for _ in play_out(game, players):
        field = game.now
        shown |= {
            own
            for own in field.models
            if (held := field.models[field.outermost_carrier(own)]).at or held.marker
        }
        if field.state.turn != turn:
            turn, starts = field.state.turn, [own.at for own in field.state.markers]
        assert all(
            distance(own.at, at) <= 6 + 1e-6 for own, at in zip(field.state.markers, starts, strict=True)
        )
    assert field.state.missions[0].goal is goal
    first, second, shared = (recounted(field, mission, shown) for mission in field.state.missions)
    winner = int(second[1]) if first[0] != second[1] else shared.index(True) if True in shared else None
    assert (field.state.turn, field.state.reserves, game.outcome.winner) == (6, (), winner)
    assert all(
        entry_for("field-setup", own) for event in game.events for own in (event.rule, *event.also) if own
    )


def recounted(field, mission, shown):
    """Who has achieved a mission, from the final position, without the rules' own scoring."""
    width, markers = field.setup.table.width, field.state.markers
    worth = {
        own: squad.unit.points + squad.commander_points * (own == squad.models[0])
        for squad in field.squads.values()
        for own in squad.models
    }
    ground = [own for own, model in field.models.items() if model.at and not field.unit(own).is_aircraft]

    def side(model):
        return "ab".index(model[0])

    def more(weights):
        totals = [sum(weight for own, weight in weights if own == i) for i in (0, 1)]
        return None if totals[0] == totals[1] else totals.index(max(totals))

    def control(left, top, right, bottom):
        box = shapely.box(left or -9, top or -9, right + 9 * (right == width), bottom + 9 * (bottom == 48))
        inside = [
            own
            for own in ground
            if box.covers(shapely.Point(field.at(own)).buffer(field.unit(own).radius - 1e-6))
        ]
        return more([(side(own), worth[own]) for own in inside])

    def holder(marker):
        def touches(own):
            is_indoors = field.models[own].away_from_wall or field.body(own).at_wall
            place = field.origin(own) if is_indoors else shapely.Point(field.at(own))
            return place.distance(shapely.Point(marker.at)) <= field.unit(own).radius + 0.3 + 1e-6

        return (
            side(marker.carrier)
            if marker.carrier
            else more([(side(own), 1) for own in ground if touches(own)])
        )

    def zone(owner, number):
        across, deep = (number - 1) % 3, (number - 1) // 3 * 8
        across, top = (2 - across, deep) if owner == field.state.north else (across, 40 - deep)
        return control(across * width / 3, top, (across + 1) * width / 3, top + 8)

    held = [[zone(owner, number) for number in field.state.zones[owner]] for owner in (0, 1)]
    spot = shapely.Point(markers[(*mission.markers, 1)[0] - 1].at)
    weights = {
        MissionKind.KILL_POINTS: [
            (1 - side(own), points) for own, points in worth.items() if own not in field.models
        ],
        MissionKind.ARTIFACT: [
            (side(own), worth[own]) for own in ground if field.origin(own).distance(spot) <= 6
        ],
        MissionKind.OBJECTIVES: [(holder(markers[number - 1]), 1) for number in mission.markers],
        MissionKind.CAPTURE: [(own, 1) for own in held[0] + held[1]],
        MissionKind.ZONE_CONTROL: [
            (control(x, y, x + width / 2, y + 24), 1) for x in (0, width / 2) for y in (0, 24)
        ],
        MissionKind.ASSASSINATE: [
            (i, own not in field.models or own not in shown) for i, own in enumerate(mission.targets) if own
        ],
    }
    ahead = more(weights[mission.goal])
    return [
        ahead == i and (mission.goal is not MissionKind.CAPTURE or all(i in own for own in held))
        for i in (0, 1)
    ]


def test_through_the_set_up_every_candidate_is_legal_and_undo_and_saving_change_nothing(tmp_path):
    setup, rng = library.field_setup(None, ("shaltari-750", "ucm-750")), Random(3)
    game, players = Game.start(FIELD_SETUP, setup, Dice(3)), make_players(["random"] * 2, 3)
    while game.now.state.turn == 1 and not game.now.state.spent:
        game = answered_undone_and_reloaded(game, players, rng, tmp_path / "game.eggsave")
