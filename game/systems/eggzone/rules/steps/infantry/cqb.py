"""Close-quarters battle (7.5.2, 7.9, 10.7)."""

from collections.abc import Collection, Sequence

from game.engine.decisions import Choose, Option, Prompt
from game.engine.dice import counted_dice
from game.engine.events import Event, Removed
from game.engine.odds import mean
from game.records import replace
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.cqb import fight_report
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.cqb import Onslaught, best_replies, parting_blows
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.damage.casualties import harm_squad
from game.systems.eggzone.rules.steps.infantry import fortitude
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import damage_of


async def fight(play: Play, squad: SquadId, idle: Collection[ModelId]) -> None:
    """7.9: at the end of an activation spent among enemies."""
    battle = play.now
    if not (enemies := garrisons.enemies_with(battle, squad)):
        return
    plans = [
        Onslaught(squad, enemy, style, idle) for enemy in enemies for style in battle.squads[squad].unit.cqb
    ]
    own = await _choose(
        battle, plans, f"fight CQB with {battle.squad_name(squad)}", best_replies(battle, plans), always=True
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


async def parting_blow(play: Play, squad: SquadId) -> bool:
    """7.5.2: one enemy squad strikes at a squad that means to leave. Gives whether that one held."""
    battle = play.now
    plans = parting_blows(battle, squad)
    plan = await _choose(
        battle, plans, f"strike at {battle.squad_name(squad)} as they leave", [None] * len(plans), always=True
    )
    text = f"Defensive CQB: {battle.squad_name(plan.squad)} against {battle.squad_name(squad)}"
    await _trade_blows(play, Event(text, "7.5.2", battle.squads[plan.squad].side), [plan])
    return bool(play.now.members(squad)) and await fortitude.hold_or_break(play, squad, plan.squad)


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
            report=fight_report(battle, plan, reply, "If you fight"),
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
