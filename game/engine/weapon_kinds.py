"""Telling from its name what a weapon looks and sounds like, so that players' own data needs no more."""

import re
from functools import lru_cache

from game.engine.events import WeaponKind

# The first kind that matches wins, so that a plasma mortar lobs its shots and a rail repeater is a railgun.
_WORDS = {
    WeaponKind.MELEE: r"[ck]law|blade|sword|fist|jaws|clamp|proboscis|gladius|grav-hammer|thrust cutter",
    WeaponKind.FLAME: r"flame|incendiary|acid|spray|hose\b|\bvent\b",
    WeaponKind.MISSILE: r"missile|rocket|rokkit|\brpg|torpedo|point defence|bunker buster",
    WeaponKind.ARTILLERY: r"mortar|howitzer|bomb|grenade|shell|orbital|frag\b|explosive",
    WeaponKind.RAILGUN: r"\brail|gauss|sniper|sharpshooter|longreach",
    WeaponKind.BEAM: (
        r"\blas|beam|particle|thermal|melta|tesla|\barc\b|microwave|disintegrator|gravity|sonic|heavenfire"
        r"|electro|wraith|projector|agitator|dragon"
    ),
    WeaponKind.PLASMA: r"plasma|\bion\b|photon|energy|neutron|bradyon|disruption|nanomachine|charged|blaster",
    WeaponKind.GATLING: (
        r"gatling|minigun|chaingun|rotary|machine ?gun|repeater|autocannon|[hs]mg\b|flak|assault cannon"
        r"|\baa\b|hailstorm"
    ),
    WeaponKind.GUN: r"rifle|carbine|pistol|smoothbore|magnum",
}
_STREAM_SHOTS = 3  # a weapon with this many shots pours them out


@lru_cache(maxsize=512)
def weapon_kind(name: str, shots: int = 1) -> WeaponKind:
    """Return the kind that a weapon's name suggests, or failing that its number of shots."""
    for kind, words in _WORDS.items():
        if re.search(words, name, re.IGNORECASE):
            return kind
    return WeaponKind.GATLING if shots >= _STREAM_SHOTS else WeaponKind.GUN
