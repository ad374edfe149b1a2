"""What a force may hold (D2.1 to D2.4). Each refusal says what would mend it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.deadzone.rules.army.forces import Force, Model, Profile, Role, Skill
from game.words import count_of

MAX_MODELS = 30
MAX_GRENADES = 2  # the most that may be bought for one model


class ForceLimits(NamedTuple):
    """What a force is checked against: the budget, and which models each faction has."""

    budget: int
    factions: Mapping[str, str]  # the faction of each type of model, by the type's name


class Slots(NamedTuple):
    """Slots are how many specialists and troopers a force may take, of each type."""

    specialists: int
    troopers: int

    def of(self, role: Role) -> int:
        return self.specialists if role is Role.SPECIALIST else self.troopers


class TypeLimit(NamedTuple):
    """A type limit is how many models of one type a force has, and the most that it may have."""

    taken: int
    maximum: int | None  # None for leaders, which only points limit

    @property
    def is_exceeded(self) -> bool:
        return self.maximum is not None and self.taken > self.maximum

    @property
    def is_spent(self) -> bool:
        return self.maximum is not None and self.taken >= self.maximum


LEADERLESS, NORMAL, ELITE, LEGION = Slots(1, 2), Slots(2, 6), Slots(4, 4), Slots(4, 8)


def slots_from(leader: Profile) -> Slots:
    """Return the slots that a leader gives. One with both skills counts as Legion, which is never worse."""
    return LEGION if Skill.LEGION in leader.skills else ELITE if Skill.ELITE in leader.skills else NORMAL


def slots(force: Force) -> Slots:
    """Return a force's slots.

    Its leaders' slots add up, and replace those of a force with no leader (D2.2).
    """
    by_leader = [slots_from(leader) for leader in leaders(force)] or [LEADERLESS]
    return Slots(sum(given.specialists for given in by_leader), sum(given.troopers for given in by_leader))


def describe_slots(force: Force) -> str:
    """Return a sentence, without its full stop, that says what slots a force has and why."""
    allowed = slots(force)
    leadership = _describe_leadership(force)
    return (
        f"{leadership[0].upper()}{leadership[1:]} it may have {allowed.specialists} of each type of "
        f"specialist, and {allowed.troopers} of each type of trooper"
    )


def cost(force: Force, model: Model) -> int:
    """Return a model's cost in points, with the grenades bought for it."""
    return model.profile.points + model.grenades * force.grenade_points


def leaders(force: Force) -> list[Profile]:
    return [model.profile for model in force.models if model.profile.role is Role.LEADER]


def type_limit(force: Force, profile: Profile) -> TypeLimit:
    """Return how many models of a type a force has, and how many it may have (D2.2, D2.3)."""
    taken = _count(force, profile.name)
    if profile.role is Role.LEADER:
        return TypeLimit(taken, None)
    if profile.role is Role.EQUIPMENT:
        return TypeLimit(taken, _count(force, profile.comes_with))
    return TypeLimit(taken, slots(force).of(profile.role))


def check_points(force: Force, budget: int) -> Verdict:
    if (over := force.points - budget) <= 0:
        return ALLOWED
    text = (
        f"The force costs {force.points} points, and the budget is {budget}. "
        f"Drop models or grenades worth {count_of(over, 'point')}"
    )
    return refused("D2.1", text, force.points, budget)


def check_size(force: Force) -> Verdict:
    if (size := len(force.models)) > MAX_MODELS:
        text = f"A force has at most {MAX_MODELS} models, and this has {size}. Drop {size - MAX_MODELS}"
        return refused("D2.1", text, size, MAX_MODELS)
    if all(model.profile.role is Role.EQUIPMENT for model in force.models):
        return refused(
            "D2.1", "A force needs a model that can act. Add a leader, a specialist or a trooper", 0, 1
        )
    return ALLOWED


def check_type_limit(force: Force, profile: Profile) -> Verdict:
    """Check that a force does not have too many models of one type (D2.2, D2.3)."""
    taken, maximum = allowed = type_limit(force, profile)
    if maximum is None or not allowed.is_exceeded:
        return ALLOWED
    has, drop = f"The force has {taken} × {profile.name}", f"Drop {taken - maximum}"
    if profile.role is Role.EQUIPMENT:
        owner, lacking = profile.comes_with, count_of(taken - maximum, profile.comes_with)
        problem = f"{has}, but {count_of(maximum, owner)}, and each {owner} brings only one"
        text = f"{problem}. {drop}, or add {lacking}"
        return refused("D2.3", text, taken, maximum)
    remedy = "add another leader" if leaders(force) else "add a leader"
    leadership = _describe_leadership(force)
    text = (
        f"{has}, and {leadership} it may have {maximum} of each type of {profile.role}. {drop}, or {remedy}"
    )
    return refused("D2.2", text, taken, maximum)


def check_grenades(model: Model) -> Verdict:
    profile, bought = model.profile, model.grenades
    if bought and (profile.shoot is None or profile.role is Role.EQUIPMENT):
        cause = "has no Shoot figure" if profile.shoot is None else "is equipment"
        text = f"{profile.name} {cause}, so it cannot throw a grenade. Buy them for another model"
        return refused("D2.3", text, bought, 0)
    if bought > MAX_GRENADES:
        text = (
            f"A model may buy {MAX_GRENADES} grenades, and {profile.name} has bought {bought}. "
            f"Drop {bought - MAX_GRENADES}"
        )
        return refused("D2.3", text, bought, MAX_GRENADES)
    return ALLOWED


def check_faction(force: Force, profile: Profile, force_limits: ForceLimits) -> Verdict:
    if (faction := force_limits.factions.get(profile.name, force.faction)) == force.faction:
        return ALLOWED
    text = (
        f"{profile.name} belongs to the {faction}, and this is a force of the {force.faction} alone. Drop it"
    )
    return refused("D2.4", text, _count(force, profile.name), 0)


def force_faults(force: Force, force_limits: ForceLimits) -> list[Verdict]:
    """Return a refusal for every rule that a force breaks, in the order of the rules."""
    faults = dict.fromkeys(verdict for verdict in _verdicts(force, force_limits) if not verdict)
    return sorted(faults, key=lambda fault: fault.rule)


def check_model(force: Force, model: Model, force_limits: ForceLimits) -> Verdict:
    """Return the first refusal that involves a model, leaving the budget aside."""
    return first_refusal(_model_verdicts(force, model, force_limits))


def check_one_more(force: Force, profile: Profile, budget: int) -> Verdict:
    """Check that a force has room for one more model of a type.

    A refusal speaks of the force before the addition.
    """
    if (allowed := type_limit(force, profile)).is_spent:
        if profile.role is Role.EQUIPMENT:
            return refused("D2.3", f"Each {profile.name} needs its own {profile.comes_with}", *allowed)
        leadership = _describe_leadership(force)
        text = f"{leadership} the force may have {allowed.maximum} of each type of {profile.role}"
        return refused("D2.2", f"One more would be too many: {text}", *allowed)
    if (total := force.points + profile.points) > budget:
        return refused(
            "D2.1", f"One more would make {total} points, and the budget is {budget}", total, budget
        )
    if (size := len(force.models)) >= MAX_MODELS:
        return refused("D2.1", f"A force has at most {MAX_MODELS} models", size, MAX_MODELS)
    return ALLOWED


def _verdicts(force: Force, force_limits: ForceLimits) -> Iterator[Verdict]:
    yield check_points(force, force_limits.budget)
    yield check_size(force)
    for model in dict.fromkeys(force.models):
        yield from _model_verdicts(force, model, force_limits)


def _model_verdicts(force: Force, model: Model, force_limits: ForceLimits) -> Iterator[Verdict]:
    yield check_type_limit(force, model.profile)
    yield check_grenades(model)
    yield check_faction(force, model.profile, force_limits)


def _count(force: Force, name: str) -> int:
    return sum(model.profile.name == name for model in force.models)


def _describe_leadership(force: Force) -> str:
    """Return the words for who leads a force, which explain its slots."""
    match leaders(force):
        case []:
            return "with no leader"
        case [leader]:
            kind = {NORMAL: "a normal", ELITE: "an Elite", LEGION: "a Legion"}[slots_from(leader)]
            return f"under {kind} leader"
        case several:
            return f"under its {len(several)} leaders"
