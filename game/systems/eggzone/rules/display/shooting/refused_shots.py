"""Why a target cannot be shot, for the weapon that comes nearest, and what would make the shot legal."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.engine.marks import Mark, Ring, Stroke, Tone
from game.engine.verdict import Verdict, refused
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, odds
from game.systems.eggzone.rules.proposals.shooting.aiming import Aiming
from game.systems.eggzone.rules.queries.shooting.targeting import Aim, sight_request, weapon_attack
from game.systems.eggzone.rules.queries.shooting.targets import name_of
from game.systems.eggzone.rules.queries.shooting.weapons import is_ready_to_fire, range_against, weapon_of
from game.systems.eggzone.rules.queries.sight import sightlines
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, TargetId, WeaponRef, model_or_garrison
from game.systems.eggzone.rules.state.position import Body
from game.table.measure import TOLERANCE, Point, bearing, distance, inches, step, turn_angle, within
from game.table.terrain import TerrainKind, nearest_point, path_shape
from game.words import count_of

_RANGE_RULE, _ARC_RULE, _AA_RULE, _HIDDEN_RULE = "3.2", "1.9", "5.5", "7.7"
_FIND_A_VIEW = "Move to where it can be seen"
_SIDESTEP = 0.5  # inches between the places from which a hidden target is looked for
_LONGEST_SIDESTEP = 6
_HIGHEST_ENERGY = 20  # if even this does no damage, then energy is not what the weapon lacks


class RefusedShot(NamedTuple):
    """An aim that is illegal or harmless, with the reason and, if there is one, the remedy."""

    aim: Aim
    reason: Verdict
    remedy: str = ""
    preface: str = ""  # why the aim is not at the very thing that was clicked

    def verdict(self, battle: Battle) -> Verdict:
        """Return the whole explanation as one refusal, which names the weapon and the target."""
        subject = f"{weapon_of(battle, self.aim.weapon).name} at {name_of(battle, self.aim.target)}"
        reason = self.reason
        return refused(
            reason.rule,
            f"{self.preface}{subject}: {self.words}",
            reason.measured,
            reason.limit,
            *reason.marks,
        )

    def summary(self, battle: Battle) -> str:
        """Return a few words for a weapon that has no target, about the one that comes nearest."""
        is_mended_by_moving = self.remedy and self.reason.measured is not None and self.aim.sightline is None
        words = self.remedy if is_mended_by_moving else self.reason.text
        return f"{name_of(battle, self.aim.target)}: {words}"

    @property
    def words(self) -> str:
        return f"{self.reason.text}. {self.remedy}" if self.remedy else self.reason.text


class NearestMisses:
    """Explains why some weapons cannot harm a target. It keeps each explanation, since some are slow."""

    def __init__(self, battle: Battle, aiming: Aiming, reaction: bool) -> None:
        self._battle, self._aiming, self._reaction = battle, aiming, reaction
        self._at_target: dict[tuple[TargetId, tuple[WeaponRef, ...]], RefusedShot] = {}
        self._of_weapon: dict[WeaponRef, RefusedShot] = {}

    def at_target(self, target: TargetId, weapons: Sequence[WeaponRef]) -> RefusedShot:
        """Explain the weapon that comes nearest to harming a target, or the building that it is hidden in."""
        battle, key = self._battle, (target, tuple(weapons))
        if key not in self._at_target:
            tried = self._aiming.aims_at(filter(None, (target, self._aiming.hiding_place(target))), weapons)
            miss = _with_a_way_round(battle, nearest_miss(battle, tried, self._reaction))
            if miss.aim.target != target:
                miss = miss._replace(preface="They are deep inside, so only the building can be shot. ")
            self._at_target[key] = miss
        return self._at_target[key]

    def of_weapon(self, weapon: WeaponRef, aims: Iterable[Aim]) -> RefusedShot:
        """Explain whichever of all of one weapon's aims comes nearest to doing damage."""
        if weapon not in self._of_weapon:
            self._of_weapon[weapon] = nearest_miss(self._battle, aims, self._reaction)
        return self._of_weapon[weapon]


def why_not_a_target(battle: Battle, clicked: TargetId, side: int, reaction: bool) -> Verdict:
    """Return why something that was clicked is no target for any weapon of a side."""
    piece = ModelId(clicked)
    if (model := battle.models.get(piece)) is None:
        if reaction:
            return refused("5.5", "Reaction fire is only at the squad that is moving")
        return refused("3.2", "Pick an enemy model or a garrison")
    name = battle.name(piece)
    if battle.side_of(piece) == side:
        return refused("3.2", f"{name} is on your own side. Click an enemy")
    if model.marker:
        return refused("6.1", f"That is only the marker of {name}. AA can react when it makes its run")
    if reaction:
        return refused("5.5", f"{name} is not moving. Reaction fire is only at the squad that is")
    return refused("3.2", f"{name} is not on the table")


def nearest_miss(battle: Battle, aims: Iterable[Aim], reaction: bool = False) -> RefusedShot:
    """Explain whichever of some aims comes nearest to doing damage. Reaction fire cannot move to mend it."""

    def nearness(aim: Aim) -> tuple[bool, bool, bool, float, bool, int]:
        is_ready = bool(is_ready_to_fire(battle, aim.weapon, reaction))
        energy = weapon_of(battle, aim.weapon).energy
        kind = _could_harm(battle, aim), _could_reach(battle, aim)
        return *kind, is_ready, -_shortfall(aim), aim.sightline is not None, energy

    aim = max(aims, key=nearness)
    if aim.verdict:
        assert aim.attack is not None
        return RefusedShot(aim, *_why_harmless(aim.attack))
    if _could_reach(battle, aim) and not _could_harm(battle, aim):  # so no move would mend it
        return RefusedShot(aim, *_why_harmless(_attack_of(battle, aim)))
    if not (ready := is_ready_to_fire(battle, aim.weapon, reaction)):
        return RefusedShot(aim, ready, _how_to_be_ready(battle, aim, ready))
    if reaction:
        return RefusedShot(aim, aim.verdict)
    if aim.verdict.rule in (_AA_RULE, _HIDDEN_RULE):
        return RefusedShot(aim, aim.verdict, _what_could_reach(battle, aim))
    if aim.sightline is None:
        is_out_of_reach = aim.verdict.rule in (_RANGE_RULE, _ARC_RULE)
        return RefusedShot(aim, aim.verdict, _how_to_bear(battle, aim) if is_out_of_reach else "")
    return RefusedShot(aim, aim.verdict, _FIND_A_VIEW)


def _with_a_way_round(battle: Battle, miss: RefusedShot) -> RefusedShot:
    """Return a refusal with the move that would bring a hidden target into sight, if one is found."""
    aim, why = miss.aim, miss.reason
    if miss.remedy != _FIND_A_VIEW or (spot := _place_with_a_view(battle, aim)) is None:
        return miss
    here = battle.at(aim.shooter)
    marks: tuple[Mark, ...] = (
        Stroke((here, spot), Tone.GOOD, width=3, is_arrow=True),
        Ring(spot, battle.unit(aim.shooter).radius, Tone.GOOD, dashed=True),
    )
    remedy = f"Move {inches(round(distance(here, spot), 1))} along the arrow to see it"
    return RefusedShot(aim, refused(why.rule, why.text, why.measured, why.limit, *marks), remedy)


def _could_reach(battle: Battle, aim: Aim) -> bool:
    """Return whether a weapon is of a kind that may fire at its target, wherever the two stand."""
    found, traits = model_or_garrison(aim.target), weapon_of(battle, aim.weapon).traits
    if isinstance(found, int):
        return True
    if battle.models[found].away_from_wall:
        return traits.reaches_inside
    return traits.hits_aircraft or not _is_flying(battle, aim)


def _is_flying(battle: Battle, aim: Aim) -> bool:
    model = battle.models.get(ModelId(aim.target))
    return aim.sightline.target.flying if aim.sightline else model is not None and model.flying


def _could_harm(battle: Battle, aim: Aim) -> bool:
    return _could_reach(battle, aim) and len(odds(_attack_of(battle, aim))) > 1


def _attack_of(battle: Battle, aim: Aim) -> Attack:
    """Return an aim's attack, or the one that it would make if it were legal."""
    accuracy = weapon_of(battle, aim.weapon).accuracy
    return aim.attack or weapon_attack(battle, aim.shot, accuracy, _is_flying(battle, aim))


def _place_of(battle: Battle, aim: Aim) -> Point:
    """Return the point to which an aim's range is measured."""
    found = model_or_garrison(aim.target)
    if not isinstance(found, int):
        model = battle.models[found]
        if not model.away_from_wall or model.inside is None:
            return battle.at(found)
        found = model.inside
    return nearest_point(battle.terrain.shapes[found], battle.at(aim.shooter))


def _shortfall(aim: Aim) -> float:
    """Return the inches by which an aim's target is out of range, or 0."""
    why = aim.verdict
    if why or aim.sightline or why.rule != _RANGE_RULE or why.measured is None or why.limit is None:
        return 0
    return why.measured - why.limit


def _how_to_bear(battle: Battle, aim: Aim) -> str:
    """Return the move and the turn that would bring a target into range and arc, each rounded up."""
    at, facing, place = battle.at(aim.shooter), battle.models[aim.shooter].facing, _place_of(battle, aim)
    arc, steps = weapon_of(battle, aim.weapon).arc, []
    if shortfall := _shortfall(aim):
        steps.append(f"move {inches(math.ceil((shortfall - TOLERANCE) * 10) / 10)} closer")
    if not arc.covers(at, facing, place):
        is_to_the_right = turn_angle(facing + sum(arc.limits) / 2, bearing(at, place)) > 0
        degrees = math.ceil(arc.degrees_outside(at, facing, place))
        steps.append(f"turn {degrees}° {'right' if is_to_the_right else 'left'}")
    return " and ".join(steps).capitalize()


def _how_to_be_ready(battle: Battle, aim: Aim, why: Verdict) -> str:
    model, limit = battle.models[aim.shooter], weapon_of(battle, aim.weapon).move_fire
    if limit is not None and (why.measured, why.limit) == (model.moved, limit):
        return f"Move no more than {inches(limit)} to fire it" if limit else "Stay still to fire it"
    return "Man a wall first" if model.away_from_wall and why.rule == _HIDDEN_RULE else ""


def _what_could_reach(battle: Battle, aim: Aim) -> str:
    if _is_flying(battle, aim):
        return "Any weapon can once it has landed"
    return "Shoot the building, or use Flame"


def _why_harmless(attack: Attack) -> tuple[Verdict, str]:
    """Return why a legal attack can do no damage, and the energy that would."""
    stronger = range(attack.energy + 1, _HIGHEST_ENERGY + 1)
    needed = next((energy for energy in stronger if len(odds(replace(attack, energy=energy))) > 1), None)
    if needed is None:
        return refused("3.4", "It cannot damage that kind of target"), ""
    text = f"Energy {attack.energy} cannot damage armour {attack.target.armour}"
    if attack.body_cover_penalty:
        text += " in body cover"
    remedy = f"It takes energy {needed} or more"
    if attack.focus:
        remedy = f"With {count_of(attack.shots, 'shot')}, Focus reaches only energy {attack.max_focus_energy}"
    return refused("3.4", text, attack.energy, needed), remedy


def _place_with_a_view(battle: Battle, aim: Aim) -> Point | None:
    """Return the nearest spot to either side of a shooter from which its target is in range and sight."""
    assert aim.sightline is not None
    viewer, target, terrain = aim.sightline.viewer, aim.sightline.target, battle.terrain
    if viewer.at_wall:
        return None
    ahead, reach = bearing(viewer.at, target.at), range_against(battle, aim.weapon, aim.target)
    strides = range(1, round(_LONGEST_SIDESTEP / _SIDESTEP) + 1)
    spots = [
        spot
        for spot in (step(viewer.at, ahead + turn, i * _SIDESTEP) for i in strides for turn in (-90, 90))
        if terrain.contains_disc(spot, viewer.radius)
        and (viewer.flying or not _is_blocked(battle, viewer, spot))
        and within(distance(spot, target.at), reach)
    ]
    request = sight_request(battle, aim.weapon, [target])
    requests = [request._replace(viewer=viewer._replace(at=spot)) for spot in spots]
    lines = sightlines(battle.position, *requests)
    return next((line.viewer.at for line in lines if line.visible), None)


def _is_blocked(battle: Battle, body: Body, spot: Point) -> bool:
    """Return whether solid terrain is on a model's straight way to a spot, or another model is on it."""
    solid = battle.terrain.of_kind(TerrainKind.BUILDING, TerrainKind.IMPASSABLE)
    others = (other for other in battle.position.grounded if other.id != body.id)
    return battle.terrain.first_within(solid, path_shape((body.at, spot)), body.radius) is not None or any(
        distance(spot, other.at) < body.radius + other.radius for other in others
    )
