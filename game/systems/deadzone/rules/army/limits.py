"""What a force may hold (D2.1 to D2.4). Each refusal says what would mend it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.engine.verdict import ALLOWED, Verdict, first_refusal, refused
from game.systems.deadzone.rules.army.forces import Force, Model, Profile, Role, Skill
from game.words import counted

MOST_MODELS = 30
MOST_GRENADES = 2  # bought for one model


class Terms(NamedTuple):
    """What a force is picked under."""

    budget: int
    factions: Mapping[str, str]  # of each type of model, by its name


class Slots(NamedTuple):
    """How many may be taken of each type."""

    specialists: int
    troopers: int

    def of(self, role: Role) -> int:
        return self.specialists if role is Role.SPECIALIST else self.troopers


class Allowance(NamedTuple):
    """One type's count in a force, against the most that the force may have."""

    taken: int
    most: int | None  # only points limit leaders

    @property
    def is_broken(self) -> bool:
        return self.most is not None and self.taken > self.most

    @property
    def is_spent(self) -> bool:
        return self.most is not None and self.taken >= self.most


LEADERLESS, NORMAL, ELITE, LEGION = Slots(1, 2), Slots(2, 6), Slots(4, 4), Slots(4, 8)


def slots_from(leader: Profile) -> Slots:
    """One with both skills counts as Legion, which is never the worse."""
    return LEGION if Skill.LEGION in leader.skills else ELITE if Skill.ELITE in leader.skills else NORMAL


def slots(force: Force) -> Slots:
    """Leaders' allowances add up, and replace the leaderless one (D2.2)."""
    each = [slots_from(leader) for leader in leaders(force)] or [LEADERLESS]
    return Slots(sum(own.specialists for own in each), sum(own.troopers for own in each))


def describe_slots(force: Force) -> str:
    own = slots(force)
    command = _command(force)
    return (
        f"{command[0].upper()}{command[1:]} it may have {own.specialists} of each type of specialist, "
        f"and {own.troopers} of each type of trooper"
    )


def cost(force: Force, model: Model) -> int:
    """With its grenades."""
    return model.profile.points + model.grenades * force.grenade_points


def leaders(force: Force) -> list[Profile]:
    return [model.profile for model in force.models if model.profile.role is Role.LEADER]


def allowance(force: Force, profile: Profile) -> Allowance:
    taken = _count(force, profile.name)
    if profile.role is Role.LEADER:
        return Allowance(taken, None)
    if profile.role is Role.EQUIPMENT:
        return Allowance(taken, _count(force, profile.comes_with))
    return Allowance(taken, slots(force).of(profile.role))


def check_points(force: Force, budget: int) -> Verdict:
    if (over := force.points - budget) <= 0:
        return ALLOWED
    text = (
        f"The force costs {force.points} points, and the budget is {budget}. "
        f"Drop models or grenades worth {counted(over, 'point')}"
    )
    return refused("D2.1", text, force.points, budget)


def check_size(force: Force) -> Verdict:
    if (size := len(force.models)) > MOST_MODELS:
        text = f"A force has at most {MOST_MODELS} models, and this has {size}. Drop {size - MOST_MODELS}"
        return refused("D2.1", text, size, MOST_MODELS)
    if all(model.profile.role is Role.EQUIPMENT for model in force.models):
        return refused(
            "D2.1", "A force needs a model that can act. Add a leader, a specialist or a trooper", 0, 1
        )
    return ALLOWED


def check_allowance(force: Force, profile: Profile) -> Verdict:
    taken, most = own = allowance(force, profile)
    if most is None or not own.is_broken:
        return ALLOWED
    has, drop = f"The force has {taken} × {profile.name}", f"Drop {taken - most}"
    if profile.role is Role.EQUIPMENT:
        owner, lacking = profile.comes_with, counted(taken - most, profile.comes_with)
        text = (
            f"{has}, but {counted(most, owner)}, and each {owner} brings only one. {drop}, or add {lacking}"
        )
        return refused("D2.3", text, taken, most)
    mend = "add another leader" if leaders(force) else "add a leader"
    text = (
        f"{has}, and {_command(force)} it may have {most} of each type of {profile.role}. {drop}, or {mend}"
    )
    return refused("D2.2", text, taken, most)


def check_grenades(model: Model) -> Verdict:
    profile, bought = model.profile, model.grenades
    if bought and (profile.shoot is None or profile.role is Role.EQUIPMENT):
        cause = "has no Shoot figure" if profile.shoot is None else "is equipment"
        text = f"{profile.name} {cause}, so it cannot throw a grenade. Buy them for another model"
        return refused("D2.3", text, bought, 0)
    if bought > MOST_GRENADES:
        text = (
            f"A model may buy {MOST_GRENADES} grenades, and {profile.name} has bought {bought}. "
            f"Drop {bought - MOST_GRENADES}"
        )
        return refused("D2.3", text, bought, MOST_GRENADES)
    return ALLOWED


def check_faction(force: Force, profile: Profile, terms: Terms) -> Verdict:
    if (own := terms.factions.get(profile.name, force.faction)) == force.faction:
        return ALLOWED
    text = f"{profile.name} belongs to the {own}, and this is a force of the {force.faction} alone. Drop it"
    return refused("D2.4", text, _count(force, profile.name), 0)


def force_faults(force: Force, terms: Terms) -> list[Verdict]:
    """Every breach, in the order of the rules."""
    faults = dict.fromkeys(verdict for verdict in _verdicts(force, terms) if not verdict)
    return sorted(faults, key=lambda fault: fault.rule)


def check_model(force: Force, model: Model, terms: Terms) -> Verdict:
    """The first breach that it has a part in, other than the budget's."""
    return first_refusal(_model_verdicts(force, model, terms))


def check_one_more(force: Force, profile: Profile, budget: int) -> Verdict:
    """Whether there is room for it. Unlike a breach, this speaks of the force as it is."""
    if (own := allowance(force, profile)).is_spent:
        if profile.role is Role.EQUIPMENT:
            return refused("D2.3", f"Each {profile.name} needs its own {profile.comes_with}", *own)
        text = f"{_command(force)} the force may have {own.most} of each type of {profile.role}"
        return refused("D2.2", f"One more would be too many: {text}", *own)
    if (total := force.points + profile.points) > budget:
        return refused(
            "D2.1", f"One more would make {total} points, and the budget is {budget}", total, budget
        )
    if (size := len(force.models)) >= MOST_MODELS:
        return refused("D2.1", f"A force has at most {MOST_MODELS} models", size, MOST_MODELS)
    return ALLOWED


def _verdicts(force: Force, terms: Terms) -> Iterator[Verdict]:
    yield check_points(force, terms.budget)
    yield check_size(force)
    for model in dict.fromkeys(force.models):
        yield from _model_verdicts(force, model, terms)


def _model_verdicts(force: Force, model: Model, terms: Terms) -> Iterator[Verdict]:
    yield check_allowance(force, model.profile)
    yield check_grenades(model)
    yield check_faction(force, model.profile, terms)


def _count(force: Force, name: str) -> int:
    return sum(model.profile.name == name for model in force.models)


def _command(force: Force) -> str:
    """Why the allowances are what they are."""
    match leaders(force):
        case []:
            return "with no leader"
        case [leader]:
            kind = {NORMAL: "a normal", ELITE: "an Elite", LEGION: "a Legion"}[slots_from(leader)]
            return f"under {kind} leader"
        case several:
            return f"under its {len(several)} leaders"
