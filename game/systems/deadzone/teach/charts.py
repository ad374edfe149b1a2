"""The exact odds of Deadzone's rolls. Each example is a real position, which the rules work out."""

from collections.abc import Callable, Iterator
from math import fsum

from game.engine.dice import count_of_dice
from game.engine.marks import Bar, Report, Row, percent
from game.engine.odds import Odds, cap_odds, mean
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.grenades import ThrowGrenade
from game.systems.deadzone.rules.actions.movement import BreakAway
from game.systems.deadzone.rules.effects.damage import damage_bars
from game.systems.deadzone.rules.queries.dice import BASE_DICE, DiceTest
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Aggression
from game.systems.deadzone.teach.staging import DeadzonePosition, DeadzoneTroops, stage_position
from game.systems.skirmish.rules.state.ids import ModelId
from game.teach.chances import Charts

_OURS, _THEIRS = ModelId("A.1"), ModelId("B.1")
_STAT_VALUES = range(3, 8)


def _duel(ours: str, theirs: str, cube: str = "C1", has_cover: bool = False) -> Battle:
    """Return a position with one model on each side: ours in A1, and theirs in `cube`."""
    squads = DeadzoneTroops("ours", ours, cube="A1"), DeadzoneTroops("theirs", theirs, True, cube=cube)
    battle: Battle = stage_position(
        DeadzonePosition(squads=squads, cover=(cube,) if has_cover else ())
    ).battle
    return battle


def _test(dice: int, needs: int) -> DiceTest:
    return DiceTest("", None, None, needs, "D1.3", base=dice)


def _test_charts() -> Iterator[Report]:
    def table(cell: Callable[[Odds], str]) -> tuple[Row, ...]:
        return tuple(
            Row(
                count_of_dice(dice),
                " · ".join(f"{needs}+: {cell(_test(dice, needs).odds)}" for needs in _STAT_VALUES),
            )
            for dice in range(1, 8)
        )

    def chart(needs: int, most: int = 5) -> tuple[Bar, ...]:
        odds = cap_odds(_test(BASE_DICE, needs).odds, most)
        return tuple(
            Bar(f"{count}+" if count == most else str(count), chance) for count, chance in enumerate(odds)
        )

    summary = (
        "By dice and figure, with the dice that 8s bring. The chart is the successes of three dice at {}+."
    )
    means, twos = table(lambda odds: f"{mean(odds):.1f}"), table(lambda odds: percent(fsum(odds[2:])))
    yield Report("Successes on average", summary.format(4), means, chart(4))
    yield Report("Two successes or more", summary.format(6), twos, chart(6))


def _blaze_away_charts() -> Iterator[Report]:
    def blaze(ours: str, theirs: str, has_cover: bool = False) -> BlazeAway:
        battle = _duel(ours, theirs, has_cover=has_cover)
        return BlazeAway(battle, _OURS, battle.squares[_THEIRS])

    def row(ours: str, theirs: str, has_cover: bool = False) -> Row:
        _, pinned, *worse = blaze(ours, theirs, has_cover).degree_odds(_THEIRS)
        label = f"{ours} at {theirs}"
        if has_cover:
            label += ", in cover"
        return Row(label, f"{percent(pinned)} pinned, {percent(fsum(worse))} suppressed")

    pairs = ("Stage 3A", "Tac"), ("Human", "Commando"), ("Grogan Heavy", "Commando"), ("Tac", "Stage 3A")
    rows = tuple(row(*pair, has_cover) for pair in pairs for has_cover in (False, True))
    names = "nothing", "pinned", "suppressed", "and damage"
    chart = tuple(map(Bar, names, blaze(*pairs[-1]).degree_odds(_THEIRS)))
    summary = "At a model that is alert. The chart is a Tac at a Stage 3A in the open."
    yield Report("What Blazing Away does", summary, rows, chart)


def _throw_charts() -> Iterator[Report]:
    def throw(thrower: str) -> ThrowGrenade:
        battle = _duel(thrower, "Commando")
        return ThrowGrenade(battle, _OURS, battle.squares[_THEIRS])

    throws = map(throw, ("Tac", "Human", "Stage 3A"))
    rows = tuple(
        Row(f"{attempt.name}, with Shoot {attempt.aim.needs}+", percent(attempt.accuracy[-1]))
        for attempt in throws
    )
    *misses, hit = throw("Human").accuracy
    chart = (
        Bar("on target", hit),
        *(Bar(f"{cubes} off", chance) for cubes, chance in enumerate(misses[::-1], 1)),
    )
    summary = "The chart is how many times a Human's grenade scatters."
    yield Report("A grenade on target", summary, rows, chart)


def _blast_charts() -> Iterator[Report]:
    places = {
        "where it lands": ("C1", False),
        "next to it": ("D1", False),
        "next to it, in cover": ("D1", True),
    }
    blasts = {}
    for target in ("Human", "Stage 3A", "Tac"):
        for words, (cube, has_cover) in places.items():
            battle = _duel("Commando", target, cube, has_cover)
            throw = ThrowGrenade(battle, _OURS, (2, 0))
            blasts[f"{target}, {words}"] = throw.blast(battle, throw.square)
    rows = tuple(
        Row(
            label,
            f"{percent(blast.pin_chance(_THEIRS))} pinned, {percent(1 - blast.damage_odds(_THEIRS)[0])} hurt",
        )
        for label, blast in blasts.items()
    )
    summary = "On target, and before any fall. The chart is for a Human where it lands."
    yield Report(
        "What a grenade does", summary, rows, damage_bars(next(iter(blasts.values())).damage_odds(_THEIRS))
    )


def _break_away_charts() -> Iterator[Report]:
    battle = _duel("Human", "Stage 2A", "A1")
    attempts = {
        aggression: BreakAway(battle.with_aggression(_THEIRS, aggression), _OURS, (1, 0))
        for aggression in Aggression
    }
    rows = tuple(
        Row(
            f"From one that is {aggression.word}",
            f"{percent(attempt.chance)} away, {percent(attempt.exchange.damage_odds(0)[-1])} killed",
        )
        for aggression, attempt in attempts.items()
    )
    chart = tuple(Bar(aggression.word, attempt.chance) for aggression, attempt in attempts.items())
    summary = "A Human tries to leave the cube of a Stage 2A. The chart is its chance to get away."
    yield Report("Breaking Away", summary, rows, chart)


CHARTS: Charts = {
    "D1.3": _test_charts,
    "D4.6": _break_away_charts,
    "D5.4": _blaze_away_charts,
    "D6.1": _throw_charts,
    "D6.3": _blast_charts,
}
