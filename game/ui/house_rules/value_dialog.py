"""The dialog in which a figure of the rules is typed."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.draw import palette
from game.engine.rule_values import Number, RuleValues, Value
from game.files.house_rules.values import WrongValue, range_in_words, read_value, written
from game.ui.screen import Host, Screen
from game.ui.text_field import TextField
from game.ui.widgets import ENTER, ESCAPE, Column, Ui, centred, last, trimmed

_LONGEST_ENTRY = 20


class ValueDialog(Screen):
    """Asks for one figure. A wrong one is refused in place, with a button for the nearest right one."""

    is_dialog = True

    def __init__(self, host: Host, rules: RuleValues, key: str, done: Callable[[Value], object]) -> None:
        super().__init__(host)
        setting = rules.settings()[key]
        assert isinstance(setting, Number)
        self._setting, self._limits, self._done = setting, rules.range_of(key), done
        usual = setting.show(getattr(type(rules)(), key))
        span = range_in_words(setting, self._limits)
        self._advice = f"From {span}, and usually {usual}. {why_narrowed(rules, key)}".strip()
        self._refusal: WrongValue | None = None
        self._field = TextField(_LONGEST_ENTRY, on_change=self._forget_refusal)
        self._field.suggest(written(getattr(rules, key)))

    def draw(self, ui: Ui) -> None:
        setting, refusal, width = self._setting, self._refusal, 560
        box = centred(ui.rect, width, 244 + 20 * len(ui.lines(self._advice, width - 48, 14)))
        ui.box(box, radius=12)
        column = Column(box.x + 24, box.y + 20, box.w - 48, box)
        ui.text(setting.label, column.take(28, 8), 18, bold=True)
        ui.paragraph(self._advice, column, 14, palette.DIM, gap=10)
        self._field.draw(ui, "value/field", column.take(38, 8), "")
        row = FRect(column.x, box.bottom - 60, column.width, 38)
        if refusal:
            ui.add("value/refusal", FRect(column.x, column.y, column.width, 40), label=f"{refusal}.")
            ui.paragraph(f"{refusal}.", column, 13.5, palette.BAD)
        if refusal and refusal.nearest is not None:
            label, accept = f"Use {setting.show(refusal.nearest)}", partial(self._finish, refusal.nearest)
        else:
            label, accept = "Set", partial(self._accept)
        ui.button("value/set", last(row, 130), label, accept, accent=palette.LINK, keys=ENTER)
        ui.button("value/cancel", last(trimmed(row, right=138), 100), "Cancel", self.close, keys=ESCAPE)

    @property
    def question(self) -> object:
        return self._refusal

    def _forget_refusal(self, _text: str) -> None:
        self._refusal = None

    def _accept(self) -> None:
        try:
            self._finish(read_value("The value", self._setting, self._field.text, self._limits))
        except WrongValue as refusal:
            self._refusal = refusal
            self._field.buffer.select_all()

    def _finish(self, value: Value) -> None:
        self.close()
        self._done(value)


def why_narrowed(rules: RuleValues, key: str) -> str:
    """Return a sentence for each other figure that one must stay above or below, or "" if there is none."""
    settings, sentences = rules.settings(), []
    for upper, setting in settings.items():
        if isinstance(setting, Number) and setting.above and key in (upper, setting.above):
            relation, other = ("more", setting.above) if key == upper else ("less", upper)
            figure = settings[other].show(getattr(rules, other))
            sentences.append(f"It must be {relation} than “{settings[other].label}”, which is {figure}.")
    return " ".join(sentences)
