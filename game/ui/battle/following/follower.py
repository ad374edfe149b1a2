"""When the camera moves by itself, to keep the action in view."""

from collections.abc import Hashable
from typing import NamedTuple

from pygame import FRect

from game.ui.battle.animation.timing import SPEEDS
from game.ui.battle.docks.places import STEADY_PANELS
from game.ui.battle.following.aiming_picture import AimingPicture
from game.ui.battle.following.focus import Focus
from game.ui.battle.following.framing import Framer
from game.ui.battle.following.group_framing import framing_to_find_squad, opening_framing
from game.ui.battle.following.wide_framing import (
    framing_to_find_targets,
    framing_to_open_hand,
    framing_to_see_battle,
    overview_framing,
)
from game.ui.camera import Camera, Framing
from game.ui.screen import Host
from game.ui.settings import Settings
from game.ui.widgets import Ui

_LEAST_MARGIN = 5  # interface units round each essential disc, with which the camera need not move
_WORTH_A_MOVE = 0.2  # the share of what is wanted that a move must bring into view, if nothing else needs it
_WORTH_UNSETTLING = 0.35  # the same while a squad is in view, since a click may be on its way to the table
_MOST = 0.5  # the share of its reach that must be in view for a squad to be picked without a move
_LITTLE = 0.4  # the share of its reach with less than which a go is framed again, once its group is chosen


class Interest(NamedTuple):
    """What there is to look at, and how that follows from what came before."""

    focus: Focus
    subject: Hashable = None  # changes with each decision or event
    activation: Hashable = None  # changes when the player's hold on the camera should end
    is_event: bool = False
    go: Hashable = None  # while orders are being given: the same all through one group's go
    is_led: bool = False  # the player has picked a squad for an order, or begun one
    has_cards: bool = False  # a hand is face up over the table


class Follower:
    """Frames each group's go, other decision and event with a camera, and otherwise leaves it alone.

    A question is framed as it is asked. After that only the player's own draft moves the camera, and never a
    panel, a box of dice or a figure that comes or goes, since a click may be on its way to the table.

    In each pass a screen calls `watch` before it draws the table, and `follow` once its docked panels are
    drawn. It also passes on each press and release on the table, and gives the camera its time.
    """

    def __init__(self, camera: Camera, host: Host) -> None:
        self._camera, self._host = camera, host
        self._is_pressed = False
        self._is_recalled = False  # the player has asked to go back to the action
        self.aiming_picture = AimingPicture(host.clock)
        self._interest = Interest(Focus())
        self._go: Hashable = None  # the last go in which orders were given
        self._is_go_settled = False  # its view has been chosen, and stays
        self._framer: Framer | None = None
        self._unframed: Focus | None = None  # the subject's focus as it began, until that has been framed
        self._chosen_ppi: float | None = None  # the zoom that it last picked
        self._window: object = None  # the size and scale at which it last followed
        self._is_new_window = False
        self._checked: object = None  # the subject and the discs that it last looked for
        self._subject_checked: Hashable = None  # that subject alone, which a draft does not change
        self._has_overview = False  # the whole battle has been framed since the last go

    def press(self, aimed_by: Framing | None = None) -> None:
        """Keep the table still under a mouse button, in an earlier framing if the press was aimed by one."""
        self._is_pressed = True
        if aimed_by or self._camera.is_moving:
            self._camera.go_to(aimed_by or self._camera.framing, at_once=True)
            self._chosen_ppi = self._camera.framing.ppi
        self.aiming_picture.reset()

    def release(self) -> None:
        self._is_pressed = False

    def return_to_action(self) -> None:
        """Frame the present focus, wherever the player has put the camera and even if following is off."""
        self._is_recalled, self._camera.is_held = True, False

    def watch(self, ui: Ui, interest: Interest) -> None:
        """Note what is going on, before anything is drawn."""
        window, focus, last = (ui.rect.size, ui.scale), interest.focus, self._interest
        self._camera.eases = may_ease(self._host.settings)
        self._interest = interest
        self._has_overview = self._has_overview and not interest.go
        if interest.activation != last.activation:
            self._camera.is_held = False
        self._is_new_window, self._window = window != self._window, window
        if interest.subject != last.subject or self._is_new_window:
            is_settled = self._settle(last) if interest.go else self._is_pick_in_view(last)
            self._unframed = None if is_settled and not self._is_new_window else focus
        if (
            self._is_new_window
            and self._may_move
            and self._chosen_ppi is None
            and (focus.essential or focus.wanted or focus.group)
        ):
            # A first guess saves drawing the whole table, only to cut away from it.
            self._go_to(framer_for(ui, self._camera).best_framing(focus, self._camera.goal))

    def keep_off(self) -> list[FRect]:
        """Return the rects that docked panels must give way to. The camera gives way first, if it can."""
        if self._may_move and self._is_fresh:
            return []
        return [self._camera.rect_at_rest(disc) for disc in self._focus.essential]

    def follow(self, ui: Ui) -> None:
        """Move the camera if it must move, now that the docked panels are drawn."""
        self._framer = framer = framer_for(ui, self._camera)
        if self._camera.is_held or self._is_recalled or self._is_new_window:
            self.aiming_picture.reset()
        if not self._is_recalled:
            self.aiming_picture.drawn(self._camera.framing)
        if not self._may_move:
            return
        if goal := self._next_framing(framer):
            self._go_to(goal)
            ui.needs_another_pass |= not self._camera.is_moving
        elif self._is_fresh and framer.share_in_view(self._focus.essential, self._camera.goal) < 1:
            ui.needs_another_pass = True  # so that the panels give way instead
        self._is_recalled = False
        self._unframed = None
        self._checked, self._subject_checked = self._sought, self._interest.subject

    @property
    def is_catching_up(self) -> bool:
        """Whether the camera is on its way to something that it does not yet show."""
        camera, framer = self._camera, self._framer
        return bool(
            camera.is_moving and framer and framer.share_in_view(self._focus.essential, camera.framing) < 1
        )

    @property
    def _focus(self) -> Focus:
        return self._interest.focus

    @property
    def _sought(self) -> Hashable:
        """A value that changes when there is something new that must not be hidden."""
        interest, focus = self._interest, self._focus
        return interest.subject, interest.activation, focus.squad or focus.essential

    @property
    def _may_move(self) -> bool:
        is_following = self._host.settings.follow_camera and not self._camera.is_held
        return not self._is_pressed and (is_following or self._is_recalled)

    @property
    def _is_fresh(self) -> bool:
        """Whether the focus has still to be framed. Once the player has drafted anything, it is too late."""
        is_untouched = self._unframed is not None and self._unframed.essential == self._focus.essential
        return is_untouched or self._is_recalled

    def _settle(self, last: Interest) -> bool:
        """Note a new subject in a go, and return whether the view that the go has so far should stay.

        It stays once the player has acted, unless something else has since left the table small or askew,
        or the group was chosen in a view that hides most of its first squad's reach.
        """
        framer, now = self._framer, self._camera.goal
        if self._interest.go != self._go:
            self._go, self._is_go_settled = self._interest.go, False
        elif framer and not (last.go and last.focus.essential):  # it follows something other than an order
            is_poor = now.ppi < framer.readable_ppi or framer.wastes_room(now)
            if last.go and framer.share_in_view(self._focus.wanted, now) < _LITTLE:
                is_poor = True
            self._is_go_settled = not (is_poor and now.ppi == self._chosen_ppi)
        elif self._interest.is_led or self._interest.activation != last.activation:
            self._is_go_settled = True
        return self._is_go_settled

    def _is_pick_in_view(self, last: Interest) -> bool:
        """Return whether a squad has just been picked, for which the view that the player last saw will do.

        It will not if the camera itself had zoomed out, which leaves the models too small to place.
        """
        framer, focus, now = self._framer, self._focus, self._camera.goal
        if last.is_event or last.focus.essential or self._interest.is_event or not focus.essential:
            return False
        if framer is None or (now.ppi == self._chosen_ppi and now.ppi < framer.usual_ppi):
            return False
        shows_squad = framer.share_in_view(focus.essential, now) == 1
        return shows_squad and framer.share_in_view(focus.wanted, now) > _MOST

    def _go_to(self, goal: Framing | None) -> None:
        if goal:
            self._chosen_ppi, self._camera.is_held = goal.ppi, False
            self._camera.go_to(goal, at_once=self._is_new_window)

    def _next_framing(self, framer: Framer) -> Framing | None:
        """Return where the camera should go, or None if it can stay."""
        now, focus = self._camera.goal, self._focus
        if not focus:
            return None
        is_overview = focus.is_overview and not focus.essential
        if self._is_recalled or self._is_new_window:
            return overview_framing(framer, focus, now) if is_overview else framer.best_framing(focus, now)
        if self._interest.has_cards:
            return self._frame_for_cards(framer, now) if self._checked != self._sought else None
        if is_overview:
            self._has_overview = True
            return framing_to_see_battle(framer, focus, now) if self._is_fresh else None
        if self._is_fresh:
            return (
                opening_framing(framer, focus, now) if self._interest.go else self._frame_afresh(framer, now)
            )
        if self._checked == self._sought:
            return None
        if self._subject_checked != self._interest.subject and framer.share_in_view(focus.arrival, now) < 1:
            return opening_framing(framer, focus, now)
        if framer.share_in_view(focus.essential, now) == 1:
            return None
        if self._interest.go:
            return framing_to_find_squad(framer, focus, now)
        return framer.nearest_framing(focus.essential, now)

    def _frame_for_cards(self, framer: Framer, now: Framing) -> Framing | None:
        """Leave the view alone for an open hand, unless it lacks the targets or a turn is opening."""
        focus, overview = self._focus, None
        if focus.essential:
            return framing_to_find_targets(framer, focus, now)
        if focus.is_overview and not self._has_overview:
            self._has_overview, overview = True, framing_to_see_battle(framer, focus, now)
        return framing_to_open_hand(framer, focus, overview or now) or overview

    def _frame_afresh(self, framer: Framer, now: Framing) -> Framing | None:
        focus = self._focus
        shows_it = framer.share_in_view(focus.essential, now, _LEAST_MARGIN) == 1
        # It never zooms in during a volley, only to go out again for the next shot.
        if self._interest.is_event and now.ppi == self._chosen_ppi:
            return None if shows_it else framer.best_framing(focus, now, now.ppi)
        # Until a squad acts, the landmarks are worth a move too.
        groups = [focus.wanted] if focus.essential else [focus.wanted, focus.landmarks]
        seen = [framer.share_in_view(discs, now) for discs in groups]
        least_gain = _WORTH_UNSETTLING if focus.essential else _WORTH_A_MOVE
        least_ppi = framer.readable_ppi if self._go else framer.usual_ppi  # a question keeps the zoom of a go
        if shows_it and now.ppi >= least_ppi and 1 - min(seen) <= least_gain:
            return None
        best = framer.best_framing(focus, now)
        if best is None or not shows_it or now.ppi < min(best.ppi, least_ppi):
            return best
        gains = (framer.share_in_view(discs, best) - share for discs, share in zip(groups, seen, strict=True))
        return framer.unless_slight(best, now) if max(gains) > least_gain else None


def may_ease(settings: Settings) -> bool:
    """Return whether the player's settings let a camera glide, rather than cut."""
    return settings.animation in SPEEDS and not settings.reduced_motion


def framer_for(ui: Ui, camera: Camera) -> Framer:
    """Return a framer for the window, with the panels that have been drawn so far in this pass."""
    prompt = ui.floating_rects.get("prompt")
    floor = prompt.top if prompt else ui.rect.bottom
    steady = [rect for name, rect in ui.floating_rects.items() if name in STEADY_PANELS]
    return Framer(camera.table, ui.rect.size, ui.scale, list(ui.floating_rects.values()), floor, steady)
