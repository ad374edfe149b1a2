"""The decision of which battlegroup activates next (1.15)."""

from collections.abc import Sequence

from game.engine.answers import Answer, Pick
from game.engine.decisions import Choose, Option, Prompt
from game.engine.slow_work import Job, Slowly
from game.systems.eggzone.rules.proposals.turn_order import urgency_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId


class BattlegroupDecision(Choose):
    """A decision to activate a battlegroup, or to play a card first. It proposes the most urgent one."""

    def __init__(self, battle: Battle, prompt: Prompt, options: Sequence[Option]) -> None:
        # With cards in the game it is always asked, so that being asked tells nothing about a hand.
        super().__init__(prompt, options, always=bool(battle.setup.deck))
        self._battle = battle
        self._most_urgent = Job(self._find_most_urgent())

    @property
    def groups(self) -> list[BattlegroupId]:
        """The battlegroups that may go next."""
        legal = (BattlegroupId(option.id) for option in self.options if option.verdict)
        return [group for group in legal if group in self._battle.setup.battlegroups]

    def prepare(self) -> Slowly[None]:
        yield from self._most_urgent.rest()

    def default(self) -> Answer:
        return Pick(self._most_urgent.result)

    def _find_most_urgent(self) -> Slowly[BattlegroupId]:
        urgencies = {}
        for group in self.groups:
            urgencies[group] = yield from urgency_of(self._battle, group)
        return max(urgencies, key=urgencies.__getitem__)
