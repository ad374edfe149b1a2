"""How one turn changed a battle: the losses, the ground held, and who leads."""

from dataclasses import dataclass

from game.engine.scene import Holding, Scene
from game.engine.sides import leading_side
from game.engine.story.losses import Loss, losses_between
from game.engine.story.scoring import sources_of_lead
from game.words import and_list, plural, with_verb


@dataclass(frozen=True)
class SideReport:
    """One side's part of a `TurnReport`."""

    name: str
    vp: int
    vp_gained: int
    losses: tuple[Loss, ...]
    holdings: tuple[Holding, ...]  # all that it has at the end
    changes: tuple[str, ...]  # such as "Took point 2", "Lost point 1" and "Held point 3"
    score: str  # the rest of its score, such as "1 VP · 4 FP"


@dataclass(frozen=True)
class TurnReport:
    """The card that ends a turn."""

    number: int
    title: str  # such as "End of turn 2"
    to_go: str  # such as "4 to go"
    sides: tuple[SideReport, SideReport]
    has_holdings: bool  # the mission has something to hold
    leader: int | None
    standing: str  # such as "UCM leads by 2 VP, for air cover"


def turn_report(before: Scene, after: Scene) -> TurnReport:
    """Return the report on the turn that starts with one scene and leaves another."""
    losses = losses_between(before, after)
    first, second = (
        SideReport(
            after.sides[side].name,
            after.vp[side],
            after.vp[side] - before.vp[side],
            tuple(loss for loss in losses if loss.squad.side == side),
            tuple(holding for holding in after.holdings if holding.side == side),
            _changes(before, after, side),
            after.sides[side].score,
        )
        for side in (0, 1)
    )
    left, (leader, standing) = before.turns - before.turn, standing_in(after)
    if (award := after.final_award) and (side := leading_side(award.figures)) is not None:
        gains = f"is set to gain {max(award.figures)} VP for {award.label}"
        standing += f". {with_verb(after.sides[side].name, gains)}"
    return TurnReport(
        before.turn,
        f"End of {before.turn_word.lower()} {before.turn}",
        f"{left} to go" if left else "The last",
        (first, second),
        bool(after.holdings),
        leader,
        standing,
    )


def standing_in(scene: Scene) -> tuple[int | None, str]:
    """Return the side that would win if the game ended here, and a sentence that says so."""
    if (side := leading_side(scene.vp)) is not None:
        margin, sources = max(scene.vp) - min(scene.vp), and_list(sources_of_lead(scene, side))
        return side, with_verb(scene.sides[side].name, f"leads by {margin} VP, for {sources}")
    if (row := scene.tie_break) and (side := leading_side(row.figures)) is not None:
        figures = f"{max(row.figures)} to {min(row.figures)}"
        return side, with_verb(scene.sides[side].name, f"leads on {row.label}, {figures}, with the VP level")
    return None, "The sides are level"


def _changes(before: Scene, after: Scene, side: int) -> tuple[str, ...]:
    had = {holding.name: holding for holding in before.holdings if holding.side == side}
    has = {holding.name: holding for holding in after.holdings if holding.side == side}
    by_verb: dict[str, list[Holding]] = {}
    for name, holding in has.items():
        if had.get(name) != holding:
            by_verb.setdefault(holding.verb, []).append(holding)
    by_verb["lost"] = [holding for name, holding in had.items() if name not in has]
    by_verb["kept"] = [holding for name, holding in has.items() if had.get(name) == holding]
    return tuple(f"{verb.capitalize()} {name_all(held)}" for verb, held in by_verb.items() if held)


def name_all(holdings: list[Holding]) -> str:
    """Return such words as "points 1 and 3"."""
    labels: dict[str, list[str]] = {}
    for holding in holdings:
        labels.setdefault(holding.noun, []).append(holding.label)
    return and_list(f"{plural(noun, len(each))} {and_list(each)}".strip() for noun, each in labels.items())
