"""Printing a battle as pages to keep or share: the result, the armies, the charts and each turn."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from game.draw.canvas import LEADING, Area, paragraph, side_title, underline
from game.draw.charts import damage, dice, score
from game.draw.factions import colours_of
from game.draw.palette import with_symbol
from game.draw.trails import jpeg_of, still_picture
from game.engine.battle_summary import AccountParagraph, BattleSummary, DamageSummary
from game.engine.replay import ReplayTurn
from game.engine.scene import Scene
from game.files.paper import Page
from game.files.paper_canvas import WHOLE_PAGE, PaperCanvas

_SHEET = WHOLE_PAGE.inset(52, 44, 52, 34)
_BODY = _SHEET.inset(top=58, bottom=30)
_ROW_HEIGHT = 20
_CHANGE_HEIGHT = 26  # of a row in the list of house rules
_TEXT_SIZE = 12.5
_SIZES = _TEXT_SIZE, 11.5, 10.5  # a turn's account takes the largest that fits on its page
_TITLE = 1.9  # the room for an entry's title and the gap below it, as a multiple of its text's size
_PICTURE = 660  # units, along the table's longer side
_SHARPNESS = 2  # pixels to a unit, which makes about 220 to the inch
_KEY = "Arrows are moves, dashed red lines are shots, and a cross is where one of that side's models fell."


def report_title(summary: BattleSummary) -> str:
    first, second = summary.final.sides
    return f"{first.name} against {second.name}, {summary.final.table.name}"


def battle_report(summary: BattleSummary) -> list[Page]:
    sheets = [
        _result_page(summary),
        *_house_rules_pages(summary),
        *_army_pages(summary),
        *_chart_pages(summary),
    ]
    for turn in summary.replay.turns:
        if turn in summary.turns or any(token.at for token in summary.replay.scene(turn.end).tokens.values()):
            sheets += _turn_pages(summary, turn)
    footer = _SHEET.row(_SHEET.h - 16, 16)
    for number, sheet in enumerate(sheets, 1):
        sheet.text(report_title(summary), footer.inset(right=100), 11, sheet.inks.dim)
        sheet.text(f"{number} of {len(sheets)}", footer, 11, sheet.inks.dim, align="right")
    return [sheet.page for sheet in sheets]


def _new_sheet(summary: BattleSummary, title: str, aside: str = "") -> PaperCanvas:
    sheet, row = PaperCanvas(colours_of(summary.final)), _SHEET.row(0, 42)
    used = sheet.text(title, row, 24, sheet.inks.text, True)
    sheet.text(aside, row.inset(left=used + 30), 14, sheet.inks.dim, align="right")
    underline(sheet, row)
    return sheet


def _result_page(summary: BattleSummary) -> PaperCanvas:
    scene, outcome, last = summary.final, summary.replay.outcome, summary.replay.last
    sheet, (left, right) = _new_sheet(summary, "Battle report", report_title(summary)), _BODY.columns(2, 44)
    inks = sheet.inks
    if outcome and outcome.winner is not None:
        side_title(sheet, left.row(0, 50), outcome.winner, outcome.headline, 34)
    else:
        sheet.text(summary.headline, left.row(0, 50), 34, inks.text, True)
    reason = f"{outcome.reason if outcome else 'It is unfinished.'} {scene.when}."
    if (rules := summary.replay.game.house_rules) and rules.differences():
        reason += f" {rules.caption} (next page)."
    left = left.inset(top=68 + paragraph(sheet, reason, left.inset(top=54), 15, inks.text))
    left = left.inset(top=_draw_tally(sheet, left, scene) + 20)
    for line in scene.standing:
        words = f"{line.label} ({line.value})" if line.value else line.label
        if _text_height(sheet, words, left.w, _TEXT_SIZE) + _ROW_HEIGHT > left.h:
            sheet.text("…", left.row(0, _ROW_HEIGHT), _TEXT_SIZE, inks.dim)
            break
        left = left.inset(top=paragraph(sheet, words, left, _TEXT_SIZE, inks.dim) + 4)
    right = right.inset(top=_draw_picture(sheet, right, summary, last, last).h + 22)
    for side in (0, 1):
        right = right.inset(top=_draw_entry(sheet, right, summary.side_summary(side), 13.5) + 10)
    return sheet


def _draw_tally(sheet: PaperCanvas, area: Area, scene: Scene) -> float:
    """Draw the table of scores, and return its height."""
    rows = [
        ("", *(with_symbol(side, info.name) for side, info in enumerate(scene.sides))),
        *((row.label, *map(str, row.figures)) for row in scene.tally),
        ("Victory points", *map(str, scene.vp)),
    ]
    for i, (label, *figures) in enumerate(rows):
        row, is_strong = area.row(26 * i, 26), i in (0, len(rows) - 1)
        sheet.text(label, row.inset(right=240), 13, sheet.inks.text, is_strong)
        for side, cell in enumerate(row.part(row.w - 240, 240).columns(2, 6)):
            ink = sheet.inks.sides[side] if is_strong else sheet.inks.text
            sheet.text(figures[side], cell, 14, ink, is_strong, "centre")
        underline(sheet, row)
    return 26 * len(rows)


def _house_rules_pages(summary: BattleSummary) -> Iterator[PaperCanvas]:
    """Yield the pages that list how the battle's rules differ from the standard ones, if they do."""
    if (rules := summary.replay.game.house_rules) is None:
        return
    changes, most = rules.differences(), int(_BODY.h // _CHANGE_HEIGHT)
    for first in range(0, len(changes), most):
        sheet = _new_sheet(summary, rules.caption, "What differs from the standard rules")
        for i, change in enumerate(changes[first : first + most]):
            row, show = _BODY.row(i * _CHANGE_HEIGHT, _CHANGE_HEIGHT), change.setting.show
            label, figures = row.inset(left=60).columns(2, 20)
            value, usual = figures.columns(2, 20)
            sheet.text(change.setting.rule, row.part(0, 56), _TEXT_SIZE, sheet.inks.dim)
            sheet.text(change.setting.label, label, 13, sheet.inks.text)
            sheet.text(show(change.value), value, 13, sheet.inks.text, True)
            sheet.text(f"usually {show(change.standard)}", usual, _TEXT_SIZE, sheet.inks.dim)
            underline(sheet, row)
        yield sheet


def _army_pages(summary: BattleSummary) -> Iterator[PaperCanvas]:
    armies: list[list[str | DamageSummary]] = [[], []]
    by_group = groupby(summary.damage_summaries, lambda item: (item.squad.side, item.squad.group))
    for (side, group), squads in by_group:
        armies[side] += [group, *squads]
    rows, most = list(zip_longest(*armies)), int((_BODY.h - 32) // _ROW_HEIGHT)
    for first in range(0, len(rows), most):
        sheet = _new_sheet(summary, "The armies", "As they began, and the models that they had left")
        for side, half in enumerate(_BODY.columns(2, 50)):
            side_title(sheet, half.row(0, 26), side, summary.final.sides[side].name, 16)
            for i, pair in enumerate(rows[first : first + most]):
                if (item := pair[side]) is not None:
                    _draw_army_row(sheet, half.row(32 + i * _ROW_HEIGHT, _ROW_HEIGHT), item)
        yield sheet


def _draw_army_row(sheet: PaperCanvas, row: Area, item: str | DamageSummary) -> None:
    inks = sheet.inks
    if isinstance(item, str):
        sheet.text(item, row, 13, inks.text, True)
        underline(sheet, row.inset(bottom=1))
        return
    squad = item.squad
    name = f"↳ {squad.full_name}" if squad.depth else squad.full_name
    if len(squad.pieces) > 1:
        name += f" ×{len(squad.pieces)}"
    sheet.text(name, row.inset(left=10 + 12 * squad.depth, right=70), _TEXT_SIZE, inks.text)
    sheet.text(item.fate, row, _TEXT_SIZE, inks.dim if item.left else inks.bad, align="right")


def _chart_pages(summary: BattleSummary) -> Iterator[PaperCanvas]:
    score.draw_scores(
        sheet := _new_sheet(summary, f"Score by {summary.final.turn_word.lower()}"), _BODY, summary
    )
    yield sheet
    most = int((_BODY.h - 120) // damage.ROW)
    for first in range(0, max(len(damage.squads_by_damage(summary, side)) for side in (0, 1)), most):
        damage.draw_damage(
            sheet := _new_sheet(summary, "Damage by squad"), _BODY, summary, slice(first, first + most)
        )
        yield sheet
    dice.draw_dice(sheet := _new_sheet(summary, "Dice against expectation"), _BODY, summary)
    yield sheet


def _turn_pages(summary: BattleSummary, turn: ReplayTurn) -> Iterator[PaperCanvas]:
    """Yield a turn's page, and further pages if its account is too long to fit beside its picture."""
    standing = "      ".join(f"{info.name}: {info.score}" for info in summary.replay.scene(turn.end).sides)
    sheet = _new_sheet(summary, turn.title, standing)
    frame = _draw_picture(sheet, _BODY.part(0, _PICTURE), summary, turn.start, turn.end)
    sheet.text(_KEY, _BODY.row(frame.h + 5, 16), 11, sheet.inks.dim)
    column, entries = _BODY.inset(left=frame.w + 26), summary.account(turn)

    def room_for(entry: AccountParagraph, size: float) -> float:
        return _text_height(sheet, entry.text, column.w, size) + size * _TITLE

    fitting = (size for size in _SIZES if sum(room_for(entry, size) for entry in entries) <= column.h)
    size = next(fitting, _TEXT_SIZE)
    for entry in entries:
        if room_for(entry, size) > column.h:
            yield sheet
            sheet, column = _new_sheet(summary, f"{turn.title}, continued", standing), _BODY
        column = column.inset(top=_draw_entry(sheet, column, entry, size))
    yield sheet


def _draw_picture(sheet: PaperCanvas, area: Area, summary: BattleSummary, start: int, end: int) -> Area:
    """Draw the table with its longer side as long as the area is wide. Return the area that it takes."""
    still = still_picture(summary.replay, start, end, round(area.w * _SHARPNESS), _SHARPNESS)
    frame = Area(area.x, area.y, still.width / _SHARPNESS, still.height / _SHARPNESS)
    sheet.picture(jpeg_of(still), frame)
    return frame


def _draw_entry(sheet: PaperCanvas, area: Area, entry: AccountParagraph, size: float) -> float:
    """Draw a titled paragraph, and return its height."""
    title = area.row(0, size * LEADING)
    if entry.side is None:
        sheet.text(entry.title, title, size, sheet.inks.text, True)
    else:
        side_title(sheet, title, entry.side, entry.title, size)
    return paragraph(sheet, entry.text, area.inset(top=title.h), size, sheet.inks.text) + size * _TITLE


def _text_height(sheet: PaperCanvas, words: str, width: float, size: float) -> float:
    return len(sheet.lines(words, width, size)) * size * LEADING
