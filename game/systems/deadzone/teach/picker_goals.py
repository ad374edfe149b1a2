"""The goals and actions of a lesson in the force picker."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from game.engine.verdict import Verdict, first_refusal
from game.errors import InputError
from game.systems.deadzone.files.catalogue import MAX_BUDGET, catalogue
from game.systems.deadzone.files.forces import MAX_FILE_MODELS
from game.systems.deadzone.rules.army import editing, limits
from game.systems.deadzone.rules.army.forces import Force, Profile
from game.teach.moment import NotApplicable
from game.teach.phrases import Phrasebook
from game.teach.positions import Count, Name
from game.teach.subject import BuilderScene


class ForceListing(Struct, frozen=True, forbid_unknown_fields=True):
    """A listing is a force as a lesson's file gives it: a faction, and a count of each type of model."""

    faction: Name
    budget: Annotated[int, Meta(ge=1, le=MAX_BUDGET)] | None = None  # None for the mission's budget
    models: dict[Name, Count] = {}


class PickedForce(NamedTuple):
    """The force that the learner has picked so far, with its budget."""

    force: Force
    budget: int


class ForceChange(NamedTuple):
    """A change is the result of adding or dropping one model."""

    army: PickedForce
    profile: Profile  # the type of model that was added or dropped


FORCE_GOALS = Phrasebook[Verdict]("a goal for a force")
FORCE_ACTS = Phrasebook[ForceChange]("an action in the picker")


def builder_scene_of(listing: ForceListing) -> BuilderScene:
    """Return the exercise in the force picker that starts from a listing."""
    known = catalogue()
    if sum(listing.models.values()) > MAX_FILE_MODELS:
        raise InputError(f"force: too large (over {MAX_FILE_MODELS} models)")
    faction = known.faction_named(listing.faction, "force: the ")
    force = Force(faction, faction, ())
    for name, count in listing.models.items():
        profile = known.profile_named(name, faction, "force: the ")
        for _ in range(count):
            force = editing.with_one_more(force, profile)
    return BuilderScene(PickedForce(force, known.mission(listing.budget).budget), FORCE_GOALS, FORCE_ACTS)


@FORCE_GOALS.phrase("the force is legal[ under {words}]")
def _is_legal(picked: PickedForce, rule: str | None) -> Verdict:
    faults = limits.force_faults(picked.force, catalogue().force_limits(picked.budget))
    breach = first_refusal(fault for fault in faults if rule is None or fault.rule == rule.upper())
    return breach and Verdict(True, "D2.1", "It is legal")


@FORCE_GOALS.phrase("the force has {number} of {words}")
def _has(picked: PickedForce, least: float, name: str) -> Verdict:
    profile = _profile(picked, name)
    taken = limits.type_limit(picked.force, profile).taken
    text = f"The force has {taken} × {profile.name}, and this step asks for {least:g}"
    return Verdict(taken >= least, "", text, taken, least)


@FORCE_ACTS.phrase("add {words}")
def _add(picked: PickedForce, name: str) -> ForceChange:
    profile = _profile(picked, name)
    return ForceChange(picked._replace(force=editing.with_one_more(picked.force, profile)), profile)


@FORCE_ACTS.phrase("drop {words}")
def _drop(picked: PickedForce, name: str) -> ForceChange:
    profile = _profile(picked, name)
    if (force := editing.with_one_fewer(picked.force, profile)) == picked.force:
        raise NotApplicable(f"the force has no {profile.name}")
    return ForceChange(picked._replace(force=force), profile)


def _profile(picked: PickedForce, name: str) -> Profile:
    try:
        return catalogue().profile_named(name, picked.force.faction, "the ")
    except InputError as error:
        raise NotApplicable(str(error)) from error
