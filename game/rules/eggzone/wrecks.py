"""Destroyed transports and aircraft (4.5, 5.6, 5.7)."""

from collections.abc import Awaitable, Callable

import shapely
from msgspec.structs import replace

from game.engine.events import Event, Removed
from game.rules.eggzone.attack import Attack, Target
from game.rules.eggzone.battle import Play
from game.rules.eggzone.damage import dice_row, garrison_armour, harm, harm_garrison, roll_in_the_open
from game.rules.eggzone.landing import template_radius
from game.rules.eggzone.position import GARRISONS
from game.rules.eggzone.special_rules import apply_special_rules
from game.rules.eggzone.targeting import as_target
from game.table.measure import Point, distance, within

_BLAST = 4  # 5.7
_WRECKS = "is wrecked", "burns", "implodes"
_CRASHES = "makes an emergency landing", "explodes and crash-lands", "is blown apart"

BailOut = Callable[[Play, str], Awaitable[None]]
"""Gets the passengers out of a wreck. That is a move, which can itself cause losses."""


async def resolve_losses(play: Play, bail_out: BailOut) -> None:
    """Each loss once, in the order that they arose, however long the chain grows."""
    while play.now.state.fallen:
        model, *later = play.now.state.fallen
        play.now = play.now.but(fallen=tuple(later))
        if play.now.models[model].flying or play.now.passengers(model):  # 5.4: landed, it is a ground vehicle
            _roll_for_wreck(play, model)
            await bail_out(play, model)
        play.now = play.now.without([model])


def _roll_for_wreck(play: Play, model: str) -> None:
    battle = play.now
    crashes, (face,) = battle.models[model].flying, play.roll(1)
    severity = 0 if face == 1 else 1 if face <= 3 else 2
    rule, fate = ("5.6", _CRASHES[severity]) if crashes else ("4.5", _WRECKS[severity])
    blast = (
        Removed((), battle.at(model), template_radius(battle.unit(model).dp))
        if crashes and severity
        else None
    )
    play.log(
        Event(
            f"{battle.name(model)} {fate}",
            rule,
            battle.squad_of(model).side,
            dice=(face,),
            successes=(1,),
            effect=blast,
        )
    )
    if blast:
        _crash(play, battle.at(model), blast.blast, energy=9 + severity)
        _explode(play, battle.at(model), battle.unit(model).dp)
    for passenger in battle.passengers(model) if severity else ():
        name, dp = battle.name(passenger), battle.models[passenger].dp
        if severity == 1:
            dice = play.roll(dp)
            play.log(dice_row(f"{name}: damaged on 5+", rule, dice, 5))
            damage = sum(face >= 5 for face in dice)
        else:
            dice = play.roll(1)
            play.log(dice_row(f"{name}: destroyed on 4+", rule, dice, 4))
            damage = dp if dice[0] >= 4 else 0
        if damage:
            harm(play, passenger, damage, rule)


def _crash(play: Play, at: Point, radius: float, energy: int) -> None:
    """5.6: everything under the template, of either side."""
    battle = play.now
    per_point = battle.setup.options.save_per_damage_point
    for body in battle.position.under_template(at, radius):
        play.log(Event(f"{body.name} is under the crash, energy {energy}", "5.6", detail=True))
        target = replace(as_target(battle, body.id), evasion=0)  # a flat 3+, since it is not a shot
        attack = Attack(1, 3, energy, target, save_per_damage_point=per_point)
        harm(play, body.id, roll_in_the_open(play, apply_special_rules(attack, ()), rule="5.6"), "5.6")
    for i in _garrisons_near(play, at, radius):
        piece = battle.terrain.pieces[i]
        play.log(Event(f"The crash hits {piece.title}, energy {energy}", "5.6", detail=True))
        harm_garrison(
            play, i, roll_in_the_open(play, Attack(1, None, energy, Target(garrison_armour(piece)))), "5.6"
        )


def _explode(play: Play, at: Point, starting_dp: int) -> None:
    """5.7"""

    def sixes(name: str) -> int:
        dice = play.roll(starting_dp)
        play.log(dice_row(f"Blast damages {name} on 6", "5.7", dice, 6))
        return dice.count(6)

    for body in list(play.now.position.bodies.values()):
        if body.flying and within(distance(body.at, at), _BLAST) and (damage := sixes(body.name)):
            harm(play, body.id, damage, "5.7")
    for i in _garrisons_near(play, at, _BLAST):
        harm_garrison(play, i, sixes(play.now.terrain.pieces[i].title), "5.7")


def _garrisons_near(play: Play, at: Point, reach: float) -> list[int]:
    terrain = play.now.terrain
    return [i for i in terrain.near(shapely.Point(at), reach) if terrain.pieces[i].kind in GARRISONS]
