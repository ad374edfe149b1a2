"""One sitting at a game: the plan being made, the animation, and the autosave. It draws nothing."""

from collections.abc import Hashable
from functools import partial
from typing import Any

from game.bot.advice import Strength
from game.disk import why_not_written
from game.engine.answers import Answer, Pick
from game.engine.decisions import BACK, Assign, Choose, Decision, Move, Option, Throw
from game.engine.edits import Edit
from game.engine.events import Event, Fired, Moved
from game.engine.game import Game, Order
from game.engine.marks import Mark
from game.engine.players import PERSON, Players
from game.engine.ruleset import Topic
from game.engine.scene import HandCard, Scene
from game.engine.verdict import IllegalAnswer, Verdict
from game.match.autosave import Autosave
from game.match.players import replace_unknown_players, viewing_side
from game.ui.battle.coach_bar import CoachBar
from game.ui.battle.computer import Computer
from game.ui.battle.dice_rows import DiceRows, last_roll, rows_on_show
from game.ui.battle.dice_tray import DiceTool
from game.ui.battle.foreshowing import offer_for
from game.ui.battle.hint import Hint
from game.ui.battle.instruments import Instrument
from game.ui.battle.overlay_bar import OverlayBar
from game.ui.battle.playback import SPEEDS, Playback
from game.ui.battle.referee import Referee
from game.ui.battle.tools import AssignTool, ChooseTool, MoveTool, Tool, Touch
from game.ui.dialogs import confirm
from game.ui.players import PlayersDialog
from game.ui.screen import Host
from game.ui.screens.result import ResultScreen
from game.ui.screens.rules import RulesScreen
from game.ui.screens.score import ScoreScreen
from game.ui.widgets import Action

_LINGER = 2.5  # seconds for which the computer leaves fresh rows of dice to be read


class Session:
    heading, way_back_label = "REHEARSAL", "Back to the plan"  # where there is a way back
    gives_hints = True

    def __init__(
        self, host: Host, game: Game[Any], autosave: Autosave | None = None, way_back: Action | None = None
    ) -> None:
        """With a way back, it is a rehearsal or a lesson, in which anything can be undone unasked."""
        self.host, self.game, self.way_back = host, game, way_back
        game.players = replace_unknown_players(game.players)
        self.computer = Computer(host, game, self._give)
        self.hint: Hint | None = None
        self.overlay = OverlayBar(game.ruleset.overlays)
        self.shows_overlays = False
        self.sketch: tuple[Mark, ...] = ()  # a plan's drawings, or a lesson's, to play by
        self.playback: Playback | None = None
        self.instrument: Instrument | None = None
        self.notice: Verdict | None = None  # the latest refusal
        self.save_trouble = ""
        self.looking: int | None = None  # the side that has its cards face up
        self._swept = 0  # events whose rows of dice have been cleared away
        self._lingering = 0.0
        self._coach = None if way_back else CoachBar(host, game)
        self.autosave = autosave
        self._refresh()
        if game.decision:  # a look at a finished game must not take Continue from the one in progress
            self.save()

    @property
    def side(self) -> int:
        return self.game.decision.prompt.side if self.game.decision else 0

    @property
    def viewer(self) -> int | None:
        """The side whose secrets may be shown. None while two computers play."""
        return viewing_side(self.game.players, self.side)

    @property
    def is_hotseat(self) -> bool:
        return self.game.is_hotseat

    @property
    def options(self) -> tuple[Option, ...]:
        return () if self.playback else self._own_options

    @property
    def _own_options(self) -> tuple[Option, ...]:
        return self.game.decision.options if self.game.decision and not self.computer.turn else ()

    @property
    def coach(self) -> CoachBar | None:
        return self._coach if self.host.settings.coach else None

    @property
    def topics(self) -> tuple[Topic, ...]:
        """Those that take a standing order."""
        return self.game.ruleset.orders

    @property
    def can_undo(self) -> bool:
        return self.game.can_undo()

    @property
    def hand(self) -> tuple[HandCard, ...] | None:
        return None if self.viewer is None else self.scene.sides[self.viewer].hand

    @property
    def is_hand_open(self) -> bool:
        return self.looking is not None and bool(self.hand) and not self.playback

    @property
    def can_hint(self) -> bool:
        is_asked = self.game.decision is not None and not (self.playback or self.computer.turn)
        return self.gives_hints and is_asked and not isinstance(self.tool, DiceTool)

    @property
    def is_holding_up(self) -> bool:
        """The computer waits for a person who is measuring, refereeing or reading their cards."""
        return self.instrument is not None or self.is_hand_open

    @property
    def is_busy(self) -> bool:
        is_hinting = self.hint is not None and self.hint.question.is_open
        return self.playback is not None or is_hinting or (self.computer.is_busy and not self.is_holding_up)

    @property
    def in_hand(self) -> Tool:
        return self.instrument or self.tool

    @property
    def shown_events(self) -> list[Event]:
        """The log runs no further ahead than the animation."""
        return self.events[: len(self.events) - len(self.playback.waiting)] if self.playback else self.events

    @property
    def dice_rows(self) -> DiceRows | None:
        """They stay until the player's next click or key."""
        if playback := self.playback:
            return rows_on_show(self.shown_events, list(playback.waiting), playback.progress, self._swept)
        return rows_on_show(self.events, since=self._swept)

    @property
    def moment(self) -> Hashable:
        """Changes whenever the decision, the instrument or the event being shown does."""
        picked = self.instrument.piece if isinstance(self.instrument, Referee) else None
        return self.tool, self.instrument, picked, len(self.playback.waiting) if self.playback else None

    def sweep(self) -> None:
        """Clear the rows of dice away, unless more are on their way."""
        if not (self.playback or isinstance(self.tool, DiceTool)):
            self._swept, self._lingering = len(self.events), 0.0

    def take(self, offer_id: str) -> None:
        """By id, since a button outlasts the many drafts of a drag."""
        offer = next(offer for offer in self.tool.offers if offer.id == offer_id)
        if offer.verdict:
            self._warn(offer.warning, offer.answer)
        else:
            self.notice = offer.verdict

    def answer(self, answer: Answer) -> None:
        is_advised = self.hint is not None and self.hint.answer == answer
        if is_advised or not (self.coach and self.coach.objects_to(answer, partial(self._give, answer))):
            self._give(answer)

    def ask_for_a_hint(self) -> None:
        self.instrument, self.notice = None, None
        if self.hint and not self.hint.question.trouble:
            self.hint.show()
        elif decision := self.game.decision:
            question = self.computer.ask(Strength.HARD)
            self.hint = Hint(question, decision, self.scene, self.tool, self.look, self.is_hotseat)

    def take_the_hint(self) -> None:
        if (hint := self.hint) and hint.answer:
            self._warn(hint.offer.warning if hint.offer else "", hint.answer)

    def dismiss_the_hint(self) -> None:
        self.hint = None

    def choose_seats(self) -> None:
        names = [side.name for side in self.scene.sides]
        self.host.push(PlayersDialog(self.host, names, self.game.players, self.seat))

    def seat(self, seats: Players) -> None:
        """The pending decision is put afresh, to whoever now has it."""
        for side, info in enumerate(self.scene.sides):
            if self.game.players[side] != seats[side] == PERSON:  # whoever takes it over sees its secrets
                self.game.note(f"A person took over {info.name} from the computer.")
        self.game.players, self.looking = seats, None
        self.save()
        self._refresh()

    def call(self, call: str) -> None:
        self._change(lambda: self.game.call(call))

    def edit(self, edit: Edit) -> None:
        referee = self.instrument
        self._change(lambda: self.game.edit(edit))
        if isinstance(referee, Referee):
            self.instrument = Referee(self.game, self.edit, referee.piece)

    def call_the_referee(self) -> None:
        self.skip()
        if isinstance(self.instrument, Referee):
            self.instrument = None
        elif self.game.decision:
            message = "Move, damage, heal or remove any model, change the score, or roll loose dice."
            message += " Each is logged, and can be undone."
            confirm(
                self.host,
                "Overrule the rules?",
                message,
                "We both agree" if self.is_hotseat else "Overrule them",
                lambda: setattr(self, "instrument", Referee(self.game, self.edit)),
            )

    def look(self, is_looking: bool) -> None:
        self.looking = self.viewer if is_looking and not isinstance(self.tool, DiceTool) else None

    def turn_the_hand(self) -> None:
        self.look(self.looking is None)

    def give_order(self, side: int, topic: str, order: Order) -> None:
        prompt = self.game.decision.prompt if self.game.decision else None
        if prompt and (prompt.side, prompt.topic) == (side, topic):
            self._change(lambda: self.game.give_order(side, topic, order))
        else:  # the plan on the table still stands
            self.game.give_order(side, topic, order)
            self.save()

    def undo(self) -> None:
        if not self.way_back and (objection := self.game.undo_objection()):
            message = objection + " Undoing it needs both players to agree." * self.is_hotseat
            message += " The same dice will come up again." * (not self.game.has_typed_dice)
            message += " The log will say that it was taken back."
            yes = "We both agree" if self.is_hotseat else "Take it back"
            confirm(self.host, "Take it back?", message, yes, self.take_back)
        elif self.game.can_undo():
            self.take_back()

    def pick_piece(self, piece: str | None) -> None:
        """Answer every decision in a row that a piece picks: its battlegroup, then its squad."""
        if isinstance(self.instrument, Referee):
            self.instrument.pick(piece)
            return
        side = self.side
        while self.side == side and (option := self.tool.option_for(piece, self.options)):
            is_on_the_way = self._is_picking_who_acts() or option.id == BACK
            if not option.verdict:
                self.notice = option.verdict
                break
            self.answer(Pick(option.id))
            if not (is_on_the_way and self._is_picking_who_acts()):
                break

    def press(self, touch: Touch) -> None:
        if self.playback:
            self.skip()
        elif self.instrument:
            self.instrument.press(touch)
        elif (option := self.tool.option_at(touch.at)) is not None:
            self.answer(Pick(option.id))
        else:
            side, self.notice = self.side, None
            self.pick_piece(touch.piece)
            if not self.playback and self.side == side and self.notice is None:
                self.notice = self.tool.press(touch)

    def toggle(self, kind: type[Instrument]) -> None:
        self.skip()
        self.sweep()
        self.instrument = None if isinstance(self.instrument, kind) else kind(self.game)

    def toggle_overlays(self) -> None:
        """They open on the enemy's threat."""
        self.shows_overlays = bool(self.overlay.overlays) and not self.shows_overlays
        self.overlay.chosen = self.overlay.usual if self.shows_overlays else None

    def open_rule(self, number: str = "") -> None:
        self.host.push(RulesScreen(self.host, self.game.ruleset.name, number))

    def show_score(self) -> None:
        self.host.push(ScoreScreen(self.host, self.scene, self.open_rule))

    def show_result(self) -> None:
        self.host.push(ResultScreen(self.host, self.game))

    def tick(self, seconds: float) -> None:
        paced = seconds * SPEEDS.get(self.host.settings.animation, 1e9)
        if self.playback:
            self.playback.tick(paced)
            if self.playback.event is None:
                self.skip()
        elif self.hint:
            self.hint.poll()
        elif self._lingering > paced:
            self._lingering -= paced
        elif not self.is_holding_up:
            self._lingering = 0.0
            self.computer.tick(seconds)

    def skip_ahead(self) -> None:
        if self.playback:
            self.skip()
        elif self.computer.turn:
            self.instrument, self.looking, self._lingering = None, None, 0.0
            self.computer.hurry()

    def skip(self) -> None:
        if self.playback:
            self.playback = None
            if self.game.outcome:
                self.show_result()

    def _is_picking_who_acts(self) -> bool:
        return self.game.decision is not None and self.game.decision.prompt.picks_who_acts

    def _warn(self, warning: str, answer: Answer) -> None:
        if warning:
            confirm(
                self.host, "This may cost you models", warning, "Do it anyway", partial(self.answer, answer)
            )
        else:
            self.answer(answer)

    def _give(self, answer: Answer) -> None:
        asked, offer = self.game.decision, offer_for(answer, self.tool.offers)
        self._change(partial(self.game.answer, answer))
        now = self.game.decision
        if offer and offer.onward and asked and now and now.prompt.key == asked.prompt.key:
            self.tool.head_for(offer.onward)

    def _change(self, change: Action) -> None:
        before, seen = self.scene, len(self.events)
        swept = self._swept if self.computer.turn else seen
        try:
            change()
        except IllegalAnswer as error:
            self.notice = error.verdict
            return
        self.save()
        self._refresh()
        self._play_back(before, seen)
        if not any(isinstance(own.effect, Moved | Fired) for own in self.events[seen:]):
            self._swept = swept  # the computer leaves the rows be, until it has something to show
        self._lingering = _LINGER * bool(last_roll(self.events, seen))

    def _play_back(self, before: Scene, seen: int) -> None:
        self.playback, self._swept = Playback(before, self.events[seen:]), seen
        if self.playback.event is None or self.host.settings.animation not in SPEEDS:
            self.skip()

    def take_back(self) -> None:
        self.playback = None
        if self.way_back:
            self.game.undo()
        else:
            self.game.undo_by_agreement()
        self.save()
        self._refresh()

    def _refresh(self) -> None:
        self.scene, self.events = self.game.scene, self.game.events
        self._swept, self._lingering = len(self.events), 0.0
        self.tool = self.computer.take_up(self.scene) or _tool_for(self.game.decision, self.scene)
        self.look(self.looking == self.side and any(option.card for option in self._own_options))
        self.instrument, self.notice, self.hint = None, None, None

    def save(self) -> None:
        """Write the autosave, if there is one. `save_trouble` then says why that failed, or is empty."""
        if self.autosave is None:
            return
        try:
            self.autosave.write(self.game)
            self.save_trouble = ""
        except OSError as error:
            self.save_trouble = f"{self.autosave.folder}: {why_not_written(error)}"


def _tool_for(decision: Decision[Any] | None, scene: Scene) -> Tool:
    match decision:
        case Choose():
            return ChooseTool(decision)
        case Move():
            return MoveTool(decision, scene)
        case Assign():
            return AssignTool(decision)
        case Throw():
            return DiceTool(decision)
    return Tool()
