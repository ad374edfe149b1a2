"""Every special rule on a card: those that Egg Zone changes (10.5, 12), and the base game's.

Each is defined here and nowhere else. It grants `Traits`, changes an `Attack`, or both, and the odds, dice,
overlays and log follow from those.
"""

from collections.abc import Callable
from dataclasses import dataclass

from game.records import replace
from game.systems.eggzone.rules.army.attack import Attack, AttackKind
from game.systems.eggzone.rules.army.traits import Traits


@dataclass(frozen=True)
class Keyword:
    """A keyword is a special rule as one card spells it, such as `Devastator-2 (Infantry, Scenery)`."""

    rule: "SpecialRule"
    number: int  # 0 if it has none
    words: tuple[str, ...]  # the words in brackets


@dataclass(frozen=True)
class SpecialRule:
    """The definition of a special rule. To add one, put it in `WEAPON_RULES` or `UNIT_RULES`."""

    name: str
    paragraph: str  # the Egg Zone rule that bears on it, or "" if it is as in the base game
    summary: str  # what it does, in words for the player, as a text for `HouseRules.fill`
    grants: Callable[[Traits, int], Traits] | None = None  # adds its traits, given the keyword's number
    # Changes an attack by the weapon, or on the unit.
    effect: Callable[[Attack, Keyword], Attack] | None = None
    # Shown with the odds if `effect` changed the attack. It is filled too, and may use {number} and {energy}.
    note: str = ""
    example: str = ""  # how to spell it; giving one makes a number compulsory
    words: tuple[str, ...] = ()  # the words that may follow it in brackets
    abbreviation: str = ""
    with_number: str = ""  # the summary for a keyword that has a number, as the glossary words it


TARGET_TYPES = (
    *("Infantry", "Vehicle", "Tank", "Skimmer", "Walker", "Aircraft", "Large", "Behemoth"),
    *("Scenery", "Flammable Scenery", "All"),
)


def _multiply_damage(attack: Attack, multiple: int, *types: str) -> Attack:
    """Multiply the damage if the target is of one of the types, or none is named. Multiples do not stack."""
    applies = not types or {"All", *attack.target.types}.intersection(types)
    return replace(attack, damage_multiplier=max(attack.damage_multiplier, multiple)) if applies else attack


def _ignore_cover(attack: Attack, *kinds: str) -> Attack:
    """Take the named kinds of cover away from the target, or all of them if none is named."""
    ignored = {"Soft", "Body", "Hull"} if "All" in kinds or not kinds else set(kinds)
    return replace(
        attack,
        soft_cover_rule="" if "Soft" in ignored else attack.soft_cover_rule,
        body_cover=attack.body_cover and "Body" not in ignored,
        hull_down=attack.hull_down and "Hull" not in ignored,
    )


def _apply_aa(attack: Attack, _: Keyword) -> Attack:
    """Make an AA weapon ignore some of the target's Evasion (12.3)."""
    ignored = min(attack.target.evasion, attack.rules.aa_evasion_ignored)
    return replace(attack, evasion_ignored=max(attack.evasion_ignored, ignored))


def _apply_flame(attack: Attack, _: Keyword) -> Attack:
    """Make a Flame weapon ignore Evasion, soft cover and body cover (12.6)."""
    return replace(_ignore_cover(attack, "Soft", "Body"), evasion_ignored=attack.target.evasion)


def _apply_grav(attack: Attack, _: Keyword) -> Attack:
    """Set a Grav weapon's energy and damage by the bulk of its target."""
    bulk = attack.target.bulk
    if bulk <= 14:
        return replace(attack, energy=5 if bulk <= 10 else 8)
    if bulk <= 17:
        return _multiply_damage(replace(attack, energy=10), 2, "Large")
    return _multiply_damage(
        _multiply_damage(replace(attack, energy=11), 2, "Vehicle", "Behemoth"), 3, "Scenery"
    )


def _apply_dodge(attack: Attack, keyword: Keyword) -> Attack:
    """Use Dodge against CQB or masonry if it is better than the passive save, and never both (12.1)."""
    can_dodge = attack.kind in (AttackKind.CQB, AttackKind.MASONRY)
    if not can_dodge or keyword.number >= (attack.target.passive_save or 7):
        return attack
    return replace(attack, target=replace(attack.target, passive_save=keyword.number))


WEAPON_RULES = (
    SpecialRule(
        "AA",
        "12.3",
        "May shoot at flying aircraft, and react as they move."
        "{aa_evasion_ignored: Ignores # of any Evasion.|}",
        lambda traits, _: replace(traits, hits_aircraft=True),
        _apply_aa,
    ),
    SpecialRule(
        "Airburst",
        "",
        "May shoot at infantry deep in a building, as if they were at a wall.",
        lambda traits, _: replace(traits, reaches_inside=True),
    ),
    SpecialRule(
        "Alt",
        "",
        "A model fires only one of the profiles with this number in a turn.",
        lambda traits, number: replace(traits, mount=number),
        example="Alt-1",
        with_number="In a turn, a model fires only one of its weapons that are marked Alt-{number}.",
    ),
    SpecialRule(
        "Area",
        "12.4",
        "A hit strikes all within a {blast_radius} radius, friends too. "
        "A miss{blast_wild_miss: that rolled over #|} hits only its target"
        "{blast_miss_energy_cut:, with # less energy|}.",
        lambda traits, _: replace(traits, has_template=True),
        lambda attack, _: replace(attack, near_misses_hit=True),
        "a near miss hits{blast_miss_energy_cut:, at −# energy|}",
    ),
    SpecialRule(
        "Articulated",
        "12.5",
        "Sees through its whole squad, and over barricades that are nearer to it than to the target.",
        lambda traits, _: replace(traits, sees_through_squad=True),
    ),
    SpecialRule(
        "Cover",
        "",
        "Ignores the cover named: Soft from terrain or a wall, Hull from being partly hidden, or Body.",
        effect=lambda attack, keyword: _ignore_cover(attack, *keyword.words),
        note="ignored",
        words=("Soft", "Body", "Hull", "All"),
    ),
    SpecialRule(
        "Destroyer",
        "12.9",
        "A hit that rolled this number does double damage with no damage roll, if it could damage at all.",
        effect=lambda attack, keyword: replace(attack, doubles_from_hit=keyword.number),
        note="a {number}+ to hit doubles",
        example="Destroyer 5+",
        with_number="A hit die of {number} or more does double damage with no damage roll, "
        "if it could damage at all.",
    ),
    SpecialRule(
        "Devastator",
        "12.8",
        "Multiplies its damage against the types named.",
        effect=lambda attack, keyword: _multiply_damage(attack, keyword.number, *keyword.words),
        note="damage ×{number}",
        example="Devastator-2",
        with_number="Its damage is multiplied by {number} against the types named.",
        words=TARGET_TYPES,
    ),
    SpecialRule(
        "Flame",
        "12.6",
        "Ignores Evasion, soft cover and body cover. Reaches infantry deep in a building, and may react to "
        "infantry on the move.{flame_damage: A garrison that it fires into takes # damage "
        "{each_flame_burns:from each weapon|from the whole squad}.|}",
        lambda traits, _: replace(traits, reaches_inside=True, reacts_to_infantry=True, burns_garrisons=True),
        _apply_flame,
        "no Evasion, soft or body cover",
    ),
    SpecialRule(
        "Focus",
        "12.7",
        "Each hit given up adds this much energy to another, up to {focus_limit} or "
        "{focus_multiple:(/# times )}the weapon's own.",
        effect=lambda attack, keyword: replace(attack, focus=keyword.number),
        example="Focus-3",
        with_number="Hits can be combined: each one given up adds {number} energy to another, "
        "up to {focus_limit} or {focus_multiple:(/# times )}the weapon's own.",
    ),
    SpecialRule(
        "Grav",
        "",
        "Its energy is 5, 8, 10 or 11, rising with the target's armour and starting DP.",
        lambda traits, _: replace(traits, stand_in_energy=5),
        _apply_grav,
        "energy {energy} on this target",
    ),
    SpecialRule(
        "Improvised",
        "7.8",
        "Fired from a building's wall in place of the base's Reduced weapons"
        "{improvised_aa_strength:, with at least {improvised_aa_strength:share} of its DP left|}.",
        lambda traits, _: replace(traits, is_improvised=True),
    ),
    SpecialRule(
        "Indirect",
        "",
        "May use a friendly scout's sight, or fire unseen with accuracy {unseen_accuracy}. Never reacts.",
        lambda traits, _: replace(traits, is_indirect=True),
    ),
    SpecialRule(
        "Limited",
        "",
        "Fires only this many times in a game.",
        lambda traits, number: replace(traits, uses_per_game=number),
        example="Limited-1",
        with_number="It fires in only {number} of the game's turns.",
        abbreviation="L",
    ),
    SpecialRule(
        "Penetrative",
        "",
        "However thick the armour, a 6 on the damage die gets through.",
        effect=lambda attack, _: replace(attack, six_always_damages=True),
        note="a 6 always damages",
    ),
    SpecialRule(
        "Reduced",
        "",
        "Has this many fewer shots for each DP that the base has lost.",
        lambda traits, _: replace(traits, is_small_arms=True),
        lambda attack, keyword: replace(
            attack, shots=max(attack.shots - keyword.number * attack.shooter_dp_lost, 0)
        ),
        example="Reduced-1",
        with_number="It loses {shots} for each DP that its base has lost.",
        abbreviation="RW",
    ),
    SpecialRule(
        "Strafe",
        "",
        "Fires this many times, at targets that are each within {strafe_range} of another. "
        "One may be picked again.",
        lambda traits, number: replace(traits, bursts=number),
        example="Strafe-2",
        with_number="It fires {number} times, at targets that are each within {strafe_range} of another. "
        "One may be picked again.",
    ),
    SpecialRule(
        "Tech Killer",
        "",
        "Cannot damage garrisons.",
        effect=lambda attack, _: replace(attack, harmless=attack.target.is_garrison),
        note="cannot damage it",
    ),
)

UNIT_RULES = (
    SpecialRule(
        "Access",
        "4.1",
        "A gate. Squads that enter it wait safely off the table, and leave by any gate of their class.",
        lambda traits, _: replace(traits, is_gate=True),
    ),
    SpecialRule(
        "Bloodthirsty",
        "",
        "Never leaves a garrison that holds enemies{bloodthirsty_penalty:, and searches at −#|}.",
        lambda traits, _: replace(traits, is_bloodthirsty=True),
    ),
    SpecialRule(
        "Call-In", "", "Not applied: its wording is not to hand. The referee tools can stand in for it."
    ),
    SpecialRule(
        "Command Centre", "", "May carry a commander.", lambda traits, _: replace(traits, may_command=True)
    ),
    SpecialRule(
        "Dodge",
        "12.1",
        "A save against CQB and falling masonry, in place of a worse passive save.",
        effect=_apply_dodge,
        note="saves on {number}+",
        example="Dodge 4+",
        with_number="It ignores damage from CQB and falling masonry on a {number} or more.",
    ),
    SpecialRule(
        "Fast",
        "12.2",
        "A fast mover, which waits at a table edge and attacks in straight runs.",
        lambda traits, _: replace(traits, is_fast=True),
    ),
    SpecialRule(
        "Hovercraft",
        "10.5",
        "Its passengers may shoot in the turn that they disembark"
        "{hovercraft_penalty:, needing # more to hit|}.",
        lambda traits, _: replace(traits, is_hovercraft=True),
    ),
    SpecialRule(
        "Infiltrate",
        "",
        "With no transport, it may be set up this far from its own edge before turn 1.",
        lambda traits, number: replace(traits, infiltrate_distance=number),
        example='Infiltrate 6"',
        with_number="With no transport, it may be set up {number}″ from its own edge before turn 1.",
    ),
    SpecialRule(
        "Large",
        "3.3",
        "Never has cover, and sees from its full height.",
        lambda traits, _: replace(traits, is_large=True),
    ),
    SpecialRule(
        "Rapid Insertion",
        "",
        "Disembarks with no landing, hot zone or not. Its aircraft may fly this much further than "
        "{half_move:share} of its move.",
        lambda traits, number: replace(traits, rapid_insertion_leeway=number),
        with_number="Disembarks with no landing, hot zone or not. Its aircraft may fly {number}″ further "
        "than {half_move:share} of its move.",
    ),
    SpecialRule(
        "Rare",
        "",
        "An army's limit on such squads is {rare_squads} under {rare_medium_points} points, "
        "{rare_squads_medium} under {rare_large_points}, or else {rare_squads_large}.",
        lambda traits, _: replace(traits, is_rare=True),
    ),
    SpecialRule(
        "Resilient",
        "",
        "Never takes double damage.",
        effect=lambda attack, _: replace(attack, doubles=False),
        note="no double damage",
    ),
    SpecialRule(
        "Tough",
        "",
        "Falling masonry that damages it is rolled again.",
        effect=lambda attack, _: replace(attack, must_confirm_damage=attack.kind is AttackKind.MASONRY),
        note="damage is rolled again",
    ),
    SpecialRule(
        "Wide",
        "",
        "Its coherency is {wide_coherency}.",
        lambda traits, _: replace(traits, is_wide=True),
    ),
)
