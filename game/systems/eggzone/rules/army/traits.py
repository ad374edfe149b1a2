"""What keywords let a weapon or a unit do. The rules read these, and never a keyword's name."""

from msgspec import Struct


class Traits(Struct, frozen=True):
    # Of a weapon
    hits_aircraft: bool = False  # and so reacts to them
    reacts_to_infantry: bool = False
    is_indirect: bool = False
    sees_through_squad: bool = False
    reaches_inside: bool = False  # at infantry who are in a building but not at a wall
    burns: int = 0  # flat damage to a garrison, which it may fire into with friends inside
    template: float = 0.0  # the radius of its blast
    bursts: int = 1
    uses: int | None = None  # in a game
    mount: int = 0  # of the profiles that share one, a model fires one
    is_small_arms: bool = False  # 7.8 gives these up
    is_improvised: bool = False
    stand_in_energy: int | None = None  # where the card prints none, since it goes by the target
    # Of a unit
    link: float = 3.0  # 1.8
    is_large: bool = False
    is_fast: bool = False
    is_gate: bool = False
    is_rare: bool = False
    is_hovercraft: bool = False
    may_command: bool = False
    stands_and_fights: bool = False
    search: int = 0
    infiltrates: float | None = None
    drops_from: float | None = None  # how far past a half move its aircraft may fly, to drop it unlanded
