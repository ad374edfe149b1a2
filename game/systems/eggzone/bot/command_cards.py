"""Command cards (1.13, 1.14, 11.1). The hand fills up again each turn, so any card that helps is played."""

from functools import cache
from math import fsum

from game.bot.advice import Advice
from game.engine.answers import Pick
from game.engine.decisions import Choose
from game.engine.odds import mean
from game.systems.eggzone.bot.evaluation.position import Evaluation
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.decisions.command_cards import CardTargetDecision
from game.systems.eggzone.rules.queries import command_cards, garrisons
from game.systems.eggzone.rules.queries.command_cards import CardPlay, card_plays
from game.systems.eggzone.rules.queries.damage import most_damaged_model
from game.systems.eggzone.rules.queries.missions.searching import can_search
from game.systems.eggzone.rules.state.command_cards import EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import (
    BattlegroupId,
    CardTargetId,
    SquadId,
    as_card_target_id,
    garrison_target,
    squad_or_garrison,
)
from game.table.measure import distance

_WORTH_PLAYING = 2  # points that a card must gain
_PER_PIP = 0.2  # about what one pip on a die does to a squad's fire
_REASONS = {
    **dict.fromkeys(
        (EffectKind.ACCURACY, EffectKind.ENERGY), "there are good shots still to be fired this turn"
    ),
    **dict.fromkeys(
        (EffectKind.EVASION, EffectKind.ARMOUR, EffectKind.SAVE), "shots are likely to land there this turn"
    ),
    **dict.fromkeys((EffectKind.CQB, EffectKind.FORTITUDE), "a CQB is coming"),
    EffectKind.MOVE: "a move is still to be made, and the distance matters",
    EffectKind.SEARCH: "a search is still to be rolled, and objectives win the game",
    EffectKind.REPAIR: "it has the most valuable damage to mend",
    EffectKind.STRIKE: "by the odds, it is the most valuable thing to hit",
    EffectKind.DEMOLISH: "damage to a garrison brings masonry down on the enemies in it",
    EffectKind.DRAW: "one of the new cards may be of use this turn",
    EffectKind.DISCARD: "the enemy will have less to play",
    EffectKind.PRIORITY: "priority lets you choose who goes first next turn",
}


class CardTactics:
    """The computer's choices of which command cards to play or discard, and on what."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._battle = evaluation, evaluation.battle
        self._fire, self._danger = cache(self._fire_of), cache(self._danger_to)

    def play(self, decision: Choose, battlegroup: BattlegroupId | None = None) -> Advice | None:
        """Choose the card that gains most, or return None if none gains enough.

        A card that improves a squad's fire is played only as the squad's `battlegroup` is about to activate.
        """
        if not self._evaluation.difficulty.plays_cards:
            return None
        plays = card_plays(self._battle, self._evaluation.side)
        legal = [option.id for option in decision.options if option.id in plays and option.verdict]
        uses = [(*self._best_use(plays[option_id], battlegroup), option_id) for option_id in legal]
        worth, reason, best = max(uses, key=lambda use: use[0], default=(0, "", None))
        return Advice(Pick(best), reason) if best and worth >= _WORTH_PLAYING else None

    def discard(self, decision: Choose) -> Advice:
        """Discard a card that would be of no use this turn, or else draw."""
        for option in decision.options:
            if option.card and self._evaluation.difficulty.plays_cards:
                slot, _ = option.card
                uses = (CardPlay(slot, in_sphere) for in_sphere in (False, True))
                if all(self._best_use(use, None, any_time=True)[0] < _WORTH_PLAYING for use in uses):
                    return Advice(
                        Pick(option.id), "It would do nothing for you this turn, and you draw another."
                    )
        return Advice(Pick("draw"), "The cards in hand are worth keeping.")

    def target(self, decision: CardTargetDecision) -> Advice:
        targets = [as_card_target_id(option.id) for option in decision.options if not option.is_pass]
        best = max(targets, key=lambda target: self._worth(decision.effect, target))
        return Advice(Pick(best), f"It does most there: {_REASONS[decision.effect.does]}.")

    def _best_use(
        self, play: CardPlay, battlegroup: BattlegroupId | None, any_time: bool = False
    ) -> tuple[float, str]:
        """Return what a card is worth on its best target, and the reason to give for playing it."""
        battle, (slot, in_sphere) = self._battle, play
        card = battle.setup.deck[battle.state.hands[self._evaluation.side][slot]]
        if isinstance(effect := card.effect(in_sphere), str):  # free text, which needs a person
            return 0.0, ""
        if effect.to == "player":
            is_in_time = self._evaluation.values.turns_left or effect.does is not EffectKind.PRIORITY
            return (3.0 * effect.amount if is_in_time else 0.0), f"Play {card.name}: {_REASONS[effect.does]}."
        worth_by_target = {
            target: self._worth(effect, target)
            for target in command_cards.card_targets(battle, self._evaluation.side, effect, in_sphere)
        }
        if not worth_by_target:
            return 0.0, ""
        best = max(worth_by_target, key=worth_by_target.__getitem__)
        match squad_or_garrison(best):
            case int(garrison):
                name = garrisons.title(battle, garrison)
            case squad:
                is_for_its_fire = effect.to == "friend" and effect.does in (
                    EffectKind.ACCURACY,
                    EffectKind.ENERGY,
                )
                if is_for_its_fire and not any_time and battle.squads[squad].battlegroup != battlegroup:
                    return 0.0, ""
                name = battle.squad_name(squad)
        worth = fsum(worth_by_target.values()) if effect.to == "friends" else worth_by_target[best]
        where = "" if effect.to == "friends" else f" on {name}"
        return worth, f"Play {card.name}{where}: {_REASONS[effect.does]}."

    def _worth(self, effect: PrintedEffect, target: CardTargetId) -> float:
        """Return the points gained by playing an effect on a squad or a garrison."""
        battle, side, size = self._battle, self._evaluation.side, abs(effect.amount)
        match squad_or_garrison(target):
            case int(garrison):
                if garrisons.squads_in(battle, garrison, side):
                    return 0.0
                share_lost = min(size / garrisons.dp_left(battle, garrison) + 0.02 * size, 1)
                return self._evaluation.values.target_worth(garrison_target(garrison)) * share_lost
            case squad:
                helps_target = effect.amount > 0 or effect.does is EffectKind.REPAIR
                is_friend = battle.squads[squad].side == side
                if effect.does is not EffectKind.STRIKE and helps_target != is_friend:
                    return 0.0
                return self._worth_on_squad(effect, squad) / (
                    1 + len(battle.card_effects(squad, effect.does))
                )

    def _worth_on_squad(self, effect: PrintedEffect, squad: SquadId) -> float:
        """Return the points that an effect gains or costs a squad, as a positive number."""
        battle, values, size = self._battle, self._evaluation.values, abs(effect.amount)
        unit, has_yet_to_act = battle.squads[squad].unit, squad not in battle.state.activated
        match effect.does:
            case EffectKind.ACCURACY | EffectKind.ENERGY:
                return _PER_PIP * size * self._fire(squad) if has_yet_to_act else 0.0
            case EffectKind.EVASION | EffectKind.ARMOUR:
                return _PER_PIP * size * self._danger(squad)
            case EffectKind.SAVE:
                return max((unit.passive_save or 7) - size, 0) / 6 * self._danger(squad)
            case EffectKind.MOVE:
                is_loaded = any(model in values.cargo for model in battle.members(squad))
                if not (has_yet_to_act and (is_loaded or battle.on_table(squad))):
                    return 0.0
                haste = 20 if is_loaded else 4
                if values.holds_objective(squad):
                    haste = 60
                return haste * size / max(unit.move, 4)
            case EffectKind.CQB | EffectKind.FORTITUDE:
                return 8.0 * size if garrisons.enemies_with(battle, squad) else 0.0
            case EffectKind.SEARCH:
                searches = (can_search(battle, squad, i) for i in range(len(battle.state.objectives)))
                return values.vp * size / 6 if has_yet_to_act and any(searches) else 0.0
            case EffectKind.REPAIR:
                lost = unit.dp - min(battle.models[model].dp for model in battle.members(squad))
                return unit.points * min(size, lost) / unit.dp
            case _:
                model = most_damaged_model(battle, squad)
                dp = battle.models[model].dp
                damage = mean(odds(command_cards.strike_attack(battle, squad, effect)), dp)
                return damage / dp * values.target_worth(model)

    def _fire_of(self, squad: SquadId) -> float:
        """Return the worth of a squad's best volley, judged by range alone."""
        info = self._battle.squads[squad]
        enemies = self._battle.squads_of(self._battle.models_on_table(1 - info.side))
        return max((self._volley_worth(squad, enemy) for enemy in enemies), default=0)

    def _danger_to(self, squad: SquadId) -> float:
        """Return the points that a squad can expect to lose to the enemies that have yet to act."""
        battle = self._battle
        enemies = battle.squads_of(battle.models_on_table(1 - battle.squads[squad].side))
        threat = fsum(
            self._volley_worth(enemy, squad) for enemy in enemies if enemy not in battle.state.activated
        )
        return min(0.3 * threat, fsum(map(self._evaluation.values.target_worth, battle.members(squad))))

    def _volley_worth(self, shooter: SquadId, target: SquadId) -> float:
        """Return the points that one squad's volley would destroy of another, after half a move."""
        battle = self._battle
        shooters, targets = battle.on_table(shooter), battle.on_table(target)
        if not shooters or not targets or battle.models[targets[0]].away_from_wall:
            return 0.0
        unit, gap = battle.unit(shooters[0]), distance(battle.at(shooters[0]), battle.at(targets[0]))
        estimates = self._evaluation.firepower.weapon_estimates(
            unit, battle.unit(targets[0]), battle.models[targets[0]].flying
        )
        damage = len(shooters) * fsum(
            estimate.damage for estimate in estimates if gap <= estimate.reach + unit.move / 2
        )
        if not damage:
            return 0.0
        share_lost = min(damage / battle.squad_dp(target), 1)
        return share_lost * fsum(map(self._evaluation.values.target_worth, targets))
