"""Command cards (1.13, 1.14, 11.1). The hand fills up again each turn, so any card that helps is played."""

from functools import cache
from math import fsum

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.decisions import Choose, Option
from game.engine.odds import mean
from game.systems.eggzone.bot.evaluation.position import Outlook
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.state.command_cards import Effect, Verb
from game.systems.eggzone.rules.steps.command_cards import effects
from game.systems.eggzone.rules.steps.command_cards.playing import CardTarget
from game.systems.eggzone.rules.steps.damage.casualties import weakest
from game.systems.eggzone.rules.steps.searching import can_search
from game.table.measure import distance

_WORTH_PLAYING = 2  # points
_PER_PIP = 0.2  # about what one pip on a die does to a squad's fire
_WHY = {
    **dict.fromkeys((Verb.ACCURACY, Verb.ENERGY), "there are good shots still to be fired this turn"),
    **dict.fromkeys((Verb.EVASION, Verb.ARMOUR, Verb.SAVE), "shots are likely to land there this turn"),
    **dict.fromkeys((Verb.CQB, Verb.FORTITUDE), "a CQB is coming"),
    Verb.MOVE: "a move is still to be made, and the distance matters",
    Verb.SEARCH: "a search is still to be rolled, and an objective is worth up to 2 VP",
    Verb.REPAIR: "it has the most valuable damage to mend",
    Verb.STRIKE: "by the odds, it is the most valuable thing to hit",
    Verb.DEMOLISH: "damage to a garrison brings masonry down on the enemies in it",
    Verb.DRAW: "one of the new cards may be of use this turn",
    Verb.DISCARD: "the enemy will have less to play",
    Verb.PRIORITY: "priority lets you choose who goes first next turn",
}


class Hand:
    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._battle = outlook, outlook.battle
        self._fire, self._danger = cache(self._fire_of), cache(self._danger_to)

    def play(self, decision: Choose, battlegroup: str | None = None) -> Advice | None:
        """Before a battlegroup activates, only what helps that one, or hurts at once."""
        if not self._outlook.skill.plays_cards:
            return None
        plays = [
            (*self._best_use(own, battlegroup), own) for own in decision.options if own.card and own.verdict
        ]
        worth, reason, option = max(plays, key=lambda play: play[0], default=(0, "", None))
        return Advice(Pick(option.id), reason) if option and worth >= _WORTH_PLAYING else None

    def discard(self, decision: Choose) -> Advice:
        for option in (own for own in decision.options if own.card and self._outlook.skill.plays_cards):
            assert option.card is not None
            uses = (Option(option.id, "", card=(option.card[0], in_sphere)) for in_sphere in (0, 1))
            if all(self._best_use(use, None, any_time=True)[0] < _WORTH_PLAYING for use in uses):
                return Advice(Pick(option.id), "It would do nothing for you this turn, and you draw another.")
        return Advice(Pick("draw"), "The cards in hand are worth keeping.")

    def target(self, decision: CardTarget) -> Advice:
        targets = [option.id for option in decision.options if not option.is_pass]
        best = max(targets, key=lambda target: self._worth(decision.effect, target))
        return Advice(Pick(best), f"It does most there: {_WHY[decision.effect.does]}.")

    def _best_use(self, option: Option, battlegroup: str | None, any_time: bool = False) -> tuple[float, str]:
        assert option.card is not None
        battle, (slot, in_sphere) = self._battle, option.card
        card = battle.setup.deck[battle.state.hands[self._outlook.side][slot]]
        if isinstance(effect := card.effect(bool(in_sphere)), str):  # only people can read those
            return 0.0, ""
        if effect.to == "player":
            is_in_time = self._outlook.stakes.turns_left or effect.does is not Verb.PRIORITY
            return 3.0 * bool(is_in_time) * effect.amount, f"Play {card.name}: {_WHY[effect.does]}."
        worths = {
            own: self._worth(effect, own)
            for own in effects.targets(battle, self._outlook.side, effect, bool(in_sphere))
        }
        if not worths:
            return 0.0, ""
        best = max(worths, key=worths.__getitem__)
        is_for_its_fire = effect.to == "friend" and effect.does in (Verb.ACCURACY, Verb.ENERGY)
        if is_for_its_fire and not any_time and battle.squads[best].battlegroup != battlegroup:
            return 0.0, ""
        name = (
            garrisons.title(battle, i)
            if (i := garrisons.named_by(best)) is not None
            else battle.squad_name(best)
        )
        worth = fsum(worths.values()) if effect.to == "friends" else worths[best]
        where = "" if effect.to == "friends" else f" on {name}"
        return worth, f"Play {card.name}{where}: {_WHY[effect.does]}."

    def _worth(self, effect: Effect, target: str) -> float:
        battle, stakes, size = self._battle, self._outlook.stakes, abs(effect.amount)
        if (garrison := garrisons.named_by(target)) is not None:
            if garrisons.squads_in(battle, garrison, self._outlook.side):
                return 0.0
            return stakes.of_target(target) * min(size / garrisons.dp_left(battle, garrison) + 0.02 * size, 1)
        is_good_for_it = effect.amount > 0 or effect.does is Verb.REPAIR
        if effect.does is not Verb.STRIKE and is_good_for_it != (
            battle.squads[target].side == self._outlook.side
        ):
            return 0.0
        return self._difference(effect, target) / (1 + len(battle.boons(target, effect.does)))

    def _difference(self, effect: Effect, squad: str) -> float:
        battle, stakes, size = self._battle, self._outlook.stakes, abs(effect.amount)
        unit, is_to_act = battle.squads[squad].unit, squad not in battle.state.activated
        match effect.does:
            case Verb.ACCURACY | Verb.ENERGY:
                return _PER_PIP * size * self._fire(squad) * is_to_act
            case Verb.EVASION | Verb.ARMOUR:
                return _PER_PIP * size * self._danger(squad)
            case Verb.SAVE:
                return max((unit.passive or 7) - size, 0) / 6 * self._danger(squad)
            case Verb.MOVE:
                is_travelling = any(model in stakes.cargo for model in battle.members(squad))
                haste = 60 if stakes.holds_an_objective(squad) else 20 if is_travelling else 4
                return (
                    haste
                    * is_to_act
                    * size
                    / max(unit.move, 4)
                    * bool(battle.on_table(squad) or is_travelling)
                )
            case Verb.CQB | Verb.FORTITUDE:
                return 8.0 * size * bool(garrisons.enemies_with(battle, squad))
            case Verb.SEARCH:
                finds = (can_search(battle, squad, i) for i in range(len(battle.state.objectives)))
                return stakes.vp * size / 6 * (is_to_act and any(finds))
            case Verb.REPAIR:
                lost = unit.dp - min(battle.models[model].dp for model in battle.members(squad))
                return unit.points * min(size, lost) / unit.dp
            case _:
                model = weakest(battle, squad)
                dp = battle.models[model].dp
                return mean(odds(effects.strike(battle, squad, effect)), dp) / dp * stakes.of_target(model)

    def _fire_of(self, squad: str) -> float:
        """Its best volley, by range alone."""
        own = self._battle.squads[squad]
        enemies = self._battle.squads_of(self._battle.fielded(1 - own.side))
        return max((self._toll(squad, enemy) for enemy in enemies), default=0)

    def _danger_to(self, squad: str) -> float:
        battle = self._battle
        enemies = battle.squads_of(battle.fielded(1 - battle.squads[squad].side))
        tolls = fsum(self._toll(enemy, squad) for enemy in enemies if enemy not in battle.state.activated)
        return min(0.3 * tolls, fsum(map(self._outlook.stakes.of_target, battle.members(squad))))

    def _toll(self, shooter: str, target: str) -> float:
        battle = self._battle
        guns, marks = battle.on_table(shooter), battle.on_table(target)
        if not guns or not marks or battle.models[marks[0]].hidden:
            return 0.0
        unit, far = battle.unit(guns[0]), distance(battle.at(guns[0]), battle.at(marks[0]))
        able = self._outlook.firepower.guns(unit, battle.unit(marks[0]), battle.models[marks[0]].flying)
        damage = len(guns) * fsum(gun.damage for gun in able if far <= gun.reach + unit.move / 2)
        return (
            min(damage / battle.strength(target), 1) * fsum(map(self._outlook.stakes.of_target, marks))
            if damage
            else 0.0
        )
