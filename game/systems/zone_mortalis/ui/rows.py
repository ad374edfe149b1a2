"""Profiles, weapons and forces as rows of a list."""

from collections import Counter

from game.draw import palette
from game.systems.zone_mortalis.rules.army.forces import Force, Model, Profile, Weapon, WeaponType
from game.systems.zone_mortalis.rules.army.initiative import initiative
from game.systems.zone_mortalis.rules.display.stat_card import stats
from game.ui.forces.editing import portrait
from game.ui.widgets import Column, Ui, trimmed


def weapon_names(model: Model) -> str:
    """Return the names of a model's weapons, as one line."""
    return ", ".join(weapon.name for weapon in model.weapons) or "Unarmed"


def allegiance(force: Force) -> str:
    return f"{force.faction} · initiative {initiative(force.faction)}"


def characteristics(profile: Profile) -> dict[str, str]:
    """Return a profile's characteristics, by their abbreviations."""
    return dict(stats(profile, profile.wounds))


def abilities(profile: Profile) -> str:
    """Return a profile's keywords, base and special rules, as one line."""
    parts = [
        *(keyword.capitalize() for keyword in profile.keywords),
        f"{profile.base:g} mm base",
        f"{profile.invulnerable}+ invulnerable save" if profile.invulnerable else "",
        f"{profile.aura:g}″ aura" if profile.aura else "",
        "Deep strike" if profile.deep_strike else "",
        "Void Hardened" if profile.void_hardened else "",
    ]
    return " · ".join(filter(None, parts))


def small_print(weapon: Weapon) -> str:
    """Return a weapon's range, type and other stats, as one line."""
    is_melee = weapon.type is WeaponType.MELEE
    parts = [
        "Melee" if is_melee else f"{weapon.range:g}″ {weapon.type.title()} {weapon.shots}",
        f"S {weapon.strength.replace('x', '×')}",
        f"AP {weapon.ap}",
        f"D {weapon.damage}",
        f"{weapon.to_hit:+} to hit" if weapon.to_hit else "",
        f"{weapon.extra_attacks:+} A" if weapon.extra_attacks else "",
        "always hits" if weapon.hits_automatically else "",
        "indirect" if weapon.indirect else "",
    ]
    return " · ".join(filter(None, parts)).replace("-", "−")


def draw_roster(ui: Ui, column: Column, force: Force, side: int) -> None:
    for i, unit in enumerate(force.units):
        row = column.take(26).move(0, 3)
        ui.text(unit.name, trimmed(row, right=50), 13, bold=True)
        ui.text(str(unit.points), row, 12, palette.DIM, align="right")
        for j, (model, count) in enumerate(Counter(unit.models).items()):
            ui.add(
                f"roster {side}/{i}.{j}",
                row := column.take(34),
                tip=f"{weapon_names(model)}\n{abilities(model.profile)}",
            )
            row = portrait(ui, row, model.profile.art, side)
            ui.text(f"{count} × {model.profile.name}", row.move(0, -7), 12.5)
            ui.text(weapon_names(model), row.move(0, 8), 11, palette.DIM)
