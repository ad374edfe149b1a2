"""Where the camera goes while no squad acts: to the whole battle as a turn opens, or to a card's targets."""

from collections.abc import Sequence
from dataclasses import replace

from game.table.measure import distance
from game.ui.battle.following.focus import Disc, Focus
from game.ui.battle.following.framing import Framer
from game.ui.camera import Framing

_OVERVIEW_STEPS = 2  # out from the usual zoom. Any further, and much of the window is void
_NEARLY_ALL = 0.9  # the share of the models that is enough to zoom out no further
_WORTH_A_MOVE = 0.15  # the share of the models that a move must bring into view
_MOST = 0.5  # the share of a card's targets with which the view will do


def overview_framing(framer: Framer, focus: Focus, now: Framing) -> Framing | None:
    """Return a framing of all the markers, and of as many of the models as fit round them."""
    best = None
    for ppi in framer.zooms_out(_OVERVIEW_STEPS):
        best = framer.best_framing(replace(focus, essential=focus.landmarks), now, ppi)
        if best is None or framer.share_in_view(focus.wanted, best) >= _NEARLY_ALL:
            break
    return best


def framing_to_see_battle(framer: Framer, focus: Focus, now: Framing) -> Framing | None:
    """Return the same as `overview_framing`, or None if the present framing is nearly as good."""
    best = overview_framing(framer, focus, now)
    if best is None or framer.share_in_view(focus.landmarks, now) < 1:
        return best
    gain = framer.share_in_view(focus.wanted, best) - framer.share_in_view(focus.wanted, now)
    return framer.unless_slight(best, now) if gain > _WORTH_A_MOVE else None


def framing_to_find_targets(framer: Framer, focus: Focus, now: Framing) -> Framing | None:
    """Return the least move that shows the targets of a held card, or None if the present framing will do.

    It will if it shows the chosen target and most of the others. A card that is being dragged has none
    chosen, and may be on its way to any that is in view.
    """
    chosen, seen = _share_seen(framer, focus.squad, now), _share_seen(framer, focus.essential, now)
    will_do = chosen > 0 and seen > _MOST if focus.squad else seen > 0
    return None if will_do else framer.nearest_framing(focus.essential, now)


def framing_to_open_hand(framer: Framer, focus: Focus, now: Framing) -> Framing | None:
    """Return the least move that shows a target for every use of a card, or None if each has one in view."""
    if all(_share_seen(framer, discs, now) > 0 for discs in focus.card_targets):
        return None
    nearest = [min(discs, key=lambda disc: distance(disc.at, now.centre)) for discs in focus.card_targets]
    return framer.nearest_framing(nearest, now)


def _share_seen(framer: Framer, discs: Sequence[Disc], framing: Framing) -> float:
    """Return the share of some discs whose middles are in view."""
    return framer.share_in_view([Disc(disc.at, 0) for disc in discs], framing)
