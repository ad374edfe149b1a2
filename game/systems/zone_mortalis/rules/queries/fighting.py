"""Who may strike at what in a fight, and how well (Z7.3, Z3.6)."""

from collections.abc import Sequence
from functools import cache

from game.engine.answers import Shot
from game.engine.marks import Row
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.skirmish.rules.state.squads import ENGAGED
from game.systems.zone_mortalis.rules.army.attack import Amount, Attack
from game.systems.zone_mortalis.rules.army.forces import WeaponType
from game.systems.zone_mortalis.rules.queries import airlocks
from game.systems.zone_mortalis.rules.queries.arms import Arms
from game.systems.zone_mortalis.rules.queries.modifiers import Hitting, Modifier, make_attack, to_hit
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import Point, distance, within


class Blades(Arms):
    rule, verb = "Z7.3", "Strike"

    def __init__(self, battle: Battle, unit: str) -> None:
        super().__init__(battle, unit)
        self._front = cache(self._front_rank)

    def loadouts(self, model: str) -> list[tuple[int, ...]]:
        weapons = self.battle.soldiers[model].weapons
        return [(i,) for i, weapon in enumerate(weapons) if weapon.type is WeaponType.MELEE]

    def aiming_point(self, model: str, target: str) -> Point | None:
        """What it is within 1″ of, or else what the model in front of it is."""
        front = self._front(target)
        ahead = (own for own in front if self.battle.reaches(model, own, ENGAGED))
        return front.get(model) or next((front[own] for own in ahead), None)

    def check_together(self, shots: Sequence[Shot]) -> Verdict:
        if len({shot.piece for shot in shots}) < len(shots):
            return refused("Z7.3", "A model makes all its attacks with one weapon")
        return ALLOWED

    def _front_rank(self, target: str) -> dict[str, Point]:
        """The models that are within 1″ of a target, and the point of it that each reaches."""
        battle, front = self.battle, dict[str, Point]()
        for model in self.models:
            if (airlock := airlocks.targeted(target)) is None:
                if foes := [foe for foe in battle.places_of(target) if battle.reaches(model, foe, ENGAGED)]:
                    front[model] = battle.at(foes[0])
            elif within(airlocks.gap_to(battle, airlock, model), ENGAGED):
                at = battle.deck.aiming_point(battle.at(model), airlock)
                if at and within(distance(at, battle.at(model)) - battle.radius(model), ENGAGED):
                    front[model] = at
        return front

    def _check(self, shot: Shot) -> Verdict:
        battle, name = self.battle, self.name_of(shot.target)
        if shot.target not in battle.units and self.side != battle.state.side:
            return refused("Z3.6", "An airlock can be struck only in your own turn")
        if self.aiming_point(shot.piece, shot.target) is None:
            return refused(
                "Z7.3", f"{battle.name(shot.piece)} is not within 1″ of {name}, or of a model that is"
            )
        return ALLOWED

    def _attack(self, shot: Shot) -> Attack:
        weapon, profile = self.weapon(shot), self.battle.profile(shot.piece)
        blows = Amount(profile.attacks + weapon.extra_attacks)
        if shot.target not in self.battle.units:
            hitting = Hitting(blows, None, (Row("Hit an airlock", "automatically", "Z3.6", True),))
        elif weapon.hits_automatically:
            hitting = Hitting(blows, None, (Row("Hit", "automatically", "Z7.3", True),))
        else:
            hitting = to_hit(blows, "WS", profile.ws, [Modifier(weapon.name, weapon.to_hit, "Z7.3")], "Z7.3")
        return make_attack(self.battle, shot.piece, weapon, shot.target, hitting)
