"""The edits that the force picker makes. None is refused: `limits` says what is wrong with the result."""

from game.records import replace
from game.systems.deadzone.rules.army.forces import Force, Model, Profile, Role

_RANKS = Role.LEADER, Role.SPECIALIST, Role.EQUIPMENT, Role.TROOPER


def with_one_more(force: Force, profile: Profile) -> Force:
    """Return the force with a model added.

    It goes after others of its type, or else after those of its rank and above.
    """
    rank, models = _RANKS.index(profile.role), force.models
    seniors = [i for i, model in enumerate(models) if _RANKS.index(model.profile.role) <= rank]
    index = max(_indices_of(force, profile) or seniors, default=-1) + 1
    return replace(force, models=(*models[:index], Model(profile), *models[index:]))


def with_one_fewer(force: Force, profile: Profile) -> Force:
    """Return the force with one model of a type removed: the last of those with the fewest grenades."""
    indices = _indices_of(force, profile)[::-1]
    return without(force, min(indices, key=lambda i: force.models[i].grenades)) if indices else force


def without(force: Force, index: int) -> Force:
    return replace(force, models=force.models[:index] + force.models[index + 1 :])


def with_grenades(force: Force, index: int, grenades: int) -> Force:
    models = force.models
    return replace(
        force, models=(*models[:index], replace(models[index], grenades=grenades), *models[index + 1 :])
    )


def _indices_of(force: Force, profile: Profile) -> list[int]:
    return [i for i, model in enumerate(force.models) if model.profile.name == profile.name]
