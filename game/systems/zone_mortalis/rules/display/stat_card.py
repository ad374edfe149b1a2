"""A model's stat card: its characteristics, its weapons, and what applies to it at present."""

from collections.abc import Iterator

from game.engine.glossary import load_glossary
from game.engine.marks import Row, Tone
from game.engine.scene import StatCard
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.zone_mortalis.rules.army.attack import NEVER
from game.systems.zone_mortalis.rules.army.forces import Profile, Weapon, WeaponType
from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.display.movement import situation_rows
from game.systems.zone_mortalis.rules.queries.modifiers import strength_of
from game.systems.zone_mortalis.rules.state.battle import Battle
from game.table.measure import inches
from game.words import and_list, count_of, with_sign

COLUMNS = "Weapon", "Range", "S", "AP", "D"


def card(battle: Battle, piece: str) -> StatCard:
    """Return the card of a model, or of a unit's first living model."""
    model = battle.model_for(piece)
    soldier, model_state = battle.soldiers[model], battle.models.get(model)
    profile, force = soldier.profile, battle.setup.forces[soldier.side]
    keywords = ", ".join(word.capitalize() for word in profile.keywords)
    subtitle = battle.name(soldier.unit), keywords, f"{soldier.points} pts"
    return StatCard(
        soldier.name,
        " · ".join(part for part in subtitle if part and part != soldier.name),
        soldier.side,
        stats(profile, model_state.wounds if model_state else 0),
        COLUMNS,
        tuple(weapon_line(weapon, profile) for weapon in soldier.weapons[:-1] or soldier.weapons),
        (
            *abilities(profile),
            Row(f"{force.faction}: reaction fire on {initiative(force.faction)} or less", rule="Z6.3"),
            *_status_rows(battle, soldier.unit),
        ),
        load_glossary("zone-mortalis"),
    )


def stats(profile: Profile, wounds: int) -> tuple[tuple[str, str], ...]:
    """Return the label and value of each characteristic, for a model with `wounds` left."""
    return (
        ("M", inches(profile.move)),
        ("WS", _format_roll(profile.ws)),
        ("BS", _format_roll(profile.bs)),
        ("S", str(profile.strength)),
        ("T", str(profile.toughness)),
        ("W", f"{wounds}/{profile.wounds}" if wounds < profile.wounds else str(wounds)),
        ("A", str(profile.attacks)),
        ("Ld", str(profile.leadership)),
        ("Sv", _format_roll(profile.save)),
    )


def weapon_line(weapon: Weapon, bearer: Profile) -> tuple[tuple[str, ...], str, bool]:
    """Return a weapon's entry on a card: its columns, its small print, and False, as it is never spent."""
    is_melee = weapon.type is WeaponType.MELEE
    reach, ap = "melee" if is_melee else inches(weapon.range), with_sign(weapon.ap) if weapon.ap else "0"
    small_print = [weapon.type.title() if is_melee else f"{weapon.type.title()} {weapon.shots}"]
    if weapon.to_hit:
        small_print.append(f"{with_sign(weapon.to_hit)} to hit")
    if weapon.extra_attacks:
        small_print.append(count_of(weapon.extra_attacks, "more attack"))
    if weapon.hits_automatically:
        small_print.append("hits automatically")
    return (
        (weapon.name, reach, str(strength_of(weapon, bearer)), ap, weapon.damage),
        ", ".join(small_print),
        False,
    )


def abilities(profile: Profile) -> Iterator[Row]:
    if profile.invulnerable:
        yield Row(f"Invulnerable save of {_format_roll(profile.invulnerable)}", rule="Z5.5")
    if profile.aura:
        yield Row(f"Aura: friends within {inches(profile.aura)} re-roll hit rolls of 1", rule="Z5.8")
    if profile.deep_strike:
        yield Row("May deep strike", rule="Z4.4")
    if profile.void_hardened:
        yield Row("Void Hardened: no extra AP against it in the void", rule="Z9.1")


def _status_rows(battle: Battle, unit: UnitId) -> Iterator[Row]:
    turn = battle.turn
    actions = (
        ("Advanced", turn.advanced, "Z4.2"),
        ("Fell back", turn.fell_back, "Z4.3"),
        ("Charged", turn.charged, "Z7.1"),
    )
    yield from (
        Row(f"{action} this turn", rule=rule, tone=Tone.WARN)
        for action, units, rule in actions
        if unit in units
    )
    if enemies := battle.engaged_with(unit):
        yield Row(f"Engaged with {and_list(map(battle.name, enemies))}", rule="Z1.3", tone=Tone.WARN)
    if lost := turn.lost.get(unit):
        yield Row(
            f"Lost {count_of(lost, 'model')} this turn, to add to its morale die", rule="Z7.4", tone=Tone.WARN
        )
    for row in situation_rows(battle, unit) if battle.places_of(unit) else ():
        tone = Tone.WARN if row.tone in (Tone.WARN, Tone.BAD) else Tone.PLAIN
        yield Row(f"{row.label}: {row.value}" if row.value else row.label, rule=row.rule, tone=tone)


def _format_roll(needed: int) -> str:
    return "–" if needed >= NEVER else f"{needed}+"
