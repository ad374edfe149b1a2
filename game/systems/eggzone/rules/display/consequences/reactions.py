"""The reaction fire that an order would draw on its way (5.5, 12.6), and interception (6.2)."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from game.engine.marks import Label, Mark, Ring, Row, Stroke, Tone, percent
from game.systems.eggzone.rules.display.consequences.figures import own_loss, picture_of, volley_working
from game.systems.eggzone.rules.display.consequences.plan import Finding, Interception, Reaction, risk
from game.systems.eggzone.rules.proposals.shooting.losses import losses
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, model_of
from game.words import and_list, count_of

_RING_GAP = 0.25  # inches between a base and the ring round it


def reaction_findings(reaction: Reaction, when: str) -> Iterator[Finding]:
    """Yield the risk of one stretch. `when` names that stretch, as in "on the way"."""
    if reaction.interception:
        yield _interception_finding(reaction, reaction.interception)
    elif reaction.aims:
        yield _fire_finding(reaction, when)
    if reaction.aims:
        yield from map(risk, reaction.notes)


def _fire_finding(reaction: Reaction, when: str) -> Finding:
    battle, aims = reaction.battle, reaction.aims
    squad = battle.models[model_of(reaction.routes[0])].squad
    loss, shooters = losses(battle, aims)[squad], battle.squads_of(aim.shooter for aim in aims)
    names = and_list(map(battle.squad_name, shooters))
    summary = f"{names} can react to {battle.squad_name(squad)}. Each weapon gives up its shot for the turn."
    if not battle.squads[squad].unit.is_aircraft:
        value = own_loss(battle, squad, loss)
        warning = f"Flame: {value}"
    elif loss.kill_chance:
        value = percent(loss.kill_chance)
        warning = f"{value} shot down"
    else:
        value = own_loss(battle, squad, loss)
        warning = f"{percent(loss.damage_chance)} damaged"
    row = Row(
        _who(battle, shooters),
        value,
        note=when,
        picture=picture_of(battle, shooters[0]),
        working=volley_working(battle, warning, summary, aims),
    )
    first_hit = min(aims, key=lambda aim: aim.shot.along).sightline
    assert first_hit is not None
    label = Label(first_hit.target.at, warning, Tone.BAD, first_hit.target.radius)
    return risk(row, [*reaction.marks, *_shooter_marks(battle, aims), label])


def _interception_finding(reaction: Reaction, interception: Interception) -> Finding:
    battle, chance = reaction.battle, percent(interception.chance)
    shooters = list(
        dict.fromkeys([*interception.squads, *battle.squads_of(aim.shooter for aim in reaction.aims)])
    )
    working = replace(interception.working, title=f"{chance} shot down")
    row = Row(
        _who(battle, shooters),
        chance,
        note="intercepting",
        picture=picture_of(battle, shooters[0]),
        working=working,
    )
    label = Label(reaction.routes[0].path[1], working.title, Tone.BAD, 1)
    return risk(row, [*reaction.marks, *interception.marks, *_shooter_marks(battle, reaction.aims), label])


def _who(battle: Battle, shooters: Sequence[SquadId]) -> str:
    return battle.squad_name(shooters[0]) if len(shooters) == 1 else count_of(len(shooters), "squad")


def _shooter_marks(battle: Battle, aims: Sequence[Aim]) -> Iterator[Mark]:
    """Yield a ring round each shooter, and a line from each squad to where it would fire."""
    for model in dict.fromkeys(aim.shooter for aim in aims):
        yield Ring(battle.at(model), battle.unit(model).radius + _RING_GAP, Tone.BAD)
    for aim in {battle.models[aim.shooter].squad: aim for aim in aims}.values():
        if aim.sightline:
            yield Stroke((battle.at(aim.shooter), aim.sightline.target.at), Tone.BAD, dashed=True)
