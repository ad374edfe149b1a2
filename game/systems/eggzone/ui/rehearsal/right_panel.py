"""The rehearsal's right panel: suggestions, the flight, the overlay, what is illegal, and the card."""

from collections.abc import Callable, Iterator
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.marks import Report, Row, Tone
from game.systems.eggzone.rehearsal import clock
from game.systems.eggzone.rehearsal.breaches import is_too_soon
from game.systems.eggzone.rehearsal.plan_warnings import warnings_for
from game.systems.eggzone.ui.rehearsal.plan_editor import PlanEditor
from game.systems.eggzone.ui.rehearsal.tools import DropSiteTool
from game.ui.battle.panels.card import card_height, draw_card_panel
from game.ui.battle.panels.report import draw_report_panel, report_height
from game.ui.stat_card import OpenRule
from game.ui.widgets import Column, Ui, last, split

_GAP = 8
_MIN_HEIGHT = 110  # of a panel that must scroll
_SITE_HEIGHT = 118

_WELCOME = Report(
    "Where to land?",
    "Pick a squad of either side on the left, and click to put it where you expect it. "
    "Then pick a dropship, and draw its Flight or ask for drop sites. "
    "The row above the table shows what the picked model sees, and what threatens it.",
)

_Panel = tuple[float, Callable[[FRect], None]]


def right_panel(
    ui: Ui,
    rect: FRect,
    editor: PlanEditor,
    site_tool: DropSiteTool | None,
    overlay: Report | None,
    open_rule: OpenRule,
) -> None:
    """Draw each panel at the height that it wants, less what later ones need. The card has the rest."""
    wanted, top = list(_panels(ui, rect.w, editor, site_tool, overlay, open_rule)), rect.y
    for i, (height, draw) in enumerate(wanted):
        reserved = sum(min(later, _MIN_HEIGHT) + _GAP for later, _ in wanted[i + 1 :])
        draw(panel := FRect(rect.x, top, rect.w, min(height, rect.bottom - top - reserved)))
        top = panel.bottom + _GAP
    if editor.model and rect.bottom - top >= _MIN_HEIGHT:
        card = editor.plan.ruleset.card(editor.plan.now, editor.model)
        height = min(card_height(ui, rect.w - _GAP, card), rect.bottom - top)
        draw_card_panel(ui, card, open_rule, FRect(rect.x, top, rect.w, height))


def _panels(
    ui: Ui,
    width: float,
    editor: PlanEditor,
    site_tool: DropSiteTool | None,
    overlay: Report | None,
    open_rule: OpenRule,
) -> Iterator[_Panel]:
    if site_tool and site_tool.carrier:
        goals = sum(goal.is_mission_site for goal in site_tool.goals)
        height = 86 + (_SITE_HEIGHT * len(site_tool.found[1]) if site_tool.found else 34 * goals)
        yield height, partial(_draw_suggestions, ui, site_tool)
    if not (site_tool or overlay or editor.undo_stack or editor.file.path):
        yield (
            report_height(ui, width, _WELCOME),
            partial(draw_report_panel, ui, _WELCOME, 0, open_rule, name="welcome"),
        )
    flight = None if site_tool and site_tool.found else editor.flight.report
    for name, report in (
        ("report", flight),
        ("overlay report", overlay),
        ("breaches", _breach_report(editor)),
    ):
        if report:
            draw = partial(draw_report_panel, ui, report, editor.side, open_rule, name=name)
            yield report_height(ui, width, report), draw
    if is_too_soon(editor.breaches):
        yield 32, partial(_draw_remedies, ui, editor)


def _breach_report(editor: PlanEditor) -> Report | None:
    rows = [Row(breach.text, "", breach.rule, tone=Tone.BAD) for breach in editor.breaches]
    rows += [Row(warning.text, "", warning.rule, tone=Tone.WARN) for warning in warnings_for(editor.plan)]
    return Report("Against the rules", "", tuple(rows)) if rows else None


def _draw_remedies(ui: Ui, editor: PlanEditor, rect: FRect) -> None:
    """Draw the two ways to make it legal for squads to be on the table so soon."""
    tip = "They have had their turn, and whatever is still off the table comes on in this one."
    now, later = split(rect, 2, 6)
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


def _draw_suggestions(ui: Ui, site_tool: DropSiteTool, rect: FRect) -> None:
    ui.box(rect)
    with ui.scrolling("suggestions", rect, 14) as column:
        if site_tool.found is None:
            ui.text("Where should they go?", column.take(20, 4), 14, bold=True)
            ui.paragraph("Pick a goal here, or click any garrison or spot.", column, 12, palette.DIM, gap=8)
            for i, goal in enumerate(goal for goal in site_tool.goals if goal.is_mission_site):
                ui.button(
                    f"goal/{i}", column.take(30, 4), goal.name, partial(site_tool.seek, goal), size=12.5
                )
            return
        goal, found = site_tool.found
        ui.text(goal.name, column.take(20, 4), 14, bold=True)
        advice = (
            "The quickest first, then the safest."
            if found
            else "No site will get them there before the battle ends."
        )
        ui.paragraph(advice, column, 12, palette.DIM, gap=6)
        for i, suggestion in enumerate(found):
            box = column.take(_SITE_HEIGHT - 6, 6).inflate(12, 0)
            is_hovered = ui.add(f"site/{i}", box, partial(site_tool.take, suggestion), subject=suggestion)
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
