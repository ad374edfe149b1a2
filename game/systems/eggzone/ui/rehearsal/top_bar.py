"""The rehearsal's top bar, and what its buttons do: save, compare, export, and the ways to play on."""

from collections.abc import Hashable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.dice import Dice
from game.engine.players import TWO_PEOPLE, Players
from game.folders import user_path
from game.systems.eggzone.rehearsal.playing import game_from_plan, plan_after_trial, trial_from_plan
from game.systems.eggzone.ui.rehearsal.browser import PlansScreen
from game.systems.eggzone.ui.rehearsal.forecast import ForecastScreen
from game.systems.eggzone.ui.rehearsal.forecast_runner import ForecastRunner
from game.systems.eggzone.ui.rehearsal.picture import sketch_of
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.ui.battle.screen import BattleScreen
from game.ui.battle.session import BattleSession
from game.ui.by_identity import ByIdentity
from game.ui.dialogs import Dialog, Reply, TextDialog
from game.ui.house_rules.in_force import draw_badge
from game.ui.players import PlayersDialog
from game.ui.printing import offer_sheet
from game.ui.screen import Screen
from game.ui.widgets import Action, Ui, last, trimmed


class RehearsalTopBar:
    """The top bar of a `RehearsalScreen`, and the actions of its buttons."""

    def __init__(self, screen: Screen, editor: PlanEditor, runner: ForecastRunner) -> None:
        self._screen, self._host, self._editor, self._runner = screen, screen.host, editor, runner

    @property
    def redraw_key(self) -> Hashable:
        """A value that changes whenever the bar must be drawn afresh."""
        return (
            ByIdentity(self._editor.plan),
            self._editor.is_saved,
            self._editor.file.path,
            len(self._editor.undo_stack),
        )

    def draw(self, ui: Ui, rect: FRect) -> None:
        editor, plan = self._editor, self._editor.plan
        ui.fill(rect, palette.PANEL)
        row = rect.inflate(-32, -18)
        is_over_a_game = any(isinstance(screen, BattleScreen) for screen in self._host.screens)
        objection = f"First mend this: {editor.breaches[0]}" if editor.breaches else ""
        alone = "" if plan.has_both_sides else "A game needs two armies"
        barred = {"step": objection, "play out": objection or alone, "play": objection or alone}
        buttons: list[tuple[str, str, Action | None, str]] = [
            ("undo", "Undo", editor.undo if editor.undo_stack else None, "Ctrl+Z"),
            ("redo", "Redo", editor.redo if editor.redo_stack else None, "Ctrl+Y"),
            ("save", "Save", self.save, "Ctrl+S"),
            ("save as", "Save as", self.save_as, "As another plan. Ctrl+Shift+S"),
            (
                "compare",
                "Compare",
                lambda: self._host.push(PlansScreen(self._host, plan)),
                "With a saved plan",
            ),
            ("export", "Export", self._export, "A measured sheet, as a PDF or a PNG"),
            (
                "step",
                "Step through",
                self._step,
                objection or "Play on from here under the rules, and undo anything",
            ),
            (
                "play out",
                "Play this plan out",
                self._play_out,
                barred["play out"] or "The computer plays both sides many times, and shows the spread",
            ),
            (
                "play",
                "Start a game",
                self._play,
                barred["play"] or "A real game from this position, against a person or the computer",
            ),
            ("close", "Back to the game" if is_over_a_game else "Back", self._screen.leave, "Esc"),
        ]
        for name, label, action, tip in reversed(buttons):
            cell = last(row, ui.width_of(label, 13) + 26)
            is_barred = bool(barred.get(name))
            ui.button(name, cell, label, action, tip=tip, size=13, dimmed=is_barred)
            row = trimmed(row, right=cell.w + (16 if name in ("save", "step", "close") else 4))
        if not editor.is_saved:
            status = "not saved"
        else:
            status = f"saved as {editor.file.path.name}" if editor.file.path else "unchanged"
        if used := draw_badge(ui, last(row, row.w * 0.45), self._host, plan.now.rules, "right"):
            row = trimmed(row, right=used + 12)
        ui.add("name", row, label=plan.name)
        ui.text(plan.name, row.move(0, -8), 16, bold=True)
        ui.text(f"Rehearsal · {plan.now.setup.scenario.name} · {status}", row.move(0, 11), 11.5, palette.DIM)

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
