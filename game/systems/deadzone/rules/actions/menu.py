"""The decision among some deeds. One at a cube or a model is picked on the table."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.marks import Label, Mark, Preview, Report, Row, Tone
from game.engine.verdict import Verdict
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import centre_of, outline_of


class Menu(Choose):
    def __init__(self, battle: Battle, prompt: Prompt, deeds: Sequence[Deed], *others: Option) -> None:
        """The first promising deed gets a button as well."""
        self.battle, self.deeds = battle, {deed.id: deed for deed in deeds}
        self._best = next((deed for deed in deeds if deed.verdict and deed.is_promising), None)
        self._clickable = {deed.target for deed in deeds}.union(
            *(map(ModelId, option.pieces) for option in others)
        )
        self._previews = lru_cache(maxsize=None)(self._preview)
        has_deed = any(deed.verdict for deed in deeds)
        super().__init__(prompt, [*map(self._option, deeds), *others], list(self._guides(deeds)), has_deed)

    async def pick(self) -> Deed | None:
        """None if one of the other options is taken."""
        return self.deeds.get((await self).option)

    def default(self) -> Answer:
        return Pick(self._usual.id) if self._usual else next(iter(self.passes()), None) or super().default()

    def preview(self, option: Option | None) -> Preview:
        return self._previews(pointed.id) if (pointed := option or self._usual) else Preview()

    @cached_property
    def _usual(self) -> Deed | None:
        """To get up, or else to attack."""
        rising = (
            deed
            for deed in self.deeds.values()
            if deed.action is Action.GET_MEAN and self.battle.aggression(deed.model) < Aggression.ALERT
        )
        return next((deed for deed in rising if deed.verdict), self._best)

    def _preview(self, option: str) -> Preview:
        if (deed := self.deeds.get(option)) is None:
            return Preview()
        return deed.preview() if deed.verdict else self._refusal(deed, deed.verdict)

    def _refusal(self, deed: Deed, verdict: Verdict) -> Preview:
        at = (
            layout.place_of(self.battle, deed.target) if deed.target else centre_of(deed.square or deed.start)
        )
        row = Row(verdict.text, rule=verdict.rule, tone=Tone.BAD)
        return Preview(
            (*verdict.marks, Label(at, verdict.text, Tone.BAD, 1.0)), Report(deed.label, rows=(row,))
        )

    def _option(self, deed: Deed) -> Option:
        return Option(
            deed.id,
            deed.label,
            deed.verdict,
            pieces=(deed.target,) if deed.target else (),
            area=self._area(deed),
            has_button=deed is self._best or not (deed.square or deed.target),
        )

    def _area(self, deed: Deed) -> Shape | None:
        """Without the models in it that mean something else."""
        if deed.square is None:
            return None
        models = self._clickable.intersection(self.battle.occupants(deed.square))
        stands = [layout.stand_of(self.battle, model) for model in models if model]
        bases = shapely.union_all([shapely.Point(at).buffer(radius + 0.1) for at, radius in stands])
        return outline_of(deed.square).difference(bases) if stands else outline_of(deed.square)

    def _guides(self, deeds: Sequence[Deed]) -> list[Mark]:
        return [
            layout.tint(deed.square, Tone.OWN, hatched=deed.is_long)
            for deed in deeds
            if deed.square and deed.verdict
        ]
