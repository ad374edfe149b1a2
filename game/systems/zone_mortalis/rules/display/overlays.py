"""The overlays for the board: where a unit can attack, and where a hazard could spread."""

import shapely

from game.engine.marks import Label, Mark, Preview, Report, Row, Tone, Zone
from game.engine.ruleset import Overlay
from game.systems.skirmish.rules.queries.paths import routes_across_board
from game.systems.skirmish.rules.state.ids import ModelId
from game.systems.skirmish.rules.state.squads import ENGAGEMENT_RANGE
from game.systems.zone_mortalis.rules.queries import hazards
from game.systems.zone_mortalis.rules.queries.movement import distance_after_quake
from game.systems.zone_mortalis.rules.queries.shooting import NIGHT_RANGE
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches
from game.table.space import areas_of
from game.words import with_verb

_USUAL_CHARGE = 7  # on 2D6


def threat_overlay(battle: Battle, piece: str) -> Preview:
    """Show where a model's whole unit can shoot and charge, with the airlocks as they are."""
    unit, deck = battle.soldiers[ModelId(piece)].unit, battle.deck
    name, places = battle.name(unit), battle.places_of(unit)
    if not places:
        return Preview((), Report("Threat", with_verb(name, "is not on the board.")))
    ranges = {}
    for model in places:
        if longest := max(weapon.range for weapon in battle.soldiers[model].weapons):
            ranges[model] = min(longest, NIGHT_RANGE) if battle.state.is_dark else longest
    fire = shapely.union_all(
        [areas_of(deck.visible_area(places[model], ranges[model] + battle.radius(model))) for model in ranges]
    )
    move, charge = (
        distance_after_quake(battle, battle.profile(unit).move),
        distance_after_quake(battle, _USUAL_CHARGE),
    )
    reach = shapely.union_all(
        [
            routes_across_board(deck, battle.radius(model), at, move + charge + ENGAGEMENT_RANGE).region()
            for model, at in places.items()
        ]
    )
    rows = (
        Row("Red: in range and sight now", f"up to {inches(max(ranges.values(), default=0))}", "Z5.1"),
        Row("Hatched: a move, and a charge of 7", inches(move + charge + ENGAGEMENT_RANGE), "Z6.1"),
        Row("Opening an airlock would let it reach further", rule="Z3.3"),
    )
    marks = (
        Zone(areas_of(fire.intersection(deck.terrain.outline)), Tone.BAD),
        Zone(reach, Tone.WARN, hatched=True),
    )
    return Preview(marks, Report(f"Threat of {name}", "", rows))


def spread_overlay(battle: Battle, piece: str) -> Preview:
    """Show where a hazard would spread through each closed airlock that holds one back (Z8.7)."""
    marks, rows = list[Mark](), list[Row]()
    for airlock in battle.deck.closed:
        label = battle.deck.label(airlock)
        for hazard_spread in hazards.spreads_through(battle, airlock):
            marks.append(Zone(battle.deck.floor_of(hazard_spread.rooms), Tone.BAD, hatched=True))
            text = f"{label} holds back the {hazard_spread.hazard}"
            marks.append(Label(battle.deck.terrain.middle(airlock), text, Tone.BAD, 1.0))
            rows.append(hazards.forecast_row(battle, hazard_spread, f"{label} opens"))
    summary = "" if rows else "No closed airlock is holding back a fire or the void."
    return Preview(tuple(marks), Report("Where fire and void would spread", summary, tuple(rows)))


OVERLAYS = (
    Overlay(
        "threat",
        "Threat",
        "What a unit can shoot at now, and how far a move and a charge would take it.",
        threat_overlay,
    ),
    Overlay("spread", "Spread", "Where the fire or the void would go, airlock by airlock.", spread_overlay),
)
