"""A model's card: its stats, its weapons and its present condition."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.glossary import load_glossary
from game.engine.marks import Row, Tone
from game.engine.scene import StatCard
from game.systems.deadzone.rules.army.forces import Profile, Skill
from game.systems.deadzone.rules.effects.aggression import describe_aggression, rule_of
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import name_of
from game.words import count_of

SKILLS = {
    Skill.ELITE: ("allows 4 of each specialist and 4 of each trooper", "D2.2"),
    Skill.LEGION: ("allows 4 of each specialist and 8 of each trooper", "D2.2"),
    Skill.SNIPER: ("+2 Shoot dice", "D5.3"),
    Skill.MARKSMAN: ("+1 Shoot die", "D5.3"),
    Skill.BRAWLER: ("+1 Fight die", "D5.6"),
    Skill.TOUGH: ("ignores 1 damage of each attack", "D5.5"),
    Skill.REALLY_TOUGH: ("ignores 2 damage of each attack", "D5.5"),
    Skill.FRAGILE: ("any damage kills it", "D5.5"),
    Skill.SHIELD: ("3 dice, and each 6+ stops 1 damage", "D5.5"),
    Skill.FAST: ("Sprint is a short action", "D4.2"),
    Skill.AGILE: ("one Sprint or Climb is a short action", "D4.2"),
    Skill.SLOW: ("cannot Sprint or Climb", "D4.2"),
    Skill.JUMP_PACK: ("a Move may go up or down a level", "D4.3"),
    Skill.TELEPORT: ("any 2 cubes, as a long action", "D4.4"),
    Skill.SPOTTER: ("+1 die to Blaze Away at a cube that it sees", "D5.4"),
    Skill.DISCIPLINE: ("may Get Mean to calm down", "D7.2"),
    Skill.SENTRY: ("only fires, at the first enemy to move in sight", "D5.7"),
}


def profile_card(profile: Profile, side: int) -> StatCard:
    """Return the card for a type of model, outside any game."""
    weapons = [
        (
            (weapon.name, str(weapon.range), str(weapon.ap)),
            ", ".join(map(str.capitalize, weapon.traits)) or "Shoots or blazes away",
            False,
        )
        for weapon in profile.weapons
    ]
    if profile.melee_ap:
        weapons.append((("Melee", "–", str(profile.melee_ap)), "In its own cube", False))
    skills = (
        Row(f"{skill.capitalize()}: {SKILLS[skill][0]}", rule=SKILLS[skill][1]) for skill in profile.skills
    )
    return StatCard(
        profile.name,
        f"{profile.role.capitalize()} · {profile.points} pts",
        side,
        (
            ("Shoot", _format_stat(profile.shoot)),
            ("Fight", _format_stat(profile.fight)),
            ("Surv", _format_stat(profile.survive)),
            ("Arm", str(profile.armour)),
            ("Size", str(profile.size)),
            ("Cmd", "-".join(map(str, profile.command)) if any(profile.command) else "–"),
        ),
        ("Weapon", "Range", "AP"),
        tuple(weapons),
        tuple(skills),
        load_glossary("deadzone"),
    )


def card(battle: Battle, piece: str) -> StatCard:
    """Return the card for a model in a game, with its place and condition."""
    model = ModelId(piece)
    basic = profile_card(battle.profile(model), battle.side_of(model))
    place = (
        f" · in {name_of(battle.squares[model])}, level {battle.level(model)}"
        if model in battle.places
        else ""
    )
    return replace(
        basic,
        title=battle.name(model),
        subtitle=basic.subtitle + place,
        notes=(*_condition_rows(battle, model), *basic.notes),
    )


def _condition_rows(battle: Battle, model: ModelId) -> Iterator[Row]:
    if aggression := battle.aggression(model):
        yield Row(
            f"{aggression.word.capitalize()}: {describe_aggression(battle, aggression)}",
            rule=rule_of(aggression),
            tone=Tone.WARN,
        )
    if model in battle.models and battle.is_wounded(model):
        yield Row("Injured", rule="D5.5", tone=Tone.WARN)
    if left := battle.grenades(model):
        yield Row(f"{count_of(left, 'frag grenade')}, range {battle.figures.throw_range}", rule="D6.1")


def _format_stat(stat: int | None) -> str:
    return f"{stat}+" if stat else "–"
