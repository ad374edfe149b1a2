"""Searching for hidden objectives (9.2.1, 9.2.2) and for intel, and scoring what is found (9.3)."""

from game.engine.announcements import announce, begin_roll, end_roll
from game.engine.decisions import Prompt
from game.engine.dice import FACES
from game.engine.events import Event, HeadlineKind, Removed, Stakes
from game.engine.marks import Report, Ring, Tone
from game.engine.rolls import roll_for
from game.engine.sides import add_for_side
from game.records import append_unique
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.searching import SearchDecision
from game.systems.eggzone.rules.display.roll_titles import squad_does, title_at
from game.systems.eggzone.rules.display.searching import intel_report, search_report
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.missions.searching import (
    IntelResult,
    bomb_damage,
    can_search,
    intel_modifiers,
    intel_result,
    search_modifiers,
    search_roll_needed,
    search_rule,
)
from game.systems.eggzone.rules.queries.missions.victory import intel_from_finds
from game.systems.eggzone.rules.state.ids import SquadId
from game.systems.eggzone.rules.state.state import Objective, ObjectiveStatus
from game.systems.eggzone.rules.steps.damage.casualties import apply_damage, choose_base, damage_garrison
from game.systems.eggzone.rules.steps.headlines import about_model
from game.systems.eggzone.rules.steps.missions.objectives import give_objective, resolve_dropped_objectives
from game.systems.eggzone.rules.steps.play import Play
from game.words import at_least


async def offer_searches(play: Play, squad: SquadId) -> bool:
    """Offer a squad that is starting its activation each search in reach. Return whether there was any."""
    battle = play.now
    if squad in battle.state.searched or not (battle.state.objectives or battle.state.intel_markers):
        return False
    hidden = [index for index in range(len(battle.state.objectives)) if can_search(battle, squad, index)]
    for index in hidden:
        await _search_for_objective(play, squad, index)
    building = battle.garrison_of(squad)
    has_intel = (building, battle.squads[squad].side) in battle.state.intel_markers
    if has_intel and building is not None:
        await _search_for_intel(play, squad, building)
    # If the activation is interrupted and begun again, the squad must not search twice.
    play.now = play.now.replace(searched=append_unique(play.now.state.searched, squad))
    return bool(hidden) or has_intel


def score_finds(play: Play) -> None:
    """Give each side its intel for the finds that it holds or has extracted, as a turn ends (9.3.3)."""
    if play.now.rules.finds_score_once:
        return
    for side, gained in enumerate(intel_from_finds(play.now)):
        if gained:
            play.now = play.now.replace(intel=add_for_side(play.now.state.intel, side, gained))
            play.log(Event(f"{play.now.side_name(side)} gains {gained} intel from its finds", "9.3.3", side))


async def _search_for_objective(play: Play, squad: SquadId, index: int) -> None:
    """Offer a search for a hidden objective, and roll for it (9.2.1, 9.2.2)."""
    battle, objective = play.now, play.now.state.objectives[index]
    roll_modifiers = search_modifiers(battle, squad, index)
    rule, name = search_rule(battle, index), objectives.objective_name(index)
    needed = search_roll_needed(battle.rules, sum(modifier.value for modifier in roll_modifiers))
    report = search_report(battle.rules, roll_modifiers, rule)
    chance = (7 - needed) / 6
    reach = Ring(objective.at, battle.rules.search_range, Tone.GOOD, dashed=True)
    if not await _confirm_search(play, squad, f"search for {name}", report, rule, chance, reach):
        return
    side = battle.squads[squad].side
    play.log(Event(squad_does(battle, squad, f"searches for {name}"), rule, side))
    _begin_search(play, squad, f"for {name}")
    if roll_for(play, 1, needed, f"Needs {at_least(needed)}", rule, stakes=Stakes(side, "Searches")):
        end_roll(play, "Found")
        _take_found_objective(play, squad, index, rule)
    else:
        play.log(Event("Not found", rule, detail=True, result="Not found"))
        play.now = play.now.with_objective(index, searched_by=(*objective.searched_by, squad))


def _begin_search(play: Play, squad: SquadId, subject: str) -> None:
    battle, text = play.now, squad_does(play.now, squad, "searches")
    begin_roll(play, title_at(battle, battle.members(squad)[0], text, subject, battle.squads[squad].side))


def _announce_find(play: Play, squad: SquadId, what: str, text: str) -> None:
    battle, title = play.now, squad_does(play.now, squad, f"finds {what}")
    announce(play, about_model(battle, battle.members(squad)[0], HeadlineKind.FIND, title, text))


def _take_found_objective(play: Play, squad: SquadId, index: int, rule: str) -> None:
    """Give a squad the objective that it has found, unless it can carry no more (9.2.4)."""
    play.now = play.now.with_objective(index, status=ObjectiveStatus.LYING, squad=squad)
    _announce_find(
        play, squad, objectives.objective_name(index), "It can be carried off the table to keep it safe."
    )
    if objectives.can_carry(play.now, squad):
        give_objective(play, index, objectives.least_damaged_model(play.now, squad), "finds", rule)
    else:
        play.log(
            Event(
                f"{objectives.objective_name(index)} is found, but the squad can carry no more",
                "9.2.4",
                detail=True,
            )
        )
        resolve_dropped_objectives(play)


async def _search_for_intel(play: Play, squad: SquadId, building: int) -> None:
    """Offer a search of a building for intel, and roll for a bomb or a find (9.3.2)."""
    battle, info, title = play.now, play.now.squads[squad], garrisons.title(play.now, building)
    rules, roll_modifiers = battle.rules, intel_modifiers(battle, squad)
    bonus = sum(modifier.value for modifier in roll_modifiers)
    report = intel_report(rules, roll_modifiers, battle.setup.scenario.intel)
    if not await _confirm_search(play, squad, f"search {title} for intel", report, "9.3.2", None):
        return

    uneventful = (face for face in FACES if intel_result(rules, face, bonus) is IntelResult.NOTHING)
    (face,) = play.roll(1, "for the intel", assumed=next(uneventful, FACES[-1]))
    result, state = intel_result(rules, face, bonus), play.now.state
    gone = {(building, info.side)}
    if result is not IntelResult.NOTHING:
        # The enemy's marker is still there only if this is the building's first search.
        gone.add((building, 1 - info.side))
    play.now = play.now.replace(
        intel_markers=tuple(marker for marker in state.intel_markers if marker not in gone),
        intel=add_for_side(state.intel, info.side, rules.intel_per_search),
    )
    text = f"{battle.squad_name(squad)}: {rules.intel_per_search} intel from {title}"
    is_safe = result is not IntelResult.BOMB
    safe_faces = [other for other in FACES if intel_result(rules, other, bonus) is not IntelResult.BOMB]
    stakes = Stakes(info.side, "Searches", len(safe_faces))
    play.log(
        Event(
            text,
            "9.3.2",
            info.side,
            dice=(face,),
            successes=(int(is_safe),),
            also=("9.3.1",),
            stakes=stakes,
            title=title_at(battle, building, squad_does(battle, squad, "searches"), title, info.side),
            label="For a bomb or a find",
            result=f"{rules.intel_per_search} intel" + ("" if is_safe else ", and a bomb"),
        )
    )
    if len(state.intel_markers) - len(play.now.state.intel_markers) > 1:
        play.log(Event("The enemy's intel there is gone too", "9.3.2", detail=True))
    if result is IntelResult.BOMB:
        await _explode_bomb(play, squad, building)
    elif result is IntelResult.FIND:
        _add_intel_find(play, squad, building)
    else:
        _announce_find(play, squad, "intel", f"{rules.intel_per_search} intel from {title}.")


async def _explode_bomb(play: Play, squad: SquadId, building: int) -> None:
    (face,) = play.roll(1, "for the bomb")
    damage = bomb_damage(play.now.rules, face)
    blast = Removed((), play.now.terrain.middle(building), 1.5)
    text = f"A bomb, for {damage} damage"
    play.log(Event(text, "9.3.2", detail=True, dice=(face,), successes=(damage,), label="The bomb"))
    play.log(Event("", detail=True, effect=blast))
    _announce_find(play, squad, "a bomb", f"It does {damage} damage, but the intel is won.")
    apply_damage(play, await choose_base(play, squad, damage, "the bomb"), damage, "9.3.2")
    damage_garrison(play, building, damage, "9.3.2")


def _add_intel_find(play: Play, squad: SquadId, building: int) -> None:
    """Add the objective or focal point that a high intel roll finds (9.3.2)."""
    state, at = play.now.state, play.now.terrain.middle(building)
    if play.now.setup.scenario.intel == "objective":
        play.now = play.now.replace(objectives=(*state.objectives, Objective(at, is_intel=True)))
        _take_found_objective(play, squad, len(state.objectives), "9.3.3")
    else:
        play.now = play.now.replace(found_points=(*state.found_points, at), loyalty=(*state.loyalty, None))
        play.log(Event(f"It is a focal point, number {len(state.loyalty) + 1}", "9.3.2", detail=True))
        _announce_find(play, squad, "a focal point", "It scores intel for whoever holds it.")


async def _confirm_search(
    play: Play,
    squad: SquadId,
    what: str,
    report: Report,
    rule: str,
    chance_to_find: float | None,
    *guides: Ring,
) -> bool:
    prompt = Prompt(
        PromptKind.SEARCH,
        play.now.squads[squad].side,
        f"{what}?",
        f"{play.now.squad_name(squad)} may still act afterwards.",
        referee_may_edit=True,
        subject=squad,
    )
    answer = await SearchDecision(prompt, report, rule, chance_to_find, guides)
    play.now = play.now.replace(searched=append_unique(play.now.state.searched, squad))
    return answer.option == "search"
