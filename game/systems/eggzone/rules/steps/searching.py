"""Searching for hidden objectives (9.2.1, 9.2.2) and for intel (9.3)."""

import shapely

from game.engine.decisions import Prompt
from game.engine.dice import FACES
from game.engine.events import Event, Removed, Stakes
from game.engine.marks import Bar, Report, Ring, Row, Tone
from game.engine.odds import pass_or_fail
from game.engine.rolls import roll_for
from game.engine.sides import credited
from game.systems.eggzone.rules.army.attack import Modifier
from game.systems.eggzone.rules.army.capacity import classes_in
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.decisions.searching import SearchOffer
from game.systems.eggzone.rules.queries import garrisons, objectives
from game.systems.eggzone.rules.queries.garrisons import Presence
from game.systems.eggzone.rules.state.battle import Battle, Play
from game.systems.eggzone.rules.state.changes import including
from game.systems.eggzone.rules.state.command_cards import Verb
from game.systems.eggzone.rules.state.position import garrison_at, roof_under
from game.systems.eggzone.rules.state.state import Objective, Status
from game.systems.eggzone.rules.steps.damage.casualties import choose_base, harm, harm_garrison
from game.table.measure import distance, within
from game.words import at_least, signed

_TARGET = 7  # 9.2.1
REACH = 2  # 9.2.2
_APC = 3
_BOMB, _FIND = 1, 6  # 9.3.2


async def offer_searches(play: Play, squad: str) -> bool:
    """At the start of a squad's activation, once for each thing in reach. Gives whether there was any."""
    battle = play.now
    if squad in battle.state.searched or not (battle.state.objectives or battle.state.intel_markers):
        return False
    hidden = [index for index in range(len(battle.state.objectives)) if can_search(battle, squad, index)]
    for index in hidden:
        await _search(play, squad, index)
    building = battle.garrison_of(squad)
    has_intel = (building, battle.squads[squad].side) in battle.state.intel_markers
    if has_intel and building is not None:
        await _gather_intel(play, squad, building)
    play.now = play.now.replace(
        searched=including(play.now.state.searched, squad)
    )  # so that an activation begun afresh has no second start
    return bool(hidden) or has_intel


def can_search(battle: Battle, squad: str, index: int) -> bool:
    objective, own = battle.state.objectives[index], battle.garrison_of(squad)
    if objective.status is not Status.HIDDEN or battle.squads[squad].unit.is_aircraft:
        return False
    garrison = garrison_at(battle.terrain, objective.at)
    if any(piece is not None and garrisons.is_building(battle, piece) for piece in (garrison, own)):
        return garrison == own
    return (own is not None and own == garrison) or any(
        within(distance(battle.at(model), objective.at), REACH)
        and roof_under(battle.terrain, battle.at(model)) == roof_under(battle.terrain, objective.at)
        for model in battle.on_table(squad)
    )


def modifiers(battle: Battle, squad: str, index: int) -> list[Modifier]:
    info, objective, rule = battle.squads[squad], battle.state.objectives[index], _rule(battle, index)
    garrison = garrison_at(battle.terrain, objective.at)
    site = garrisons.site_of(battle, objective.at)
    bodies = battle.position.bodies.values()
    is_contested = garrison is not None and (
        bool(garrisons.squads_in(battle, garrison, 1 - info.side))
        or any(body.side != info.side and garrison in battle.position.standing_in(body) for body in bodies)
    )
    has_apc = any(
        body.side == info.side
        and _is_apc(battle, body.id)
        and within(site.distance(shapely.Point(body.at)), _APC)
        for body in bodies
    )
    earlier = [other for other in objective.searched_by if battle.squads[other].side == info.side]
    candidates = [
        Modifier("Standard infantry", info.unit.standard, rule),
        Modifier("Enemies in the garrison", -is_contested, rule),
        Modifier(f"A friendly APC within {_APC}″", has_apc, rule),
        Modifier(
            "Earlier searches",
            len(earlier if battle.setup.options.every_search_counts else set(earlier)),
            rule,
        ),
        Modifier("Its own nature", info.unit.traits.search, "1.5"),
        *(Modifier(boon.source, boon.effect.amount, "11.1") for boon in battle.boons(squad, Verb.SEARCH)),
    ]
    return [modifier for modifier in candidates if modifier.value]


def found_on(bonus: int) -> int:
    """9.2.1: a 6 always finds it."""
    return min(max(_TARGET - bonus, 1), 6)


def intel_chart(bonus: int) -> tuple[Bar, ...]:
    results = [_intel_result(face, bonus) for face in FACES]
    bombs, finds = results.count(_BOMB) / 6, results.count(_FIND) / 6
    return Bar("a bomb too", bombs, True), Bar("just intel", 1 - bombs - finds), Bar("a find too", finds)


def bomb_damage(face: int) -> int:
    """9.3.2: a D2."""
    return 1 + (face > 3)


def _intel_result(face: int, bonus: int) -> int:
    return max(face + bonus, 1)


async def _search(play: Play, squad: str, index: int) -> None:
    battle, objective = play.now, play.now.state.objectives[index]
    shifts, rule, name = modifiers(battle, squad, index), _rule(battle, index), objectives.name(index)
    needed = found_on(sum(shift.value for shift in shifts))
    rows = (
        Row("To find it", f"{_TARGET}+", rule),
        *_rows(shifts),
        Row("The die needs (a 6 always does)", at_least(needed), rule, True),
    )
    report = Report(
        "If you search", "A search costs the squad nothing.", rows, pass_or_fail(needed, "found", "not found")
    )
    if not await _is_wanted(
        play,
        squad,
        f"search for {name}",
        report,
        rule,
        (7 - needed) / 6,
        Ring(objective.at, REACH, Tone.GOOD, dashed=True),
    ):
        return
    play.log(Event(f"{battle.squad_name(squad)}: a search for {name}", rule, battle.squads[squad].side))
    stakes = Stakes(battle.squads[squad].side, "Searches")
    if roll_for(play, 1, needed, f"Needs {at_least(needed)}", rule, stakes=stakes):
        _find(play, squad, index, rule)
    else:
        play.log(Event("Not found", rule, detail=True))
        play.now = play.now.with_objective(index, searched_by=(*objective.searched_by, squad))


def _find(play: Play, squad: str, index: int, rule: str) -> None:
    play.now = play.now.with_objective(index, status=Status.LYING, squad=squad)
    if objectives.can_carry(play.now, squad):
        objectives.give(play, index, objectives.sturdiest(play.now, squad), "finds", rule)
    else:
        play.log(
            Event(
                f"{objectives.name(index)} is found, but the squad already carries one", "9.2.4", detail=True
            )
        )
        objectives.tidy(play)


async def _gather_intel(play: Play, squad: str, building: int) -> None:
    battle, info, title = play.now, play.now.squads[squad], garrisons.title(play.now, building)
    candidates = [
        Modifier("Not standard infantry", -(not info.unit.standard), "9.3.2"),
        Modifier("High enemy presence", -(garrisons.presence(battle, squad) is Presence.HIGH), "9.3.2"),
    ]
    shifts = [shift for shift in candidates if shift.value]
    bonus = sum(shift.value for shift in shifts)
    rows = (
        *_rows(shifts),
        Row("1: a bomb", "1 or 2 damage", "9.3.2"),
        Row("6: a find", battle.setup.scenario.intel, "9.3.2"),
    )
    if not await _is_wanted(
        play,
        squad,
        f"search {title} for intel",
        Report("If you search", "You gain 1 intel, whatever the roll.", rows, intel_chart(bonus)),
        "9.3.2",
        None,
    ):
        return

    (face,) = play.roll(1, "for the intel")
    result, state = _intel_result(face, bonus), play.now.state
    # The enemy's marker is still there only if this is the building's first search.
    gone = {(building, info.side), *[(building, 1 - info.side)] * (result in (_BOMB, _FIND))}
    play.now = play.now.replace(
        intel_markers=tuple(marker for marker in state.intel_markers if marker not in gone),
        intel=credited(state.intel, info.side),
    )
    text = f"{battle.squad_name(squad)}: 1 intel from {title}"
    is_safe = result > _BOMB
    stakes = Stakes(info.side, "Searches", sum(_intel_result(own, bonus) > _BOMB for own in FACES))
    play.log(
        Event(
            text, "9.3.2", info.side, dice=(face,), successes=(int(is_safe),), also=("9.3.1",), stakes=stakes
        )
    )
    if len(state.intel_markers) - len(play.now.state.intel_markers) > 1:
        play.log(Event("The enemy's intel there is gone too", "9.3.2", detail=True))
    if result == _BOMB:
        await _bomb(play, squad, building)
    elif result == _FIND:
        _turn_up(play, squad, building)


async def _bomb(play: Play, squad: str, building: int) -> None:
    (face,) = play.roll(1, "for the bomb")
    damage, blast = bomb_damage(face), Removed((), play.now.terrain.middle(building), 1.5)
    play.log(
        Event(
            f"A bomb, for {damage} damage",
            "9.3.2",
            detail=True,
            dice=(face,),
            successes=(damage,),
            effect=blast,
        )
    )
    harm(play, await choose_base(play, squad, damage, "the bomb"), damage, "9.3.2")
    harm_garrison(play, building, damage, "9.3.2")


def _turn_up(play: Play, squad: str, building: int) -> None:
    state, at = play.now.state, play.now.terrain.middle(building)
    if play.now.setup.scenario.intel == "objective":
        play.now = play.now.replace(objectives=(*state.objectives, Objective(at, is_intel=True)))
        _find(play, squad, len(state.objectives), "9.3.3")
    else:
        play.now = play.now.replace(found_points=(*state.found_points, at), loyalty=(*state.loyalty, None))
        play.log(Event(f"It is a focal point, number {len(state.loyalty) + 1}", "9.3.2", detail=True))


async def _is_wanted(
    play: Play, squad: str, what: str, report: Report, rule: str, chance_to_find: float | None, *guides: Ring
) -> bool:
    prompt = Prompt(
        PromptKind.SEARCH,
        play.now.squads[squad].side,
        f"{what}?",
        f"{play.now.squad_name(squad)} may still act afterwards.",
        can_pause=True,
        subject=squad,
    )
    answer = await SearchOffer(prompt, report, rule, chance_to_find, guides)
    play.now = play.now.replace(searched=including(play.now.state.searched, squad))
    return answer.option == "search"


def _rule(battle: Battle, index: int) -> str:
    garrison = garrison_at(battle.terrain, battle.state.objectives[index].at)
    return "9.2.1" if garrison is not None and garrisons.is_building(battle, garrison) else "9.2.2"


def _rows(shifts: list[Modifier]) -> list[Row]:
    return [Row(label, signed(value), rule) for label, value, rule in shifts]


def _is_apc(battle: Battle, model: str) -> bool:
    unit = battle.unit(model)
    return "Infantry" in classes_in(unit.carries) and not unit.is_aircraft
