"""The edits by which a force is picked. None is refused: `limits` says what is wrong with the result."""

from game.records import replace
from game.systems.deadzone.rules.army.forces import Force, Model, Profile, Role

_RANKS = Role.LEADER, Role.SPECIALIST, Role.EQUIPMENT, Role.TROOPER


def with_one_more(force: Force, profile: Profile) -> Force:
    """It goes after others of its type, or else after those of its rank and above."""
    rank, models = _RANKS.index(profile.role), force.models
    seniors = [i for i, own in enumerate(models) if _RANKS.index(own.profile.role) <= rank]
    at = max(_places(force, profile) or seniors, default=-1) + 1
    return replace(force, models=(*models[:at], Model(profile), *models[at:]))


def with_one_fewer(force: Force, profile: Profile) -> Force:
    """The last of those with the fewest grenades goes."""
    places = _places(force, profile)[::-1]
    return without(force, min(places, key=lambda i: force.models[i].grenades)) if places else force


def without(force: Force, place: int) -> Force:
    return replace(force, models=force.models[:place] + force.models[place + 1 :])


def with_grenades(force: Force, place: int, grenades: int) -> Force:
    models = force.models
    return replace(
        force, models=(*models[:place], replace(models[place], grenades=grenades), *models[place + 1 :])
    )


def _places(force: Force, profile: Profile) -> list[int]:
    return [i for i, own in enumerate(force.models) if own.profile.name == profile.name]
