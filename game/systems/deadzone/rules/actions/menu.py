"""The decision in which a player picks an action."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import shapely
from shapely.geometry.base import BaseGeometry as Shape

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.marks import Label, Mark, Preview, Report, Row, Tone
from game.engine.verdict import Verdict
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.state.battle import Battle
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import centre_of, outline_of


class ActionMenu(Choose):
    """A menu is a choice among actions.

    Those aimed at a cube or a model are picked by clicking on the board. The rest get buttons, and so does
    the first promising attack.
    """

    def __init__(
        self, battle: Battle, prompt: Prompt, actions: Sequence[ModelAction], *others: Option
    ) -> None:
        self.battle, self.actions = battle, {action.id: action for action in actions}
        self._best = next((action for action in actions if action.verdict and action.is_promising), None)
        self._clickable = {action.target for action in actions}.union(
            *(map(ModelId, option.pieces) for option in others)
        )
        self._previews = lru_cache(maxsize=None)(self._preview)
        has_legal_action = any(action.verdict for action in actions)
        super().__init__(
            prompt, [*map(self._option, actions), *others], list(self._guides(actions)), has_legal_action
        )

    async def pick(self) -> ModelAction | None:
        """Ask the player, and return the action picked, or None if one of the other options is taken."""
        return self.actions.get((await self).option)

    def default(self) -> Answer:
        if self._proposed:
            return Pick(self._proposed.id)
        return next(iter(self.passes()), None) or super().default()

    def preview(self, option: Option | None) -> Preview:
        return self._previews(pointed.id) if (pointed := option or self._proposed) else Preview()

    @cached_property
    def _proposed(self) -> ModelAction | None:
        """The action to propose: Get Mean for a model that is pinned or worse, or else the best attack."""
        recoveries = (
            action
            for action in self.actions.values()
            if action.kind is Action.GET_MEAN and self.battle.aggression(action.model) < Aggression.ALERT
        )
        return next((action for action in recoveries if action.verdict), self._best)

    def _preview(self, option: str) -> Preview:
        if (action := self.actions.get(option)) is None:
            return Preview()
        return action.preview() if action.verdict else self._refusal(action, action.verdict)

    def _refusal(self, action: ModelAction, verdict: Verdict) -> Preview:
        at = (
            layout.place_of(self.battle, action.target)
            if action.target
            else centre_of(action.square or action.start)
        )
        row = Row(verdict.text, rule=verdict.rule, tone=Tone.BAD)
        return Preview(
            (*verdict.marks, Label(at, verdict.text, Tone.BAD, 1.0)), Report(action.label, rows=(row,))
        )

    def _option(self, action: ModelAction) -> Option:
        return Option(
            action.id,
            action.label,
            action.verdict,
            pieces=(action.target,) if action.target else (),
            area=self._area(action),
            has_button=action is self._best or not (action.square or action.target),
        )

    def _area(self, action: ModelAction) -> Shape | None:
        """Return the area in which a click picks an action: its cube, less any clickable models."""
        if action.square is None:
            return None
        models = self._clickable.intersection(self.battle.occupants(action.square))
        circles = [layout.circle_of(self.battle, model) for model in models if model]
        bases = shapely.union_all([shapely.Point(at).buffer(radius + 0.1) for at, radius in circles])
        return outline_of(action.square).difference(bases) if circles else outline_of(action.square)

    def _guides(self, actions: Sequence[ModelAction]) -> list[Mark]:
        return [
            layout.tint(action.square, Tone.OWN, hatched=action.is_long)
            for action in actions
            if action.square and action.verdict
        ]
