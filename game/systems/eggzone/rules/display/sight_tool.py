"""The sight tool, which shows line of sight (3.2) and cover (3.3) from any model or point.

A viewer or a target is either a model's id, or a point at which a typical tank is imagined.
"""

from game.engine.marks import Label, Mark, Preview, Report, Ring, Row, Tone, Zone
from game.systems.eggzone.rules.queries import sight
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import Point, inches

_TANK_RADIUS, TANK_HEIGHT = 0.65, 0.6  # of the tank imagined at a point, in inches


def field_of_view(battle: Battle, viewer: str | Point) -> tuple[Mark, ...]:
    """Return shading over all the ground on which the viewer would not see a tank's centre."""
    if isinstance(viewer, str) and battle.models[ModelId(viewer)].away_from_wall:
        return (Zone(battle.terrain.outline, Tone.SHADE),)
    seen = sight.field_of_view(battle.position, _body(battle, viewer), TANK_HEIGHT / 2)
    return (Zone(battle.terrain.outline.difference(seen), Tone.SHADE),)


def sightline(battle: Battle, viewer: str | Point, target: str | Point) -> Preview:
    """Return a preview of how much of a target the viewer sees, and whether the target has cover."""
    for who in (viewer, target):
        if isinstance(who, str) and battle.models[model := ModelId(who)].away_from_wall:
            row = Row("Only a base at a wall sees or is seen", rule="7.7")
            return Preview((), Report("Sight", f"{battle.name(model)} is deep inside a building.", (row,)))
    (line,) = sight.sightlines(
        battle.position, sight.SightRequest(_body(battle, viewer), [_body(battle, target, "target")])
    )
    if not line.visible:
        outcome, tone = f"out of sight behind {line.blocker_name()}", Tone.BAD
    elif line.cover:
        outcome, tone = "in cover", Tone.WARN
    else:
        outcome, tone = "in the open", Tone.GOOD
    rows = [
        Row("Distance, centre to centre", inches(line.distance), "1.7"),
        Row("Hidden", f"{line.percent_hidden}%", "3.2"),
    ]
    if line.visible and line.cover:
        effect = f"+{battle.rules.cover_penalty} to hit" if battle.rules.cover_penalty else "no penalty"
        rows.append(Row(f"Cover: {line.cover.text}", effect, line.cover.rule, strong=True))
    else:
        rows.append(Row(f"Cover, from {battle.rules.cover_threshold}% hidden", "none", "3.3"))
    label = Label(line.target.at, f"{line.percent_hidden}% hidden · {outcome}", tone, line.target.radius)
    summary = f"From {line.viewer.name} to {line.target.name}: {outcome}."
    base = Ring(line.target.at, line.target.radius, tone)
    return Preview((*line.marks(), base, label), Report("Sight", summary, tuple(rows)))


def _body(battle: Battle, who: str | Point, role: str = "viewer") -> Body:
    """Return a model's body, or that of a tank at a point. A fast mover's marker counts as flying."""
    if isinstance(who, str):
        model = ModelId(who)
        return battle.body(model, flying=True if battle.models[model].marker else None)
    return Body(
        ModelId(role),
        0,
        SquadId(role),
        who,
        _TANK_RADIUS,
        TANK_HEIGHT,
        name="a tank " + ("here" if role == "viewer" else "there"),
    )
