"""The rehearsal's right-hand panels: suggestions, the flight, the overlay, what is illegal, and the card."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pygame import FRect

from game.draw import palette
from game.draw.canvas import LEADING
from game.engine.marks import Report, Row, Tone
from game.engine.scene import StatCard
from game.systems.eggzone.rehearsal import clock
from game.systems.eggzone.rehearsal.breaches import is_too_soon
from game.systems.eggzone.rehearsal.plan_warnings import warnings_for
from game.systems.eggzone.rehearsal.suggestions import Suggestion
from game.systems.eggzone.rules.overlays.timetable import Destination
from game.systems.eggzone.ui.rehearsal.plan_editor import LastResult, PlanEditor
from game.systems.eggzone.ui.rehearsal.toolbox import Toolbox
from game.systems.eggzone.ui.rehearsal.tools import DropSiteTool
from game.ui.battle.docks.lane import Panel
from game.ui.battle.docks.places import LANE_WIDTHS
from game.ui.battle.following.focus import Disc
from game.ui.battle.panels.card import card_height, draw_card_panel
from game.ui.battle.panels.report import draw_report_panel, report_height
from game.ui.by_identity import ByIdentity
from game.ui.stat_card import OpenRule
from game.ui.widgets import Column, Ui, last, trimmed

_WIDTH = LANE_WIDTHS[1]
_PAD = 12
_LEAST_CARD_HEIGHT = 110
_REMEDIES_HEIGHT, _GOAL_HEIGHT, _HEADING_HEIGHT = 42, 34, 30
_SITE_RADIUS = 2  # the inches round a site that are brought into view with it
_SITE_HEIGHT = 118

_WELCOME = Report(
    "Where to land?",
    "Pick a squad of either side on the left, and click to put it where you expect it. "
    "Then pick a dropship, and draw its Flight or ask for drop sites. "
    "The buttons below show what the picked model sees, and what threatens it.",
)

Reveal = Callable[[Iterable[Disc]], object]
"""Brings some places on the table into view."""


class PlanReports:
    """Makes the panels that say something about a plan and its picked squad."""

    def __init__(self, editor: PlanEditor, toolbox: Toolbox, reveal: Reveal, open_rule: OpenRule) -> None:
        self._editor, self._toolbox, self._reveal, self._open_rule = editor, toolbox, reveal, open_rule
        self._breaches, self._card = LastResult[Report | None](), LastResult[tuple[StatCard, float]]()

    def panels(self, ui: Ui, overlay: Report | None) -> Iterator[Panel]:
        """Yield every panel but the card, from the top down."""
        editor, site_tool = self._editor, self._toolbox.site_tool
        plan, found = ByIdentity(editor.plan), site_tool.found if site_tool else None
        if site_tool and site_tool.carrier:
            size = _WIDTH, _suggestions_height(ui, site_tool)
            key = plan, site_tool.carrier, found and ByIdentity(found[1])
            yield Panel("suggestions", size, key, partial(_draw_suggestions, ui, site_tool, self._reveal))
        is_untouched = not (site_tool or overlay or editor.undo_stack or editor.file.path)
        for name, report in (
            ("welcome", _WELCOME if is_untouched else None),
            ("report", None if found else editor.flight.report),
            ("overlay report", overlay),
            ("breaches", self._breaches.get(plan, partial(_breach_report, editor))),
        ):
            if report:
                draw = partial(draw_report_panel, ui, report, editor.side, self._open_rule, name=name)
                yield Panel(name, (_WIDTH, report_height(ui, _WIDTH, report)), (report, editor.side), draw)
        if is_too_soon(editor.breaches):
            yield Panel("remedies", (_WIDTH, _REMEDIES_HEIGHT), None, partial(_draw_remedies, ui, editor))

    def card(self, ui: Ui, room: float) -> Iterator[Panel]:
        """Yield the picked model's card, if the height that the other panels leave is enough to read it."""
        plan, model = self._editor.plan, self._editor.model

        def measured() -> tuple[StatCard, float]:
            card = plan.ruleset.card(plan.now, model)
            return card, card_height(ui, _WIDTH, card)

        if model and room >= _LEAST_CARD_HEIGHT:
            card, height = self._card.get((ByIdentity(plan.now), model, ui.scale), measured)
            draw = partial(draw_card_panel, ui, card, self._open_rule)
            yield Panel("card", (_WIDTH, min(height, room)), card, draw)


def _breach_report(editor: PlanEditor) -> Report | None:
    rows = [Row(breach.text, "", breach.rule, tone=Tone.BAD) for breach in editor.breaches]
    rows += [Row(warning.text, "", warning.rule, tone=Tone.WARN) for warning in warnings_for(editor.plan)]
    return Report("Against the rules", "", tuple(rows)) if rows else None


def _draw_remedies(ui: Ui, editor: PlanEditor, rect: FRect) -> None:
    """Draw the two ways to make it legal for squads to be on the table so soon."""
    tip = "They have had their turn, and whatever is still off the table comes on in this one."
    ui.box(rect)
    row = rect.inflate(-14, -14)
    later = last(row, row.w / 3)
    now = trimmed(row, right=later.w + 4)
    ui.button(
        "come on",
        now,
        "They came on in turn 1",
        lambda: editor.change(clock.mark_arrivals_activated(editor.plan)),
        tip=tip,
        size=12.5,
    )
    tip = "Whatever is still off the table has then sat turn 1 out."
    ui.button(
        "turn 2",
        later,
        "It is turn 2",
        lambda: editor.change(clock.start_turn(editor.plan, 2)),
        tip=tip,
        size=12.5,
    )


def _advice(site_tool: DropSiteTool) -> str:
    if site_tool.found is None:
        return "Pick a goal here, or click any garrison or spot."
    if site_tool.found[1]:
        return "The quickest first, then the safest."
    return "No site will get them there before the battle ends."


def _suggestions_height(ui: Ui, site_tool: DropSiteTool) -> float:
    advice = len(ui.lines(_advice(site_tool), _WIDTH - 2 * _PAD, 12)) * 12 * LEADING
    if site_tool.found:
        listed = _SITE_HEIGHT * len(site_tool.found[1])
    else:
        listed = _GOAL_HEIGHT * sum(1 for goal in site_tool.goals if goal.is_mission_site)
    return 2 * _PAD + _HEADING_HEIGHT + advice + listed


def _draw_suggestions(ui: Ui, site_tool: DropSiteTool, reveal: Reveal, rect: FRect) -> None:
    def seek(goal: Destination) -> None:
        site_tool.seek(goal)
        if site_tool.found:
            reveal(Disc(suggestion.path[-1], _SITE_RADIUS) for suggestion in site_tool.found[1])

    def take(suggestion: Suggestion) -> None:
        site_tool.take(suggestion)
        reveal([Disc(suggestion.path[-1], _SITE_RADIUS)])

    ui.box(rect)
    with ui.scrolling("suggestions", rect, _PAD) as column:
        title = site_tool.found[0].name if site_tool.found else "Where should they go?"
        ui.text(title, column.take(20, 4), 14, bold=True)
        ui.paragraph(_advice(site_tool), column, 12, palette.DIM, gap=6)
        if site_tool.found is None:
            for i, goal in enumerate(goal for goal in site_tool.goals if goal.is_mission_site):
                cell = column.take(_GOAL_HEIGHT - 4, 4)
                ui.button(f"goal/{i}", cell, goal.name, partial(seek, goal), size=12.5)
            return
        for i, suggestion in enumerate(site_tool.found[1]):
            box = column.take(_SITE_HEIGHT - 6, 6).inflate(12, 0)
            is_hovered = ui.add(f"site/{i}", box, partial(take, suggestion), subject=suggestion)
            ui.box(box, palette.HOVER if is_hovered else palette.RAISED)
            inner = Column(box.x + 8, box.y + 4, box.w - 16, box)
            ui.text(f"Site {i + 1}", heading := inner.take(22), 13, palette.GOOD, True)
            carrier = site_tool.carrier
            waypoints = site_tool.editor.plan.waypoints.get(carrier, ()) if carrier else ()
            is_taken = waypoints[-1:] == suggestion.path[-1:]
            ui.text(
                "✓ in the plan" if is_taken else "Click to fly there",
                last(heading, 140),
                12,
                palette.LINK,
                align="right",
            )
            for row in suggestion.rows:
                colour = palette.TEXT if row.tone is Tone.PLAIN else palette.of_tone(row.tone, ui.sides[0])
                used = ui.text(row.value, line := inner.take(20), 12.5, colour, row.strong, "right")
                ui.text(row.label, FRect(line.topleft, (line.w - used - 6, line.h)), 12.5, colour, row.strong)
