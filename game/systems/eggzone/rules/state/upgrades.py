"""Bringing the set-ups in older saves and plans up to date."""

from typing import Any

from game.engine.rule_values import EARLIER_READINGS

# How the game read these rules before they had switches. Flame's switch was there, and off unless stored.
_EARLIER_READINGS = {
    "name": EARLIER_READINGS,
    "all_auxiliaries_are_free": True,
    "finds_score_once": True,
    "areas_count_whole": True,
    "deal_useless_cards": True,
    "one_model_is_enough": True,
    "passengers_walk_in": True,
    "each_flame_burns": False,
    "landed_aircraft_score": False,
}


def upgrade_setup(stored: dict[str, Any]) -> dict[str, Any]:
    """Return a stored set-up with the readings that its game was started under.

    Saves of formats 1 and 2, and plans of format 1, have four switches under `options` and no `rules`.
    """
    if not isinstance(switches := stored.get("options"), dict):
        return stored
    others = {key: value for key, value in stored.items() if key != "options"}
    return others | {"rules": _EARLIER_READINGS | switches}
