"""The rehearsal's top bar, and what its buttons do: save, compare, export, and the ways to play on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from pygame import FRect

from game.engine.dice import Dice
from game.engine.players import TWO_PEOPLE, Players
from game.folders import user_path
from game.systems.eggzone.rehearsal.playing import game_from_plan, plan_after_trial, trial_from_plan
from game.systems.eggzone.ui.rehearsal.browser import PlansScreen
from game.systems.eggzone.ui.rehearsal.forecast import ForecastScreen
from game.systems.eggzone.ui.rehearsal.forecast_runner import ForecastRunner
from game.systems.eggzone.ui.rehearsal.picture import sketch_of
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.battle.bars.top_bar import Link, LinkBar, Notice, draw_title, house_rules_notices, title_width
from game.ui.battle.docks.places import MARGIN
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession
from game.ui.dialogs import Dialog, Reply, TextDialog
from game.ui.players import PlayersDialog
from game.ui.printing import offer_sheet
from game.ui.screen import Screen
from game.ui.widgets import Action, Ui, last, trimmed

_BUTTON_HEIGHT, _BUTTON_SIZE, _GAP, _GROUP_GAP = 28, 12.5, 4, 12
_WIDEST_TITLE = 300


class _Button(NamedTuple):
    """A button in the middle of the bar. A barred one is dimmed, and says why when it is clicked."""

    id: str
    label: str
    action: Action | None
    tip: str
    is_barred: bool = False

    def width(self, ui: Ui) -> float:
        return ui.width_of(self.label, _BUTTON_SIZE, True) + 16


@dataclass(frozen=True)
class _PlanBar(LinkBar):
    """The bar of a rehearsal, which has the plan's name for its title, and buttons in its middle."""

    name: str
    status: str
    groups: Sequence[Sequence[_Button]]
    links: Sequence[Link]
    notices: Sequence[Notice]

    def _title_width(self, ui: Ui) -> float:
        room = ui.rect.w - 2 * MARGIN - self._width_beside_title(ui)
        return min(title_width(ui, self.name, self.status), room, _WIDEST_TITLE)

    def _draw_title(self, ui: Ui, rect: FRect) -> None:
        is_cut = title_width(ui, self.name, self.status) > rect.w + 1
        ui.add("name", rect, tip=f"{self.name}\n{self.status}" if is_cut else "", label=self.name)
        draw_title(ui, rect, self.name, self.status)

    def _middle_width(self, ui: Ui) -> float:
        buttons = sum(button.width(ui) + _GAP for group in self.groups for button in group)
        return buttons + _GROUP_GAP * (len(self.groups) - 1)

    def _draw_middle(self, ui: Ui, room: FRect) -> None:
        row = room.inflate(0, _BUTTON_HEIGHT - room.h)
        for group in reversed(self.groups):
            for button in reversed(group):
                cell = last(row, button.width(ui))
                name, label, action, tip, is_barred = button
                ui.button(name, cell, label, action, tip=tip, size=_BUTTON_SIZE, dimmed=is_barred)
                row = trimmed(row, right=cell.w + _GAP)
            row = trimmed(row, right=_GROUP_GAP)


class RehearsalTopBar:
    """The top bar of a `RehearsalScreen`, and the actions of its buttons."""

    def __init__(self, screen: Screen, editor: PlanEditor, runner: ForecastRunner) -> None:
        self._screen, self._host, self._editor, self._runner = screen, screen.host, editor, runner

    def draw(self, ui: Ui, rect: FRect) -> float:
        """Draw the bar, and return the height that the house rules' badge takes below its left end."""
        editor, plan = self._editor, self._editor.plan
        if not editor.is_saved:
            state = "not saved"
        else:
            state = f"saved as {editor.file.path.name}" if editor.file.path else "unchanged"
        status = f"Rehearsal · {plan.now.setup.scenario.name} · {state}"
        history = [
            _Button("undo", "Undo", editor.undo if editor.undo_stack else None, "Ctrl+Z"),
            _Button("redo", "Redo", editor.redo if editor.redo_stack else None, "Ctrl+Y"),
        ]
        ways_on = self._ways_to_play_on()
        notices = house_rules_notices(ui, self._host, plan.now.rules)
        key = plan.name, status, (*history, *ways_on)
        return _PlanBar(plan.name, status, (history, ways_on), self._links(), notices).draw(ui, rect, key)

    def _ways_to_play_on(self) -> list[_Button]:
        editor = self._editor
        illegal = f"First mend this: {editor.breaches[0]}" if editor.breaches else ""
        no_game = illegal or ("" if editor.plan.has_both_sides else "A game needs two armies")
        step = illegal or "Play on from here under the rules, and undo anything"
        play_out = no_game or "The computer plays both sides many times, and shows the spread"
        play = no_game or "A real game from this position, against a person or the computer"
        return [
            _Button("step", "Step through", self._step, step, bool(illegal)),
            _Button("play out", "Play this plan out", self._play_out, play_out, bool(no_game)),
            _Button("play", "Start a game", self._play, play, bool(no_game)),
        ]

    def _links(self) -> list[Link]:
        is_over_a_game = any(isinstance(screen, BattleScreen) for screen in self._host.screens)
        return [
            Link("save", "Save", self.save, "Ctrl+S"),
            Link("save as", "Save as", self.save_as, "As another plan. Ctrl+Shift+S"),
            Link("compare", "Compare", self._compare, "With a saved plan"),
            Link("export", "Export", self._export, "A measured sheet, as a PDF or a PNG"),
            Link("close", "Back to the game" if is_over_a_game else "Back", self._screen.leave, "Esc"),
        ]

    def save(self, then: Action = lambda: None) -> None:
        """Save the plan, asking for a name if it has no file yet, and call `then` once it is saved."""
        if self._editor.file.path:
            self._editor.save()
            then()
        else:
            self.save_as(then)

    def save_as(self, then: Action = lambda: None) -> None:
        def done(name: str) -> None:
            self._editor.save_as(name)
            then()

        message = f"Type a name. It goes in {user_path('plans')}"
        self._host.push(
            TextDialog(self._host, "Save the plan", message, self._editor.plan.name, done, "Save")
        )

    def show_forecast(self) -> None:
        self._host.push(ForecastScreen(self._host, self._runner, self._play))

    def ask_to_save(self, leave: Action) -> None:
        def discard() -> None:
            self._editor.discard()
            leave()

        replies = [
            Reply("cancel", "Cancel"),
            Reply("discard", "Don't save", discard),
            Reply("save", "Save", partial(self.save, leave), is_primary=True),
        ]
        self._host.push(
            Dialog(self._host, "Save the plan first?", "It has changes that are not saved.", replies)
        )

    def _compare(self) -> None:
        self._host.push(PlansScreen(self._host, self._editor.plan))

    def _export(self) -> None:
        from game.systems.eggzone.files.plan_sheet import plan_sheet  # slow to load

        plan = self._editor.plan
        message = (
            "An inch grid with the models, flights, arrows and notes, and lists of their "
            "distances from two edges."
        )
        offer_sheet(self._host, plan.name, message, lambda: plan_sheet(plan))

    def _dice(self) -> Dice:
        return Dice(self._host.new_seed(), typed=self._editor.typed_dice)

    def _step(self) -> None:
        """Play on from the plan in a battle screen. Coming back puts the result into the plan."""
        editor, trial = self._editor, trial_from_plan(self._editor.plan, self._dice())

        def come_back() -> None:
            screen.close()
            if trial.can_undo():
                editor.change(plan_after_trial(editor.plan, trial))

        screen = BattleScreen(BattleSession.for_game(self._host, trial, on_exit=come_back))
        screen.session.sketch = tuple(sketch_of(editor.plan))
        self._host.push(screen)

    def _play_out(self) -> None:
        if self._runner.forecast is None or self._runner.is_stale:
            self._runner.begin()
        self.show_forecast()

    def _play(self, players: Players = TWO_PEOPLE) -> None:
        game = game_from_plan(self._editor.plan, self._dice())

        def start(chosen: Players) -> None:
            self._runner.stop()
            game.players = chosen
            self._host.play(game, is_new=True)

        names = [side.name for side in game.scene.sides]
        dialog = PlayersDialog(self._host, names, players, start)
        dialog.title, dialog.message = "Start a game from this plan", "Who plays each side?"
        if any(isinstance(screen, BattleScreen) for screen in self._host.screens):
            dialog.message += " The game that you were playing stays in the autosaves, under Load."
        self._host.push(dialog)
