"""What can be laid over the board: where the enemy can strike, and where a hazard can go."""

import shapely

from game.engine.marks import Label, Mark, Preview, Report, Row, Tone, Zone
from game.engine.ruleset import Overlay
from game.systems.skirmish.rules.queries.paths import across
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGED
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries import hazards
from game.systems.zone_mortalis.rules.queries.movement import shaken
from game.systems.zone_mortalis.rules.queries.shooting import NIGHT
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches
from game.table.space import areas_of
from game.words import says

_USUAL_CHARGE = 7  # on 2D6


def threat(battle: Battle, piece: str) -> Preview:
    """Of the whole unit, with the airlocks as they stand."""
    unit, deck = battle.soldiers[ModelId(piece)].unit, battle.deck
    name, places = battle.name(unit), battle.places_of(unit)
    if not places:
        return Preview((), Report("Threat", says(name, "is not on the board.")))
    ranges = {
        model: max(
            own.range for own in battle.soldiers[model].weapons if own.type is WeaponType.MELEE or own.range
        )
        for model in places
    }
    ranges = {model: min(own, NIGHT) if battle.state.is_dark else own for model, own in ranges.items() if own}
    fire = shapely.union_all(
        [areas_of(deck.view(places[model], own + battle.radius(model))) for model, own in ranges.items()]
    )
    move, charge = shaken(battle, battle.profile(unit).move), shaken(battle, _USUAL_CHARGE)
    reach = shapely.union_all(
        [
            across(deck, battle.radius(model), at, move + charge + ENGAGED).region()
            for model, at in places.items()
        ]
    )
    rows = (
        Row("Red: in range and sight now", f"up to {inches(max(ranges.values(), default=0))}", "Z5.1"),
        Row("Hatched: a move, and a charge of 7", inches(move + charge + ENGAGED), "Z6.1"),
        Row("Opening an airlock would let it reach further", rule="Z3.3"),
    )
    marks = (
        Zone(areas_of(fire.intersection(deck.terrain.outline)), Tone.BAD),
        Zone(reach, Tone.WARN, hatched=True),
    )
    return Preview(marks, Report(f"Threat of {name}", "", rows))


def spread(battle: Battle, piece: str) -> Preview:
    """Z8.7: through every closed airlock that holds a hazard back."""
    marks, rows = list[Mark](), list[Row]()
    for airlock in battle.deck.closed:
        label = battle.deck.label(airlock)
        for own in hazards.spreads_through(battle, airlock):
            marks.append(Zone(battle.deck.floor(own.rooms), Tone.BAD, hatched=True))
            marks.append(
                Label(
                    battle.deck.terrain.middle(airlock), f"{label} holds back the {own.hazard}", Tone.BAD, 1.0
                )
            )
            rows.append(hazards.forecast_row(battle, own, f"{label} opens"))
    summary = "" if rows else "No closed airlock is holding back a fire or the void."
    return Preview(tuple(marks), Report("Where fire and void would spread", summary, tuple(rows)))


OVERLAYS = (
    Overlay(
        "threat",
        "Threat",
        "What a unit can shoot at now, and how far a move and a charge would take it.",
        threat,
    ),
    Overlay("spread", "Spread", "Where the fire or the void would go, airlock by airlock.", spread),
)
