"""Egg Zone, as the engine sees it."""

from game.engine.events import Event
from game.engine.ruleset import Call, Overlay, Ruleset, Topic
from game.engine.sides import CONCESSIONS, endings
from game.systems.eggzone.rules.army.keywords import RULES
from game.systems.eggzone.rules.decisions import reaction_fire
from game.systems.eggzone.rules.display import scene as display_scene
from game.systems.eggzone.rules.display import sight_tool, stat_card
from game.systems.eggzone.rules.overlays import OVERLAYS, subjects
from game.systems.eggzone.rules.queries import command_cards, invariants
from game.systems.eggzone.rules.queries.missions import victory
from game.systems.eggzone.rules.queries.referee import RULE, check_change
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import Phase, State
from game.systems.eggzone.rules.steps import deployment, referee, turn
from game.systems.eggzone.rules.steps.command_cards import playing
from game.systems.eggzone.rules.steps.movement import settle_losses
from game.systems.eggzone.rules.steps.play import Play
from game.systems.eggzone.rules.steps.shooting import squad_fire

_STEPS = {
    Phase.SIDES: deployment.choose_edges,
    Phase.DEPLOY: deployment.deploy,
    Phase.PRIORITY: turn.roll_for_priority,
    Phase.DISCARD: playing.discard_and_draw,
    Phase.CARDS: playing.open_the_turn,
    Phase.BATTLEGROUP: turn.pick_battlegroup,
    Phase.SQUAD: turn.activate_a_squad,
    Phase.END: turn.end_turn,
}


class EggZone(Ruleset[Battle, Setup, State]):
    name = "eggzone"
    title = "Egg Zone"
    setup_type: type[Setup] = Setup
    state_type: type[State] = State
    orders = (
        Topic(
            reaction_fire.TOPIC, "Reaction fire", "Be asked each time, always take the best shots, or never."
        ),
        Topic(
            squad_fire.TOPIC,
            "Empty garrisons",
            "With nothing else to shoot at, be asked or hold fire. “Shoot first” always asks.",
            accept="",
        ),
    )
    glossary: tuple[tuple[str, str], ...] = tuple(
        ("1.5", f"{rule.name}: {rule.summary}") for rule in RULES if not rule.paragraph.startswith("12")
    )
    overlays: tuple[Overlay[Battle], ...] = OVERLAYS
    referee_rule = RULE

    begin = staticmethod(deployment.begin)
    outcome = staticmethod(victory.outcome)
    ledger = staticmethod(victory.ledger)
    settle = staticmethod(invariants.settle)
    faults = staticmethod(invariants.faults)
    seen_by = staticmethod(command_cards.seen_by)
    scene = staticmethod(display_scene.scene)
    card = staticmethod(stat_card.card)
    imagine = staticmethod(subjects.imagine)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)
    check_change = staticmethod(check_change)
    make_change = staticmethod(referee.overrule)

    @staticmethod
    def view(setup: Setup, state: State) -> Battle:
        return Battle(setup, state)

    async def step(self, play: Play) -> None:
        await settle_losses(play)  # the referee's, or those of a move that lost its stragglers
        await self.play_phase(play)
        self._announce(play)

    async def play_phase(self, play: Play) -> None:
        await _STEPS[play.now.state.phase](play)

    def calls(self, now: Battle) -> list[Call]:
        return endings(now)

    def make_call(self, play: Play, call: str) -> None:
        play.now = self.settle(play.now)
        turn.end_game(play, CONCESSIONS.get(call))
        self._announce(play)

    def _announce(self, play: Play) -> None:
        if ended := self.outcome(play.now):
            lines = (line for line in self.ledger(play.now) if line.is_vp and any(line.figures))
            scoring = tuple(dict.fromkeys(line.rule for line in lines))
            play.log(Event(f"{ended.headline}. {ended.reason}", "1.16", ended.winner, also=scoring))


EGG_ZONE = EggZone()
