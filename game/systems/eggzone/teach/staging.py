"""Turning a written position into a real one, which the engine then plays as it would any other."""

from collections.abc import Iterator
from functools import cache

from msgspec import structs

from game.errors import InputError
from game.files.reading import look_up
from game.records import replace
from game.systems.eggzone.field_setup.missions import marker_dice
from game.systems.eggzone.field_setup.ruleset import FIELD_SETUP
from game.systems.eggzone.field_setup.state import (
    FieldSetup,
    FieldState,
    Mission,
    MissionKind,
    ObjectiveMarker,
    Stage,
)
from game.systems.eggzone.files.house import standard_data
from game.systems.eggzone.files.lists.names import unit_named
from game.systems.eggzone.rules.army.conversion import convert
from game.systems.eggzone.rules.army.units import Unit
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.ruleset import EGG_ZONE
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.scenarios import Scenario, to_fractions
from game.systems.eggzone.rules.state.setup import (
    Battlegroup,
    Force,
    Setup,
    Squad,
    assign_letters,
)
from game.systems.eggzone.rules.state.state import Model, Objective, ObjectiveStatus, Phase, State
from game.systems.eggzone.teach.moment import models_in
from game.systems.eggzone.teach.positions import (
    EggZoneFeature,
    EggZonePosition,
    EggZoneTroops,
    WrittenFieldSetup,
)
from game.table.terrain import Piece, Table, TerrainKind, make_piece, terrain_of
from game.teach.moment import ENEMY, LEARNER
from game.teach.phrases import NamedPlaces, Place, place_named
from game.teach.subject import StagedPosition

_PHASES = {"game": Phase.SIDES, "turn": Phase.PRIORITY, "you": Phase.BATTLEGROUP, "enemy": Phase.BATTLEGROUP}
_DEFAULT_BATTLEGROUP_NAMES = "Task Force", "Warband"  # by side
_USUAL_MARKERS = [(across / 6, down / 3) for down in (1, 2) for across in (1, 3, 5)]


def stage_position(position: EggZonePosition, rules: HouseRules) -> StagedPosition:
    """Build the battle that a written position describes. Raise `InputError` if it could not arise in play.

    Units have their standard figures, whatever the player's house data says.
    """
    table = Table("Lesson", *position.table, tuple(map(_piece, position.terrain)), ground=position.ground)
    setup, ruleset = _setup(position, table, rules), EGG_ZONE
    named_places = dict(_named_places(position, setup))
    state = _state(position, setup, named_places)
    if position.field:
        ruleset = FIELD_SETUP
        setup, state = _with_field_setup(position, position.field, setup, state, named_places)
    battle = ruleset.view(setup, state)
    if faults := ruleset.faults(battle):
        raise InputError(faults[0])
    if ruined := [i for i in state.garrison_damage if garrisons.dp_left(battle, i) <= 0]:
        raise InputError(f"terrain {ruined[0] + 1}: that much damage would have destroyed it")
    return StagedPosition(ruleset, battle, named_places)


def _piece(feature: EggZoneFeature) -> Piece:
    return make_piece(
        feature.kind, feature.corners(), feature.height, feature.size, feature.name, feature.armoured
    )


@cache
def _unit(name: str, rules: HouseRules) -> tuple[Unit, str]:
    """Return the unit with a name, and the name of its faction."""
    factions = standard_data().factions
    card, options = unit_named(name, factions)
    return convert(card, rules, options), next(
        faction.name for faction in factions.values() if card in faction.units
    )


def _battlegroup_id(troops: EggZoneTroops) -> BattlegroupId:
    return BattlegroupId(f"{'Enemy' if troops.enemy else 'Your'} {troops.group or 'battlegroup'}")


def _setup(position: EggZonePosition, table: Table, rules: HouseRules) -> Setup:
    squads, groups, factions = dict[SquadId, Squad](), dict[BattlegroupId, Battlegroup](), dict[int, str]()
    for troops in position.squads:
        (unit, faction), side, group = _unit(troops.unit, rules), int(troops.enemy), _battlegroup_id(troops)
        squads[troops.squad_id] = Squad(side, group, unit, troops.model_ids, command_value=troops.commander)
        groups[group] = Battlegroup(side, troops.group or _DEFAULT_BATTLEGROUP_NAMES[side])
        factions.setdefault(side, faction)

    terrain, yours, theirs = terrain_of(table), factions.get(LEARNER, "You"), factions.get(ENEMY)
    scenario = Scenario(
        "Lesson",
        turns=position.turns,
        focal_points=to_fractions(table, position.focal_points),
        objectives=to_fractions(table, position.objectives),
        intel=position.intel,
        intel_sites=to_fractions(
            table, [terrain.middle(i) for i in terrain.of_kind(TerrainKind.BUILDING) if position.intel]
        ),
        barricades=position.barricades,
    )
    forces = Force(yours, ""), Force(theirs if theirs and theirs != yours else "Enemy", "")
    deck = standard_data().deck if position.cards else ()
    return Setup(table, scenario, rules, forces, groups, dict(assign_letters(squads)), deck)


def _named_places(position: EggZonePosition, setup: Setup) -> Iterator[tuple[str, Place]]:
    """Yield every name that a lesson may use in this position, with what it names."""
    battle = EGG_ZONE.begin(setup)
    for key, squad in setup.squads.items():
        yield key, Place(battle.squad_name(key), squad.models)
        yield from ((model, Place(battle.name(model), (model,))) for model in squad.models)
    points = {f"focal point {i}": at for i, at in enumerate(position.focal_points, 1)}
    points |= {f"objective {i}": at for i, at in enumerate((*position.objectives, *position.found), 1)}
    yield from ((name, Place(name, point=at)) for name, at in points.items())
    yield from position.landmarks()


def _state(position: EggZonePosition, setup: Setup, named_places: NamedPlaces) -> State:
    initial, deck = EGG_ZONE.begin(setup).state, {card.name: i for i, card in enumerate(setup.deck)}
    hand = tuple(look_up(deck, card, "cards: the card") for card in position.cards)
    activated = tuple(troops.squad_id for troops in position.squads if troops.activated)
    yet_to_act = {squad.battlegroup for key, squad in setup.squads.items() if key not in activated}
    carried = [
        Objective((0, 0), ObjectiveStatus.CARRIED, troops.model_ids[0], troops.squad_id)
        for troops in position.squads
        if troops.has_objective
    ]
    last = BattlegroupId(f"Your {position.last_activated}") if position.last_activated else None
    return replace(
        initial,
        models={
            key: model for troops in position.squads for key, model in _models(troops, setup, named_places)
        },
        phase=_PHASES[position.start],
        turn=1 if position.start == "game" else position.turn,
        north=None if position.start == "game" else ENEMY,
        to_play=int(position.start == "enemy"),
        spent=tuple(group for group in setup.battlegroups if group not in yet_to_act),
        last_activated=(last, None),
        activated=activated,
        playing_on=True,
        garrison_damage={i: piece.damage for i, piece in enumerate(position.terrain) if piece.damage},
        loyalty=(ENEMY if position.enemy_holds else None,) * len(position.focal_points),
        fp=position.fp,
        objectives=(
            *initial.objectives,
            *(Objective(at, ObjectiveStatus.LYING) for at in position.found),
            *carried,
        ),
        hands=(hand, ()),
        dealt=(hand, ()),
    )


def _models(
    troops: EggZoneTroops, setup: Setup, named_places: NamedPlaces
) -> Iterator[tuple[ModelId, Model]]:
    squad, place = setup.squads[troops.squad_id], f"squad “{troops.squad_id}”"
    model = Model(troops.squad_id, troops.dp or squad.unit.dp, facing=troops.bearing)
    if troops.aboard:
        carrier = next(iter(models_in(look_up(named_places, troops.aboard, f"{place}: the transport"))), None)
        if not carrier or not (unit := setup.squads[setup.squad_by_model[carrier]].unit).carries:
            raise InputError(f"{place}: “{troops.aboard}” is no transport")
        if squad.unit.carries and unit.dp <= squad.unit.dp:  # which also rules out a ring of transports
            raise InputError(f"{place}: it cannot ride in “{troops.aboard}”")
        model = replace(model, in_holding=True) if unit.traits.is_gate else replace(model, aboard=carrier)
    if troops.inside:
        if (inside := look_up(named_places, troops.inside, f"{place}: the garrison").piece) is None:
            raise InputError(f"{place}: “{troops.inside}” is no garrison")
        middle = terrain_of(setup.table).middle(inside)
        model = replace(model, at=middle, inside=inside, away_from_wall=not troops.at)
    for key, at in zip(squad.models, troops.at or [model.at] * troops.models, strict=True):
        if squad.unit.traits.is_fast:
            yield key, replace(model, marker=at)
        else:
            is_flying = bool(at) and squad.unit.is_aircraft and not troops.landed
            yield key, replace(model, at=at, flying=is_flying)


def _with_field_setup(
    position: EggZonePosition, field: WrittenFieldSetup, setup: Setup, state: State, named_places: NamedPlaces
) -> tuple[FieldSetup, FieldState]:
    def is_past(stage: Stage) -> bool:
        return list(Stage).index(field.stage) > list(Stage).index(stage)

    if len(field.numbers) != (wanted := marker_dice(setup.rules, field.mission)):
        raise InputError(f"field: {field.mission} takes {wanted} numbers")
    width, height = position.table
    usual = [(x * width, y * height) for x, y in _USUAL_MARKERS if is_past(Stage.MARKERS)]
    target = next(iter(models_in(place_named(field.target, named_places))), None) if field.target else None
    missions = (
        Mission(field.mission, LEARNER, field.numbers, (target, None)),
        *(Mission(MissionKind.KILL_POINTS, side) for side in (ENEMY, None)),
    )
    if not is_past(Stage.DEPLOYMENT):
        phase, north = (Phase.DEPLOY, ENEMY) if is_past(Stage.EDGES) else (Phase.SIDES, None)
        state = replace(state, turn=1, phase=phase, north=north)
    field_setup = FieldSetup(**structs.asdict(setup), rolls_terrain=field.stage is Stage.TERRAIN)
    return field_setup, FieldState(
        **structs.asdict(state),
        stage=field.stage,
        markers=tuple(map(ObjectiveMarker, [*field.markers, *usual[len(field.markers) :]])),
        missions=missions if is_past(Stage.MISSIONS) else (),
        zones=(field.zones, (1, 2, 3)) if is_past(Stage.ZONES) else ((), ()),
        reserves=tuple(troops.squad_id for troops in position.squads if troops.in_reserve),
        chosen_rounds=(field.chosen_round, 0),
        last_rolled=state.turn if state.phase is Phase.BATTLEGROUP else state.turn - 1,
    )
