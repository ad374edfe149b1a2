"""What some weapons could do now, and whether that is too good to waste."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.engine.marks import percent
from game.engine.odds import mean
from game.systems.eggzone.rules.decisions.shooting import ShootingDecision
from game.systems.eggzone.rules.proposals.shooting.volleys import (
    damage_by_target,
    friends_at_risk,
    split_fire,
)
from game.systems.eggzone.rules.queries.shooting.reaction_fire import reacting_weapons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, aims
from game.systems.eggzone.rules.queries.shooting.weapons import mount_of, weapon_of, weapons_of
from game.systems.eggzone.rules.queries.turn import has_yet_to_act
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId, WeaponRef, models_among
from game.systems.eggzone.rules.state.position import Body

_GOOD_KILL, _GOOD_DAMAGE = 0.4, 1.0  # a shot that reaches either figure is too good to waste


class ExpectedDamage(NamedTuple):
    """What a volley can be expected to do to one model. As a string, it follows "would"."""

    kill: float  # the chance of destroying it
    damage: float  # on average
    target: str  # the model's name

    def __str__(self) -> str:
        if self.kill >= _GOOD_KILL:
            return f"destroy {self.target} {percent(self.kill)} of the time"
        return f"do {self.damage:.1f} damage to {self.target} on average"


def proposed_aims(volley: ShootingDecision) -> list[Aim]:
    """Return the shots that the game would propose to a player for a volley."""
    return volley.aims_for(volley.opening())


def best_aims(battle: Battle, weapons: Sequence[WeaponRef], targets: Sequence[Body]) -> list[Aim]:
    """Return the best shots of some weapons at some models.

    This is much quicker than `proposed_aims`, which tries garrisons too, and it needs no `ShootingDecision`.
    """
    able = (aim for weapon in weapons for aim in aims(battle, weapon, targets) if aim.verdict)
    return split_fire(battle, (aim for aim in able if not friends_at_risk(battle, aim)))


def best_aims_of(battle: Battle, squad: SquadId) -> list[Aim]:
    """Return a squad's best shots from where it stands."""
    enemies = battle.position.enemies_of(battle.squads[squad].side)
    return best_aims(battle, weapons_of(battle, battle.on_table(squad)), enemies)


def expendable_aims(battle: Battle, volley: list[Aim]) -> list[Aim]:
    """Leave out the weapons that are worth saving: Limited ones, and those that may yet react (5.5, 12.6)."""
    if not volley:
        return []
    enemies = battle.squads_of(battle.living_models(1 - battle.side_of(volley[0].shooter)))
    kept = {
        mount_of(battle, weapon)
        for squad in enemies
        if has_yet_to_act(battle, squad)
        for weapon in reacting_weapons(battle, squad)
    }
    return [
        aim
        for aim in volley
        if mount_of(battle, aim.weapon) not in kept
        and weapon_of(battle, aim.weapon).traits.uses_per_game is None
    ]


def expected_damage(battle: Battle, volley: list[Aim]) -> Iterator[ExpectedDamage]:
    """Yield the result for each model aimed at. A garrison is never too good a target to pass up."""
    taken = damage_by_target(battle, volley)
    return (
        ExpectedDamage(taken[model][-1], mean(taken[model]), battle.name(model))
        for model in models_among(taken)
    )


def good_shot(battle: Battle, volley: list[Aim]) -> ExpectedDamage | None:
    """Return the volley's best result, if it is too good to waste."""
    good = (
        result
        for result in expected_damage(battle, volley)
        if result.kill >= _GOOD_KILL or result.damage >= _GOOD_DAMAGE
    )
    return max(good, default=None)
