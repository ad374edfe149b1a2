"""Egg Zone's `Ruleset`, through which the engine reaches the rules, and the step for each phase."""

from game.engine.events import Event
from game.engine.ruleset import Call, Overlay, Ruleset, Topic
from game.engine.sides import CONCESSIONS, endings
from game.systems.eggzone.rules.army.keywords import SPECIAL_RULES
from game.systems.eggzone.rules.decisions import reaction_fire
from game.systems.eggzone.rules.display import briefing as display_briefing
from game.systems.eggzone.rules.display import scene as display_scene
from game.systems.eggzone.rules.display import sight_tool, stat_card
from game.systems.eggzone.rules.display.cards import hand
from game.systems.eggzone.rules.house_rules import STANDARD, HouseRules
from game.systems.eggzone.rules.overlays import OVERLAYS, common
from game.systems.eggzone.rules.queries import command_cards, invariants
from game.systems.eggzone.rules.queries.missions import victory
from game.systems.eggzone.rules.queries.referee import RULE, check_change
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.setup import Setup
from game.systems.eggzone.rules.state.state import Phase, State
from game.systems.eggzone.rules.state.upgrades import upgrade_setup
from game.systems.eggzone.rules.steps import deployment, referee, turn
from game.systems.eggzone.rules.steps.command_cards import playing
from game.systems.eggzone.rules.steps.movement import resolve_losses
from game.systems.eggzone.rules.steps.play import Play

_STEP_BY_PHASE = {
    Phase.SIDES: deployment.choose_edges,
    Phase.DEPLOY: deployment.deploy,
    Phase.PRIORITY: turn.roll_for_priority,
    Phase.DISCARD: playing.discard_and_draw,
    Phase.CARDS: playing.offer_start_of_turn_card,
    Phase.BATTLEGROUP: turn.pick_battlegroup,
    Phase.SQUAD: turn.activate_a_squad,
    Phase.END: turn.end_turn,
}


class EggZone(Ruleset[Battle, Setup, State]):
    """The rules of Egg Zone, in the form that the engine needs. Pass `EGG_ZONE` to `Game.start`."""

    name = "eggzone"
    title = "Egg Zone"
    setup_type: type[Setup] = Setup
    state_type: type[State] = State
    order_topics = (
        Topic(
            reaction_fire.TOPIC, "Reaction fire", "Be asked each time, always take the best shots, or never."
        ),
    )
    glossary: tuple[tuple[str, str], ...] = tuple(
        ("1.5", f"{rule.name}: {rule.summary}")
        for rule in SPECIAL_RULES
        if not rule.paragraph.startswith("12")
    )
    overlays: tuple[Overlay[Battle], ...] = OVERLAYS
    referee_rule = RULE
    standard_rules = STANDARD

    upgrade_setup = staticmethod(upgrade_setup)
    begin = staticmethod(deployment.begin)
    outcome = staticmethod(victory.outcome)
    ledger = staticmethod(victory.score_lines)
    settle = staticmethod(invariants.settle)
    faults = staticmethod(invariants.faults)
    seen_by = staticmethod(command_cards.seen_by)
    scene = staticmethod(display_scene.scene)
    briefing = staticmethod(display_briefing.briefing)
    card = staticmethod(stat_card.model_card)
    card_reach = staticmethod(hand.card_reach)
    card_time = staticmethod(hand.card_time)
    at_card_play = staticmethod(command_cards.at_card_play)
    imagine = staticmethod(common.imagine)
    field_of_view = staticmethod(sight_tool.field_of_view)
    sightline = staticmethod(sight_tool.sightline)
    check_change = staticmethod(check_change)
    make_change = staticmethod(referee.apply_change)

    @staticmethod
    def view(setup: Setup, state: State) -> Battle:
        return Battle(setup, state)

    def house_rules(self, setup: Setup) -> HouseRules:
        return setup.rules

    async def step(self, play: Play) -> None:
        # The referee, or a move that broke coherency, may have left losses unresolved.
        await resolve_losses(play)
        await self.play_phase(play)
        self._log_result(play)

    async def play_phase(self, play: Play) -> None:
        """Play one step of the current phase. The field set-up overrides this to add its stages."""
        await _STEP_BY_PHASE[play.now.state.phase](play)

    def calls(self, now: Battle) -> list[Call]:
        return endings(now)

    def make_call(self, play: Play, call: str) -> None:
        play.now = self.settle(play.now)
        turn.end_game(play, CONCESSIONS.get(call))
        self._log_result(play)

    def _log_result(self, play: Play) -> None:
        """Log the result, if the game is over."""
        if outcome := self.outcome(play.now):
            lines = (line for line in self.ledger(play.now) if line.is_vp and any(line.figures))
            scoring_rules = tuple(dict.fromkeys(line.rule for line in lines))
            play.log(
                Event(f"{outcome.headline}. {outcome.reason}", "1.16", outcome.winner, also=scoring_rules)
            )


EGG_ZONE = EggZone()
