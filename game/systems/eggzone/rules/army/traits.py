"""The abilities that special rules grant. The rest of the game reads these, and never a keyword's name."""

from msgspec import Struct


class Traits(Struct, frozen=True):
    """What its special rules let a weapon or a unit do. The defaults are for one with no special rules.

    Read it as `weapon.traits` or `unit.traits`. The comments name the rule in `special_rules` that sets each
    field.
    """

    # A weapon's traits
    hits_aircraft: bool = False  # AA: it may shoot at flying aircraft, and react to them (5.5)
    reacts_to_infantry: bool = False  # Flame (12.6)
    is_indirect: bool = False
    sees_through_squad: bool = False  # Articulated (12.5)
    reaches_inside: bool = False  # Airburst, Flame: it may hit infantry who are not at a wall
    burns_garrisons: bool = False  # Flame: it damages one with no roll, even with friends inside (12.6)
    has_template: bool = False  # Area: a hit strikes all that is near its target (12.4)
    bursts: int = 1  # Strafe: how many times it fires
    uses_per_game: int | None = None  # Limited: how many times it may fire in a game
    mount: int = 0  # Alt: a model fires only one of the profiles that share this number
    is_small_arms: bool = False  # Reduced: infantry may give up all such weapons for an AA shot (7.8)
    is_improvised: bool = False  # it is that AA shot (7.8)
    stand_in_energy: int | None = None  # Grav: the energy to list, since the real one depends on the target
    # A unit's traits
    is_wide: bool = False  # Wide: its models may be further apart (1.8)
    is_large: bool = False
    is_fast: bool = False  # Fast: it is a fast mover (6, 12.2)
    is_gate: bool = False  # Access: it is a Shaltari gate
    is_rare: bool = False
    is_hovercraft: bool = False  # its passengers may disembark and shoot (10.5)
    may_command: bool = False  # Command Centre: it may carry a commander
    is_bloodthirsty: bool = False  # Bloodthirsty: it searches badly, and never leaves enemies in a garrison
    infiltrate_distance: float | None = None  # Infiltrate: how far from its edge it may be set up
    # Rapid Insertion: how far past a half move its aircraft may fly and still drop it, without landing.
    rapid_insertion_leeway: float | None = None
