"""The garrisons that an order enters, leaves or brings in reach (7.2), and the cover that goes with them."""

from collections.abc import Iterator

from game.engine.marks import Report, Row
from game.systems.eggzone.rules.display.consequences.figures import for_each_squad, picture_of
from game.systems.eggzone.rules.display.consequences.plan import Finding, Plan, gain, risk
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.infantry.entering import can_enter
from game.systems.eggzone.rules.queries.sight import takes_cover_in_areas
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import SquadId
from game.words import and_list, with_sign


def shelter_findings(plan: Plan) -> Iterator[Finding]:
    """Yield what each squad gains or loses by the terrain that it ends in or beside."""
    for find in _change_of_shelter, _close_quarters, _buildings_in_reach:
        yield from for_each_squad(plan, find)


def shelter_of(battle: Battle, squad: SquadId) -> int | None:
    """Return the garrison that a squad occupies, or an area that gives all of it cover (3.3), or None."""
    unit, models = battle.squads[squad].unit, battle.on_table(squad)
    if (garrison := battle.garrison_of(squad)) is not None:
        return garrison
    if not models or unit.is_large or not takes_cover_in_areas(battle.rules, unit.type):
        return None
    areas = [battle.position.areas_containing(battle.body(model)) for model in models]
    return areas[0][0] if all(areas) else None


def _change_of_shelter(plan: Plan, squad: SquadId) -> Iterator[Finding]:
    after, was, now = plan.after, shelter_of(plan.before, squad), shelter_of(plan.after, squad)
    penalty = with_sign(after.rules.cover_penalty)
    if now is not None and now != was and garrisons.is_building(after, now):
        words = f"Out of sight in {garrisons.title(after, now)}"
        text = (
            "Only Flame and Airburst reach those who are not at a wall. The building itself can be shelled."
        )
        yield gain(Row(words, rule="7.7", working=Report(words, text)))
    elif now is not None and now != was:
        words = f"Cover in {garrisons.title(after, now)}"
        yield gain(Row(words, rule="3.3", working=Report(words, f"Shots at it are at {penalty} to hit.")))
    elif now is None and was is not None:
        yield risk(Row(f"Leaves the cover of {garrisons.title(after, was)}", rule="3.3"))


def _close_quarters(plan: Plan, squad: SquadId) -> Iterator[Finding]:
    for enemy in garrisons.enemies_with(plan.after, squad):
        name, picture = plan.after.squad_name(enemy), picture_of(plan.after, enemy)
        yield risk(Row(name, rule="7.9.1", note="inside, to fight in CQB", picture=picture))


def _buildings_in_reach(plan: Plan, squad: SquadId) -> Iterator[Finding]:
    after = plan.after
    if (
        not after.squads[squad].unit.is_infantry
        or after.garrison_of(squad) is not None
        or not plan.has_next_turn
    ):
        return
    near = garrisons.near(after, after.origin(after.on_table(squad)[0]), after.rules.garrison_entry_range)
    others = (i for i in near if i != plan.before.garrison_of(squad))  # it is no gain to go straight back
    buildings = [i for i in others if garrisons.is_building(after, i) and can_enter(after, squad, i)]
    buildings = [i for i in buildings if i != plan.before.garrison_of(squad)]  # the one that it has just left
    if buildings:
        yield gain(
            Row(
                f"Can enter {and_list(garrisons.title(after, i) for i in buildings)}",
                rule="7.2",
                note="next turn",
            )
        )
