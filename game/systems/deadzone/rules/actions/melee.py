"""Fighting in one cube (D5.6)."""

from functools import cached_property
from math import fsum

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, WeaponKind
from game.engine.marks import Bar, Label, Preview, Report, Row, Tone, percent
from game.engine.odds import Odds
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.effects.aggression import melee_bonus
from game.systems.deadzone.rules.effects.damage import Damage, damage_bars
from game.systems.deadzone.rules.queries.dice import Bonus, DiceTest, dice_test_for
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId

TOPIC = "defence"
_DEFENCE_OPTIONS = {Stat.FIGHT: "fight", Stat.SURVIVE: "survive"}  # the id of the option to roll each

_BRAWLER_DICE = 1


def stats_for(battle: Battle, model: ModelId) -> list[Stat]:
    """Return the stats that a model may roll in melee.

    One that is pinned or worse cannot roll Fight (D7.3).
    """
    can_fight = battle.profile(model).fight and battle.aggression(model) >= Aggression.ALERT
    return [Stat.FIGHT, Stat.SURVIVE] if can_fight else [Stat.SURVIVE]


def melee_test(battle: Battle, model: ModelId, stat: Stat, rule: str, is_moving_in: bool = False) -> DiceTest:
    """Return the test that a model rolls in melee, with every bonus that applies to it (D5.6)."""
    figures, aggression, is_fight = battle.figures, battle.aggression(model), stat == Stat.FIGHT
    bonuses = []
    if is_moving_in:
        bonuses.append(Bonus("Moving in", figures.moving_in, "D5.6"))
    if any(friend != model for friend in battle.fighters(battle.squares[model], battle.side_of(model))):
        bonuses.append(Bonus("A friend in the cube", figures.friend, "D5.6"))
    if battle.is_wounded(model):
        bonuses.append(Bonus("Injured", figures.injured, "D5.6"))
    if is_fight and battle.has(model, Skill.BRAWLER):
        bonuses.append(Bonus("Brawler", _BRAWLER_DICE, "D5.6"))
    if is_fight or aggression < Aggression.ALERT:
        bonuses.append(melee_bonus(battle, aggression))
    return dice_test_for(battle, model, stat, rule, *bonuses)


class MeleeExchange:
    """An exchange is two models' melee tests, rolled against each other.

    Only a winner who rolled Fight does damage. Methods name a model by its index: 0 is the one that acts, and
    1 is its opponent.
    """

    def __init__(
        self, battle: Battle, models: tuple[ModelId, ModelId], tests: tuple[DiceTest, DiceTest]
    ) -> None:
        self.battle, self.models, self.tests = battle, models, tests

    def damage(self, to: int) -> Damage:
        return Damage(self.battle, self.models[to], self.battle.profile(self.models[1 - to]).melee_ap)

    def damage_odds(self, to: int) -> Odds:
        attack = self.tests[1 - to]
        return self.damage(to).odds(
            attack, self.tests[to], lambda ours, theirs: ours - theirs if attack.stat == Stat.FIGHT else 0
        )

    def rows(self) -> tuple[Row, ...]:
        return *self.tests[0].rows(), *self.tests[1].rows()

    def roll(self, play: Play, stage: str) -> int | None:
        """Roll both tests and apply any damage. Return the index of the winner, or None for a tie."""
        scores = self.tests[0].roll(play, stage, clears=True), self.tests[1].roll(play, stage)
        if scores[0] == scores[1]:
            play.log(Event("A tie", self.tests[0].rule, detail=True))
            return None
        winner = 0 if scores[0] > scores[1] else 1
        if self.tests[winner].stat == Stat.FIGHT:
            self.damage(1 - winner).inflict(play, abs(scores[0] - scores[1]), self.models[winner])
        else:
            text = f"{self.battle.name(self.models[winner])} wins with Survive, which does no damage"
            play.log(Event(text, self.tests[0].rule, detail=True))
        return winner


class Fight(ModelAction):
    """A Fight is an attack on one enemy in the same cube.

    It is free for a model that has just moved in (D5.6).
    """

    kind = Action.FIGHT
    target: ModelId

    def __init__(self, battle: Battle, model: ModelId, target: ModelId, is_moving_in: bool = False) -> None:
        super().__init__(battle, model)
        self.target, self.is_moving_in = target, is_moving_in
        self.id, self.label = f"fight {target}", f"Fight {battle.name(target)}"

    def check_free_to_act(self) -> Verdict:
        return ALLOWED if self.is_moving_in else super().check_free_to_act()

    def check(self) -> Verdict:
        return (
            ALLOWED if self.battle.profile(self.model).fight else refused("D5.6", f"{self.name} cannot Fight")
        )

    @cached_property
    def exchanges(self) -> dict[Stat, MeleeExchange]:
        """The exchange for each stat that the defender may roll, its better choice first."""
        battle = self.battle
        attack = melee_test(battle, self.model, Stat.FIGHT, "D5.6", self.is_moving_in)
        exchanges = {
            stat: MeleeExchange(
                battle, (self.model, self.target), (attack, melee_test(battle, self.target, stat, "D5.6"))
            )
            for stat in stats_for(battle, self.target)
        }
        return dict(
            sorted(
                exchanges.items(), key=lambda item: _expected_loss(item[1], 1) - _expected_loss(item[1], 0)
            )
        )

    @property
    def likeliest_exchange(self) -> MeleeExchange:
        """The exchange if the defender makes its better choice."""
        return next(iter(self.exchanges.values()))

    def preview(self) -> Preview:
        exchange, at = self.likeliest_exchange, layout.place_of(self.battle, self.target)
        rows = [*exchange.rows(), *exchange.damage(1).rows()]
        if exchange.tests[1].stat == Stat.FIGHT:
            rows.append(
                Row(f"{self.name} is killed", percent(exchange.damage_odds(0)[-1]), "D5.6", tone=Tone.WARN)
            )
        label = Label(at, f"{percent(exchange.damage_odds(1)[-1])} to kill", Tone.OWN, 1.0)
        summary = "It is part of the move." if self.is_moving_in else self.cost_text
        if len(self.exchanges) > 1:
            summary += f" {self.battle.name(self.target)} picks Fight or Survive. This is its better choice."
        return Preview(
            (label,), Report(self.label, summary, tuple(rows), damage_bars(exchange.damage_odds(1)))
        )

    async def do(self, play: Play) -> None:
        battle, defender = self.battle, self.battle.name(self.target)
        blow = layout.attack_on_model(battle, self.model, self.target, WeaponKind.MELEE)
        play.log(Event(f"{self.name} fights {defender}", "D5.6", self.side, effect=blow))
        hint = "Fight can hurt the attacker, and Survive cannot. Point at each for its odds."
        prompt = Prompt(
            PromptKind.DEFENCE,
            1 - self.side,
            f"{defender} is attacked by {self.name}",
            hint,
            TOPIC,
            subject=self.target,
        )
        options = [
            Option(_DEFENCE_OPTIONS[stat], f"Roll {stat}", report=_defender_report(exchange, battle))
            for stat, exchange in self.exchanges.items()
        ]
        by_option = {_DEFENCE_OPTIONS[stat]: exchange for stat, exchange in self.exchanges.items()}
        by_option[(await Choose(prompt, options)).option].roll(play, "Fight")


def fights_of(battle: Battle, model: ModelId, is_moving_in: bool = False) -> list[Fight]:
    """Return a model's Fight with each enemy in its cube, the most promising first."""
    enemies = battle.occupants(battle.squares[model], 1 - battle.side_of(model))
    fights = (Fight(battle, model, enemy, is_moving_in) for enemy in enemies)
    return sorted(
        fights,
        key=lambda fight: (
            _expected_loss(fight.likeliest_exchange, 0) - _expected_loss(fight.likeliest_exchange, 1)
        ),
    )


def _expected_loss(exchange: MeleeExchange, to: int) -> float:
    """Return the points that one model of an exchange can expect to lose, counting an injury as half."""
    damage = exchange.damage_odds(to)
    return exchange.battle.profile(exchange.models[to]).points * (damage[-1] + fsum(damage[1:-1]) / 2)


def _defender_report(exchange: MeleeExchange, battle: Battle) -> Report:
    ours, theirs = exchange.damage_odds(1), exchange.damage_odds(0)
    chart = (
        Bar("killed", ours[-1], decisive=True),
        Bar("injured", fsum(ours[1:-1])),
        Bar("neither", ours[0] + theirs[0] - 1),
        Bar("foe hurt", fsum(theirs[1:-1])),
        Bar("foe dies", theirs[-1]),
    )
    title = f"If {battle.name(exchange.models[1])} rolls {exchange.tests[1].stat}"
    return Report(title, "", (*exchange.rows(), *exchange.damage(1).rows()), chart)
