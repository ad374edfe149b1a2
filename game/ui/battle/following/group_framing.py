"""Where the camera goes during a group's go: once for the whole group, and then only to find a squad."""

from dataclasses import replace

from game.table.measure import middle_of
from game.ui.battle.following.focus import SPOT_RADIUS, Disc, Focus, focus_on
from game.ui.battle.following.framing import Framer
from game.ui.battle.following.group_focus import room_round
from game.ui.camera import Framing

_NEARLY_ALL = 0.9  # the share of a group's ground that is enough to zoom out no further
_MOST = 0.5  # the same for the reach of its first squad, or for the recap
_CORE = 0.5  # the share of a model's radius that must be in view for it to count as seen
_WORTH_A_MOVE = (
    0.15,
    0.35,
    0.35,
)  # the share of each of those two, or of the landmarks, that a move must bring into view


def opening_framing(framer: Framer, focus: Focus, now: Framing) -> Framing | None:
    """Return the framing in which to begin a group's go, or None if the present one will do."""
    focus = replace(focus, essential=(*focus.essential, *focus.arrival))
    best = None
    for ppi in framer.readable_zooms:
        best = framer.best_framing(focus, now, ppi)
        if best is None or best.ppi < ppi or _shows_enough(framer, focus, best):
            break
    if best and not focus.essential and framer.share_in_view(focus.wanted, best) == 0:
        # The recap is at the far end of the table, and no model has to be placed yet.
        both = focus_on([*focus.wanted, *_middle(focus.group)], focus.group)
        return framer.unless_slight(framer.best_framing(both, now), now)
    if best is None or framer.share_in_view(focus.essential, now) < 1 or framer.wastes_room(now):
        return best
    if now.ppi < min(best.ppi, framer.readable_ppi):
        return best
    for discs, least_gain in zip((focus.group, focus.wanted, focus.landmarks), _WORTH_A_MOVE, strict=True):
        if framer.share_in_view(discs, best) - framer.share_in_view(discs, now) > least_gain:
            return framer.unless_slight(best, now)
    return None


def framing_to_find_squad(framer: Framer, focus: Focus, now: Framing) -> Framing | None:
    """Return the least pan that shows a squad which is out of view or under a side panel, or else None.

    The pan takes in the rest of the order and of the group if they fit, which saves another.
    """
    squad = focus.squad or focus.essential
    is_seen = framer.share_in_view([Disc(disc.at, _CORE * disc.radius) for disc in squad], now) > 0
    if is_seen and not framer.is_under_side_panel(squad, now):
        return None
    room = [point for disc in squad for point in room_round(disc.at, framer.table)]
    for others in ((*focus.essential, *room, *focus.group), (*focus.essential, *room), focus.essential, room):
        framing = framer.nearest_pan((*squad, *others), now)
        if framing and not framer.wastes_room(framing):
            return framing
    return framer.nearest_framing(squad, now)


def _middle(discs: tuple[Disc, ...]) -> list[Disc]:
    return [Disc(middle_of([disc.at for disc in discs]), SPOT_RADIUS)] if discs else []


def _shows_enough(framer: Framer, focus: Focus, framing: Framing) -> bool:
    shows_group = framer.share_in_view(focus.group, framing) >= _NEARLY_ALL
    return shows_group and framer.share_in_view(focus.wanted, framing) > _MOST
