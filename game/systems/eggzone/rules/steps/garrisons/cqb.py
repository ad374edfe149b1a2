"""Close-quarters battle (7.5.2, 7.9, 10.7)."""

from collections.abc import Collection, Iterator, Sequence
from math import fsum
from typing import NamedTuple

from game.engine.decisions import Choose, Option, Prompt
from game.engine.dice import counted_dice
from game.engine.events import Event, Removed
from game.engine.marks import Report, Row, Tone, percent
from game.engine.odds import capped, damage_chart, mean
from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, Blow, odds
from game.systems.eggzone.rules.army.units import MOST_CQB_ARMOUR, Cqb, Unit
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targets import blow
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.state.command_cards import Verb
from game.systems.eggzone.rules.steps.damage.casualties import harm_squad
from game.systems.eggzone.rules.steps.garrisons import fortitude
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.systems.eggzone.rules.steps.shooting.rolls import damage_of
from game.words import at_least

ENERGY = 3  # which makes armour 1 need 3+, and armour 4 need 6


class Onslaught(NamedTuple):
    """One squad's half of a fight."""

    squad: str
    enemy: str
    style: Cqb
    idle: Collection[str] = ()  # bases that add no dice (7.5.3, 7.6.3)

    def attack(self, battle: Battle) -> Attack:
        value = max(self.style.dice + battle.bonus(self.squad, Verb.CQB), 0)
        dp = sum(battle.models[model].dp for model in battle.on_table(self.squad) if model not in self.idle)
        bare = blow(battle, battle.on_table(self.enemy)[0], ENERGY, hits=value * dp, kind=Blow.CQB)  # 10.7.2
        return at_close_quarters(bare, self.style, battle.squads[self.enemy].unit)


def at_close_quarters(bare: Attack, style: Cqb, enemy: Unit) -> Attack:
    """7.9.2: against the Def of 10.7, never doubling, and spilling over."""
    armour = min(enemy.cqb_armour + style.shift, MOST_CQB_ARMOUR)
    return replace(bare, target=replace(bare.target, armour=armour, dp=None), doubles=False)


async def fight(play: Play, squad: str, idle: Collection[str]) -> None:
    """7.9: at the end of an activation spent among enemies."""
    battle = play.now
    if not (enemies := garrisons.enemies_with(battle, squad)):
        return
    plans = [
        Onslaught(squad, enemy, style, idle) for enemy in enemies for style in battle.squads[squad].unit.cqb
    ]
    own = await _choose(
        battle, plans, f"fight CQB with {battle.squad_name(squad)}", _best_replies(battle, plans), always=True
    )
    replies = [Onslaught(own.enemy, squad, style) for style in battle.squads[own.enemy].unit.cqb]
    reply = await _choose(
        battle, replies, f"choose how {battle.squad_name(own.enemy)} fight back", [own] * len(replies)
    )
    text = f"CQB: {battle.squad_name(squad)} against {battle.squad_name(own.enemy)}"
    rule = "7.5.3" if garrisons.presence(battle, squad) is garrisons.Presence.LOW else "7.6.3"
    await _trade_blows(
        play, Event(text, "7.9.1", battle.squads[squad].side, also=(rule, "7.9.5")), [own, reply]
    )
    await fortitude.hold_or_break(play, squad, own.enemy)
    await fortitude.hold_or_break(play, own.enemy, squad)


async def parting_blow(play: Play, squad: str) -> bool:
    """7.5.2: one enemy squad strikes at a squad that means to leave. Gives whether that one held."""
    battle = play.now
    plans = _parting_blows(battle, squad)
    plan = await _choose(
        battle, plans, f"strike at {battle.squad_name(squad)} as they leave", [None] * len(plans), always=True
    )
    text = f"Defensive CQB: {battle.squad_name(plan.squad)} against {battle.squad_name(squad)}"
    await _trade_blows(play, Event(text, "7.5.2", battle.squads[plan.squad].side), [plan])
    return bool(play.now.members(squad)) and await fortitude.hold_or_break(play, squad, plan.squad)


def worst_parting_blow(battle: Battle, squad: str) -> Report:
    plans = _parting_blows(battle, squad)
    worst = max(plans, key=lambda plan: mean(odds(plan.attack(battle))))
    return _report(battle, worst, None, "If you leave, at worst")


def _parting_blows(battle: Battle, squad: str) -> list[Onslaught]:
    return [
        Onslaught(enemy, squad, style)
        for enemy in garrisons.enemies_with(battle, squad)
        for style in battle.squads[enemy].unit.cqb
    ]


async def _trade_blows(play: Play, heading: Event, onslaughts: list[Onslaught]) -> None:
    """7.9.3: all the dice are rolled before anyone falls."""
    battle, taken = play.now, []
    scene = Removed((), battle.at(battle.on_table(onslaughts[0].enemy)[0]), 1.0)
    play.log(replace(heading, effect=scene))
    for onslaught, rule in zip(onslaughts, ("7.9.2", "7.9.3"), strict=False):
        attack, also = onslaught.attack(battle), ("10.7", "10.7.2", *["10.7.1"] * bool(onslaught.style.shift))
        dice = counted_dice(attack.shots)
        text = f"{battle.squad_name(onslaught.squad)}: {dice} at armour {attack.target.armour}"
        play.log(Event(text, rule, battle.squads[onslaught.squad].side, detail=True, also=also))
        taken.append((onslaught, damage_of(play, attack, side=battle.squads[onslaught.squad].side)))
    for onslaught, damage in taken:
        harm_squad(play, onslaught.enemy, damage, "7.9.2", battle.members(onslaught.squad)[0])
    await settle_losses(play)


def _best_replies(battle: Battle, plans: list[Onslaught]) -> list[Onslaught | None]:
    return [
        max(
            (Onslaught(plan.enemy, plan.squad, style) for style in battle.squads[plan.enemy].unit.cqb),
            key=lambda reply: mean(odds(reply.attack(battle))),
        )
        for plan in plans
    ]


async def _choose(
    battle: Battle,
    plans: list[Onslaught],
    title: str,
    replies: Sequence[Onslaught | None],
    always: bool = False,
) -> Onslaught:
    has_styles, has_squads = len({plan.style for plan in plans}) > 1, len({plan.squad for plan in plans}) > 1
    by_id = {str(i): plan for i, plan in enumerate(plans)}
    options = [
        Option(
            option_id,
            (
                f"Strike with {battle.squad_name(plan.squad)}"
                if has_squads
                else f"Fight {battle.squad_name(plan.enemy)}"
            )
            + f", CQB {plan.style}" * has_styles,
            pieces=tuple(battle.on_table(plan.squad if has_squads else plan.enemy)),
            report=_report(battle, plan, reply, "If you fight"),
        )
        for (option_id, plan), reply in zip(by_id.items(), replies, strict=True)
    ]
    options.sort(key=lambda option: -mean(odds(by_id[option.id].attack(battle))))  # Enter takes the first
    hint = "Point at each choice for its odds." if len(options) > 1 else "The odds are on the right."
    prompt = Prompt(
        PromptKind.CQB,
        battle.squads[plans[0].squad].side,
        title,
        hint,
        is_listed=len(options) > 3,
        subject=plans[0].squad,
    )
    return by_id[(await Choose(prompt, options, always=always)).option]


def _report(battle: Battle, own: Onslaught, reply: Onslaught | None, title: str) -> Report:
    rows = [
        *_rows(battle, own, "7.9.2", Tone.PLAIN),
        *(_rows(battle, reply, "7.9.3", Tone.WARN) if reply else ()),
    ]
    chart = damage_chart(capped(odds(own.attack(battle)), battle.strength(own.enemy)), "wiped out")
    return Report(title, f"The chart is the damage to {battle.squad_name(own.enemy)}.", tuple(rows), chart)


def _rows(battle: Battle, onslaught: Onslaught, rule: str, tone: Tone) -> Iterator[Row]:
    attack, enemy = onslaught.attack(battle), onslaught.enemy
    yield Row(
        f"{battle.squad_name(onslaught.squad)}, CQB {onslaught.style}", dice_of(attack), rule, True, tone
    )
    half = fortitude.half_strength(battle, enemy)
    yield from toll_rows(attack, battle.squad_name(enemy), battle.strength(enemy), half, tone)


def dice_of(attack: Attack) -> str:
    return f"{counted_dice(attack.shots)} on {at_least(attack.lowest_face(1) or 6)}"


def must_test(attack: Attack, strength: int, half_strength: int) -> float:
    """7.9.4: the chance that the enemy lives, and is weak enough to test."""
    return fsum(capped(odds(attack), strength)[max(strength - half_strength, 0) : -1])


def toll_rows(attack: Attack, name: str, strength: int, half_strength: int, tone: Tone) -> Iterator[Row]:
    """What one half of a fight costs the squad that is struck."""
    chances, tested = capped(odds(attack), strength), must_test(attack, strength, half_strength)
    if attack.target.passive:
        yield Row(f"{name} save", at_least(attack.target.passive), "12.1", tone=tone)
    yield Row(f"{name} lose", f"{mean(chances):.1f} of {strength} DP", tone=tone)
    yield Row("Must test, or wiped out", f"{percent(tested)}, {percent(chances[-1])}", "7.9.4", tone=tone)
