"""Rolling attacks in the open, and taking the damage."""

from collections import Counter
from collections.abc import Sequence

from game.engine.events import Event, Fired, Removed
from game.rules.eggzone.attack import Attack, roll_attack
from game.rules.eggzone.battle import Battle, Play, plural
from game.rules.eggzone.special_rules import keywords
from game.rules.eggzone.targeting import Aim, weapon_of
from game.table.terrain import Kind, Piece, Size

_GARRISON_DP = {Size.SMALL: 15, Size.MEDIUM: 25, Size.LARGE: 30}  # 8.3


def fire(play: Play, aims: Sequence[Aim]) -> None:
    """3.2: the shots are simultaneous, so every die is rolled before anything is removed."""
    battle = play.now
    alike: dict[tuple[str, str, Attack], list[Aim]] = {}
    for aim in aims:
        assert aim.attack is not None
        alike.setdefault((weapon_of(battle, aim.weapon).name, aim.shot.target, aim.attack), []).append(aim)
        shooter = aim.shot.piece
        play.now = play.now.with_model(shooter, fired=(*play.now.models[shooter].fired, aim.shot.weapon))
    taken = Counter[str]()
    for (_, target, attack), group in alike.items():
        play.log(_declaration(battle, group))
        taken[target] += roll_in_the_open(play, attack, len(group))
    for target, damage in taken.items():
        harm(play, target, damage, "3.4")


def roll_in_the_open(play: Play, attack: Attack, times: int = 1, rule: str = "3.3") -> int:
    """Roll an attack some number of times, log the dice stage by stage, and give the damage."""
    results = [roll_attack(attack, play.roll) for _ in range(times)]
    if hit_dice := tuple(face for result in results for face in result.hit_dice):
        also = tuple(modifier.rule for modifier in attack.modifiers)
        play.log(dice_row(f"Hit on {at_least(attack.hit_on)}", rule, hit_dice, attack.hit_on, also))
    pairs = [pair for result in results for pair in zip(result.energies, result.damage_dice, strict=True)]
    for energy in sorted({energy for energy, _ in pairs}, reverse=True):
        dice, needed = tuple(face for own, face in pairs if own == energy), attack.lowest_face(1, energy)
        text = f"Damage on {at_least(needed or 6)}"
        text, paragraph = (
            (text, "3.4") if energy == attack.energy else (f"Focus to E{energy}: {text.lower()}", "12.7")
        )
        successes = tuple(attack.damage_roll(face, energy) for face in dice)
        play.log(Event(text, paragraph, detail=True, dice=dice, successes=successes, also=("3.4",)))
    if (
        not pairs
        and any(face >= attack.hit_on for face in hit_dice)
        and not any(result.damage for result in results)
    ):
        play.log(Event(f"Too little energy to damage armour {attack.target.armour}", "3.4", detail=True))
    if attack.target.passive and (saves := tuple(face for result in results for face in result.save_dice)):
        play.log(dice_row(f"Saved on {at_least(attack.target.passive)}", "3.4", saves, attack.target.passive))
    return sum(result.damage for result in results)


def dice_row(text: str, rule: str, dice: tuple[int, ...], needed: int, also: tuple[str, ...] = ()) -> Event:
    return Event(
        text, rule, detail=True, dice=dice, successes=tuple(int(face >= needed) for face in dice), also=also
    )


def at_least(face: int) -> str:
    return "6" if face == 6 else f"{face}+"


def harm(play: Play, model: str, damage: int, rule: str) -> None:
    """Damage never spills over to another model (3.4). A model that falls joins the queue for `wrecks`."""
    battle, now = play.now, play.now.models[model]
    name, left = battle.name(model), max(now.dp - damage, 0)
    play.now = battle.with_model(model, dp=left)
    if left:
        text = f"{name} takes {damage} damage, {left} DP left" if damage else f"{name} is unharmed"
        play.log(Event(text, rule if damage else "", detail=True))
    elif now.aboard:
        play.log(Event(f"Destroyed inside: {battle.names_with_cargo(model)}", rule, detail=True))
        play.now = play.now.without([model])
    else:
        effect = Removed((model,), now.at, battle.unit(model).radius * 1.6)
        play.log(Event(f"{name} is destroyed", rule, detail=True, effect=effect))
        play.now = play.now.adding(fallen=model)


def garrison_dp(piece: Piece) -> int:
    return 10 if piece.kind is Kind.SCATTERED else _GARRISON_DP[piece.size]  # 8.6.3


def garrison_armour(piece: Piece) -> int:
    return 4 if piece.kind is not Kind.BUILDING else 8 if piece.armoured else 6  # 8.3, 8.5.1


def harm_garrison(play: Play, index: int, damage: int, rule: str) -> None:
    if damage:
        piece, so_far = play.now.terrain.pieces[index], play.now.state.garrison_damage
        taken = min(so_far.get(index, 0) + damage, garrison_dp(piece))
        play.now = play.now.but(garrison_damage=so_far | {index: taken})
        play.log(
            Event(
                f"{damage} damage to {piece.title}, {garrison_dp(piece) - taken} DP left", rule, detail=True
            )
        )


def _declaration(battle: Battle, group: list[Aim]) -> Event:
    first, shooters = group[0], list(dict.fromkeys(aim.shot.piece for aim in group))
    assert first.attack is not None
    assert first.sightline is not None
    weapon, cover, unit = weapon_of(battle, first.weapon), first.sightline.cover, battle.unit(shooters[0])
    who = battle.name(shooters[0]) if len(shooters) == 1 else f"{len(shooters)} {plural(unit.short, 2)}"
    text = f"{who}: {weapon.name} at {battle.name(first.shot.target)}" + (f", {cover.text}" if cover else "")
    lines = tuple((battle.at(shooter), first.sightline.target.at) for shooter in shooters)
    also = tuple(keyword.rule.paragraph for keyword in keywords(weapon.special) if keyword.rule.paragraph)
    rule = "5.5" if first.sightline.target.flying else "3.2"
    return Event(text, rule, battle.squad_of(shooters[0]).side, also=also, effect=Fired(lines))
