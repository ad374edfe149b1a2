"""What is told over the table at each point of the log: a box of dice, the banners and a caption."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import FRect

from game.engine.events import Event, Moved
from game.engine.scene import Token
from game.ui.battle.animation.playback import Playback
from game.ui.battle.following.focus import Focus, discs_along, focus_on
from game.ui.battle.moments.banner import draw_banner
from game.ui.battle.moments.banner_queue import BannerQueue
from game.ui.battle.moments.dice_box import TUMBLE_STEPS, DiceBox, RollProgress
from game.ui.battle.moments.dice_place import DicePlace, draw_pointer
from game.ui.battle.moments.notes import draw_caption, draw_click_through
from game.ui.battle.moments.rolls import Roll, rolls_in, running_total, volley_of
from game.ui.battle.table.table_below import Perch, TableBelow
from game.ui.camera import Camera
from game.ui.screen import Host
from game.ui.widgets import Ui

_TUMBLE_SHARE = 0.6  # the share of a row's time for which its dice tumble
_DICE_SECONDS = 2.0  # how long a roll stays up after the animation, unless its dice are laid
_LOOK_BACK = 100  # events before the new ones in which the start of an unfinished roll is looked for


class Commentary:
    """Follows an animation through the log, and draws its dice, banners and captions.

    Call `begin` with each stretch of the log, `follow` whenever its playback has moved on or ended, and
    `tick` while `is_busy`.
    """

    def __init__(self, host: Host) -> None:
        self._host = host
        self.banners = BannerQueue()
        self._events: Sequence[Event] = []
        self._rolls: list[Roll] = []
        self._first = 0  # the place in the log at which the animation began
        self.dice_from = 0  # rolls that ended before this place have been cleared away
        self._told = 0  # the headlines before this place have been queued
        self._progress = RollProgress(0)
        self._dice_seconds_left = 0.0
        self._boxes: dict[Roll, DiceBox] = {}
        self._place: DicePlace | None = None
        self._caption = Perch()

    @property
    def roll(self) -> Roll | None:
        """The roll on show. Once the animation is over, laid dice come back over any later roll."""
        place = self._progress.place
        begun = [roll for roll in self._rolls if roll.opening.place <= place and roll.last >= self.dice_from]
        if not begun:
            return None
        laid = [roll for roll in begun if roll.is_laid]
        latest = laid[-1] if laid and self._is_at_rest else begun[-1]
        is_over = self._dice_seconds_left <= 0 or (latest.ends_at is not None and latest.ends_at <= place)
        return latest if latest.is_laid or not is_over else None

    @property
    def is_busy(self) -> bool:
        """Whether something is on show that will go by itself."""
        roll = self.roll
        return self.banners.shown is not None or (roll is not None and not roll.is_laid)

    @property
    def has_laid_dice_on_show(self) -> bool:
        return self.roll is not None and self.roll.is_laid

    @property
    def has_new_laid_dice(self) -> bool:
        return any(roll.is_laid and roll.last >= self._first for roll in self._rolls)

    def reset(self, events: Sequence[Event]) -> None:
        """Take a log with nothing new in it. The banners go too, unless it carries on from the last one."""
        if events[: len(self._events)] != self._events:
            self.banners.clear()
        self.begin(events, len(events))
        self.follow(None)

    def begin(self, events: Sequence[Event], first: int, dice_from: int | None = None) -> None:
        """Take a log whose events from `first` on are new. The dice from `dice_from` on stay on show."""
        self._events, self._first, self._told = events, first, first
        self.dice_from = first if dice_from is None else dice_from
        is_quiet = self.dice_from == len(events)
        self._rolls = [] if is_quiet else rolls_in(events, max(self.dice_from - _LOOK_BACK, 0))
        self._progress, self._boxes, self._place = RollProgress(first, 0, is_told=False), {}, None
        has_new_dice = any(roll.last >= first for roll in self._rolls)
        self._dice_seconds_left = _DICE_SECONDS if has_new_dice else 0.0

    def follow(self, playback: Playback | None) -> None:
        """Catch up with the animation. With None it is over, and all its news is told."""
        if playback and playback.event:
            tumble = min(int(playback.dice_progress / _TUMBLE_SHARE * TUMBLE_STEPS), TUMBLE_STEPS)
            self._progress = RollProgress(len(self._events) - len(playback.waiting), tumble, playback.is_told)
        else:
            self._progress = RollProgress(len(self._events))
        told = self._progress.place + 1 if self._progress.is_told else self._progress.place
        for event in self._events[self._told : told]:
            if event.headline:
                self.banners.add(event.headline)
        self._told = min(told, len(self._events))

    def tick(self, seconds: float) -> None:
        self.banners.tick(seconds)
        if self._is_at_rest:
            self._dice_seconds_left -= seconds

    def clear_dice(self) -> None:
        self.dice_from = len(self._events)

    def draw(self, ui: Ui, camera: Camera, room: FRect, focus: Focus, tokens: Mapping[str, Token]) -> None:
        """Draw over the table, after the other panels. `room` is the part of the window that they leave."""
        effect = None if self._is_at_rest else self._events[self._progress.place].effect
        if isinstance(effect, Moved):  # no box may stand where the models are about to pass
            focus |= focus_on(disc for route in effect.routes for disc in discs_along(route, tokens))
        below = TableBelow(camera, tokens, focus)
        is_still = self._host.settings.reduced_motion
        if roll := self.roll:
            self._draw_dice(ui, room, roll, below)
        if banner := self.banners.shown:
            draw_banner(ui, room, banner, below, is_still)
        if event := self._captioned:
            draw_caption(ui, room, event, below, self._caption)

    @property
    def _is_at_rest(self) -> bool:
        return self._progress.place >= len(self._events)

    @property
    def _captioned(self) -> Event | None:
        """The latest line of the log that has begun, unless a box of dice or a banner has told it."""
        if self._is_at_rest:
            return None
        for place in reversed(range(self._first, self._progress.place + 1)):
            event = self._events[place]
            if event.headline or any(roll.opening.place <= place <= roll.last for roll in self._rolls):
                return None
            if event.text and not event.detail:
                return event
        return None

    def _draw_dice(self, ui: Ui, room: FRect, roll: Roll, below: TableBelow) -> None:
        camera, tokens = below.camera, below.tokens
        if self._place is None or roll not in self._place.volley or self._boxes[roll].scale != ui.scale:
            recent = [other for other in self._rolls if other.last >= self.dice_from]
            volley = volley_of(roll, recent)
            self._boxes = {other: DiceBox(ui, other, running_total(other, recent)) for other in volley}
            widths, heights = zip(*(box.size for box in self._boxes.values()), strict=True)
            self._place = DicePlace(volley, (max(widths), max(heights)), tokens, self._place)
        box, progress = self._boxes[roll], self._progress
        space = self._place.rect(ui, room, below)
        rect = space.move_to(h=box.height(progress))
        if roll.ends_at is None or progress.place < roll.ends_at:
            draw_pointer(ui, camera, rect, roll, tokens)
        is_still = self._host.settings.reduced_motion
        key = roll, min(progress, RollProgress(roll.last + 1, 0, is_told=False))
        draw = partial(box.draw, ui, rect, progress, is_still)
        if roll.is_laid and self._is_at_rest:  # a click that is meant to close it must not act on the table
            ui.floating_panel("dice", rect, key, draw)
            ui.add("dice", rect, self.clear_dice, "Click to close")
        else:
            draw_click_through(ui, "dice", rect, key, draw)
