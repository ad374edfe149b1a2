"""Close-quarters battle, or CQB: the fight (7.9, 10.7), and defensive CQB against a leaving squad (7.5.2)."""

from collections.abc import Collection, Sequence

from game.engine.announcements import end_roll
from game.engine.decisions import Choose, Option, Prompt
from game.engine.dice import count_of_dice
from game.engine.events import BlastKind, Event, Removed
from game.engine.odds import mean
from game.records import replace
from game.systems.eggzone.rules.army.attack import odds
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.display.cqb import fight_report
from game.systems.eggzone.rules.display.roll_titles import squad_does, title_at
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.cqb import CqbAttack, best_replies, defensive_cqb_attacks
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.damage.casualties import damage_squad
from game.systems.eggzone.rules.steps.infantry import fortitude
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting.rolls import roll_whole_attack


async def fight(play: Play, squad: SquadId, idle: Collection[ModelId]) -> None:
    """Fight CQB at the end of a squad's activation, if there are enemies in its garrison (7.9).

    The `idle` bases add no dice, having shot out or handed an objective out.
    """
    battle = play.now
    if not (enemies := garrisons.enemies_with(battle, squad)):
        return
    attacks = [
        CqbAttack(squad, enemy, style, idle) for enemy in enemies for style in battle.squads[squad].unit.cqb
    ]
    attack = await _choose_attack(
        battle,
        attacks,
        f"fight CQB with {battle.squad_name(squad)}",
        best_replies(battle, attacks),
        always=True,
    )
    replies = [CqbAttack(attack.enemy, squad, style) for style in battle.squads[attack.enemy].unit.cqb]
    reply = await _choose_attack(
        battle, replies, f"choose how {battle.squad_name(attack.enemy)} fight back", [attack] * len(replies)
    )
    text = f"CQB: {battle.squad_name(squad)} against {battle.squad_name(attack.enemy)}"
    rule = "7.5.3" if garrisons.enemy_presence(battle, squad) is garrisons.EnemyPresence.LOW else "7.6.3"
    await _resolve_attacks(
        play, Event(text, "7.9.1", battle.squads[squad].side, also=(rule, "7.9.5")), [attack, reply]
    )
    await fortitude.roll_after_cqb(play, squad, attack.enemy)
    await fortitude.roll_after_cqb(play, attack.enemy, squad)


async def defensive_cqb(play: Play, squad: SquadId) -> bool:
    """Fight defensive CQB against a squad that means to leave (7.5.2).

    Return whether any base inside survived, and the squad passed any Fortitude test.
    """
    battle = play.now
    attacks = defensive_cqb_attacks(battle, squad)
    attack = await _choose_attack(
        battle,
        attacks,
        f"strike at {battle.squad_name(squad)} as they leave",
        [None] * len(attacks),
        always=True,
    )
    text = f"Defensive CQB: {battle.squad_name(attack.squad)} against {battle.squad_name(squad)}"
    await _resolve_attacks(play, Event(text, "7.5.2", battle.squads[attack.squad].side), [attack])
    return bool(play.now.on_table(squad)) and await fortitude.roll_after_cqb(play, squad, attack.squad)


async def _resolve_attacks(play: Play, heading: Event, cqb_attacks: list[CqbAttack]) -> None:
    """Roll an attack and any reply, and only then apply the damage, since they are simultaneous (7.9.3)."""
    battle, taken = play.now, []
    flash = Removed((), battle.at(battle.on_table(cqb_attacks[0].enemy)[0]), 1.0, BlastKind.CLASH)
    squad, enemy = cqb_attacks[0].squad, cqb_attacks[0].enemy
    who, whom = squad_does(battle, squad, "fights"), f"CQB with {battle.squad_name(enemy)}"
    title = title_at(battle, battle.on_table(enemy)[0], who, whom, battle.squads[squad].side)
    play.log(replace(heading, effect=flash, title=title))
    for cqb_attack, rule in zip(cqb_attacks, ("7.9.2", "7.9.3"), strict=False):
        attack = cqb_attack.attack(battle)
        also = ("10.7", "10.7.2", "10.7.1") if cqb_attack.style.shift else ("10.7", "10.7.2")
        dice = count_of_dice(attack.shots)
        text = f"{battle.squad_name(cqb_attack.squad)}: {dice} at armour {attack.target.armour}"
        play.log(Event(text, rule, battle.squads[cqb_attack.squad].side, detail=True, also=also, label=text))
        taken.append((cqb_attack, roll_whole_attack(play, attack, side=battle.squads[cqb_attack.squad].side)))
    for cqb_attack, damage in taken:
        damage_squad(play, cqb_attack.enemy, damage, "7.9.2", battle.members(cqb_attack.squad)[0])
        if not damage:
            end_roll(play, f"No damage to {battle.squad_name(cqb_attack.enemy)}")
    await resolve_losses(play)


async def _choose_attack(
    battle: Battle,
    attacks: list[CqbAttack],
    title: str,
    replies: Sequence[CqbAttack | None],
    always: bool = False,
) -> CqbAttack:
    """Ask a side which CQB attack to make. `replies` has the enemy's reply to each, for showing the odds."""
    styles_differ = len({attack.style for attack in attacks}) > 1
    attackers_differ = len({attack.squad for attack in attacks}) > 1
    by_id = {str(i): attack for i, attack in enumerate(attacks)}
    options = []
    for (option_id, attack), reply in zip(by_id.items(), replies, strict=True):
        verb, named_squad = ("Strike with", attack.squad) if attackers_differ else ("Fight", attack.enemy)
        label = f"{verb} {battle.squad_name(named_squad)}"
        if styles_differ:
            label += f", CQB {attack.style}"
        report = fight_report(battle, attack, reply, "If you fight")
        options.append(Option(option_id, label, pieces=tuple(battle.on_table(named_squad)), report=report))
    options.sort(key=lambda option: -mean(odds(by_id[option.id].attack(battle))))  # Enter takes the first
    hint = "Point at each choice for its odds." if len(options) > 1 else "The odds are on the right."
    prompt = Prompt(
        PromptKind.CQB,
        battle.squads[attacks[0].squad].side,
        title,
        hint,
        is_listed=len(options) > 3,
        subject=attacks[0].squad,
    )
    return by_id[(await Choose(prompt, options, always=always)).option]
