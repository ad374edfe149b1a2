"""One input that aims weapons, and what it makes of a drafted volley."""

from dataclasses import dataclass, field

from game.engine.answers import Shots
from game.engine.decisions import Assign, WeaponId
from game.engine.marks import Label, Preview, Report, Row, Tone
from game.engine.verdict import Verdict
from game.table.measure import Point


@dataclass(frozen=True)
class AimGesture:
    """A click on a target, or the end of a drag on to one. A plain one aims every weapon at its squad."""

    target: str | None  # None on open ground
    at: Point = field(compare=False)
    weapon: WeaponId | None = None  # it aims only this weapon
    shooter: str | None = None  # it aims only this piece's weapons
    adds: bool = False  # it adds a target to those that the volley has
    insists: bool = False  # it aims every weapon at that one model

    @property
    def is_plain(self) -> bool:
        return not (self.weapon or self.shooter or self.adds or self.insists)

    def apply(self, decision: Assign, draft: Shots) -> Shots | Verdict:
        """Return the draft as the gesture leaves it, or the refusal."""
        if self.target is None and self.shooter:
            return draft
        if self.target is None or self.weapon or self.is_plain:
            return decision.aim(draft, self.target or self.at, self.weapon)
        if self.shooter or self.insists:
            return decision.aim_only_at(draft, self.target, self.shooter)
        return decision.add_target(draft, self.target)

    def preview(self, decision: Assign, draft: Shots) -> Preview:
        """Return the volley as the gesture would leave it, or why it would be refused."""
        if self.target is None or self.weapon or self.is_plain:
            return decision.preview(draft, self.target, self.weapon)
        tried = self.apply(decision, draft)
        if isinstance(tried, Shots):
            return decision.preview(tried)
        marks = *decision.preview(draft).marks, *tried.marks, Label(self.at, tried.text, Tone.BAD, 1)
        return Preview(marks, Report("No shot", rows=(Row(tried.text, rule=tried.rule, tone=Tone.BAD),)))
