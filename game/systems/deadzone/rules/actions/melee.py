"""Fighting in one cube (D5.6)."""

from functools import cached_property
from math import fsum

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Bar, Label, Preview, Report, Row, Tone, percent
from game.engine.odds import Odds
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import Deed
from game.systems.deadzone.rules.army.forces import Skill, Stat
from game.systems.deadzone.rules.drawing import layout
from game.systems.deadzone.rules.effects.aggression import in_melee
from game.systems.deadzone.rules.effects.damage import Harm, fates
from game.systems.deadzone.rules.queries.dice import Bonus, Test, taken_by
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId

TOPIC = "defence"
_DEFENCE_OPTIONS = {Stat.FIGHT: "fight", Stat.SURVIVE: "survive"}  # the id of the option to roll each

_BRAWLER = 1


def stats_for(battle: Battle, model: ModelId) -> list[Stat]:
    """What it may roll in melee. D7.3: one that is pinned or worse cannot strike."""
    can_fight = battle.profile(model).fight and battle.aggression(model) >= Aggression.ALERT
    return [Stat.FIGHT, Stat.SURVIVE] if can_fight else [Stat.SURVIVE]


def melee_test(battle: Battle, model: ModelId, stat: Stat, rule: str, is_moving_in: bool = False) -> Test:
    figures, aggression, is_fight = battle.figures, battle.aggression(model), stat == Stat.FIGHT
    has_friend = any(own != model for own in battle.fighters(battle.squares[model], battle.side_of(model)))
    return taken_by(
        battle,
        model,
        stat,
        rule,
        Bonus("Moving in", figures.moving_in * is_moving_in, "D5.6"),
        Bonus("A friend in the cube", figures.friend * has_friend, "D5.6"),
        Bonus("Injured", figures.injured * battle.is_wounded(model), "D5.6"),
        Bonus("Brawler", _BRAWLER * (is_fight and battle.has(model, Skill.BRAWLER)), "D5.6"),
        *[in_melee(battle, aggression)] * (is_fight or aggression < Aggression.ALERT),
    )


class Exchange:
    """Two models' melee tests. Only a winner who rolled Fight does damage."""

    def __init__(self, battle: Battle, models: tuple[ModelId, ModelId], tests: tuple[Test, Test]) -> None:
        self.battle, self.models, self.tests = battle, models, tests

    def harm(self, to: int) -> Harm:
        return Harm(self.battle, self.models[to], self.battle.profile(self.models[1 - to]).melee_ap)

    def damage(self, to: int) -> Odds:
        blow = self.tests[1 - to]
        return self.harm(to).odds(
            blow, self.tests[to], lambda ours, theirs: (ours - theirs) * (blow.stat == Stat.FIGHT)
        )

    def rows(self) -> tuple[Row, ...]:
        return *self.tests[0].rows(), *self.tests[1].rows()

    def roll(self, play: Play, stage: str) -> int | None:
        """Gives the winner."""
        scores = self.tests[0].roll(play, stage, clears=True), self.tests[1].roll(play, stage)
        if scores[0] == scores[1]:
            play.log(Event("A tie", self.tests[0].rule, detail=True))
            return None
        winner = int(scores[1] > scores[0])
        if self.tests[winner].stat == Stat.FIGHT:
            self.harm(1 - winner).inflict(play, abs(scores[0] - scores[1]), self.models[winner])
        else:
            text = f"{self.battle.name(self.models[winner])} wins with Survive, which does no damage"
            play.log(Event(text, self.tests[0].rule, detail=True))
        return winner


class Fight(Deed):
    action = Action.FIGHT
    target: ModelId

    def __init__(self, battle: Battle, model: ModelId, target: ModelId, is_moving_in: bool = False) -> None:
        super().__init__(battle, model)
        self.target, self.is_moving_in = target, is_moving_in
        self.id, self.label = f"fight {target}", f"Fight {battle.name(target)}"

    def check_action(self) -> Verdict:
        return ALLOWED if self.is_moving_in else super().check_action()

    def check(self) -> Verdict:
        return (
            ALLOWED if self.battle.profile(self.model).fight else refused("D5.6", f"{self.name} cannot Fight")
        )

    @cached_property
    def exchanges(self) -> dict[Stat, Exchange]:
        """The exchange for each figure that the defender may roll, its better choice first."""
        battle = self.battle
        attack = melee_test(battle, self.model, Stat.FIGHT, "D5.6", self.is_moving_in)
        exchanges = {
            stat: Exchange(
                battle, (self.model, self.target), (attack, melee_test(battle, self.target, stat, "D5.6"))
            )
            for stat in stats_for(battle, self.target)
        }
        return dict(sorted(exchanges.items(), key=lambda item: _toll(item[1], 1) - _toll(item[1], 0)))

    @property
    def likeliest(self) -> Exchange:
        return next(iter(self.exchanges.values()))

    def preview(self) -> Preview:
        exchange, at = self.likeliest, layout.place_of(self.battle, self.target)
        choice = f" {self.battle.name(self.target)} picks Fight or Survive. This is its better choice." * (
            len(self.exchanges) > 1
        )
        risk = Row(f"{self.name} is killed", percent(exchange.damage(0)[-1]), "D5.6", tone=Tone.WARN)
        rows = *exchange.rows(), *exchange.harm(1).rows(), *[risk] * (exchange.tests[1].stat == Stat.FIGHT)
        label = Label(at, f"{percent(exchange.damage(1)[-1])} to kill", Tone.OWN, 1.0)
        summary = ("It is part of the move." if self.is_moving_in else self.cost) + choice
        return Preview((label,), Report(self.label, summary, rows, fates(exchange.damage(1))))

    async def do(self, play: Play) -> None:
        battle, defender = self.battle, self.battle.name(self.target)
        play.log(Event(f"{self.name} fights {defender}", "D5.6", self.side))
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
            Option(_DEFENCE_OPTIONS[stat], f"Roll {stat}", report=_for_the_defender(exchange, battle))
            for stat, exchange in self.exchanges.items()
        ]
        by_option = {_DEFENCE_OPTIONS[stat]: exchange for stat, exchange in self.exchanges.items()}
        by_option[(await Choose(prompt, options)).option].roll(play, "Fight")


def fights_of(battle: Battle, model: ModelId, is_moving_in: bool = False) -> list[Fight]:
    """With each enemy in its cube. The most promising comes first."""
    foes = battle.occupants(battle.squares[model], 1 - battle.side_of(model))
    fights = (Fight(battle, model, foe, is_moving_in) for foe in foes)
    return sorted(fights, key=lambda fight: _toll(fight.likeliest, 0) - _toll(fight.likeliest, 1))


def _toll(exchange: Exchange, to: int) -> float:
    """The points that one of them stands to lose, with an injury as half."""
    damage = exchange.damage(to)
    return exchange.battle.profile(exchange.models[to]).points * (damage[-1] + fsum(damage[1:-1]) / 2)


def _for_the_defender(exchange: Exchange, battle: Battle) -> Report:
    ours, theirs = exchange.damage(1), exchange.damage(0)
    chart = (
        Bar("killed", ours[-1], decisive=True),
        Bar("injured", fsum(ours[1:-1])),
        Bar("neither", ours[0] + theirs[0] - 1),
        Bar("foe hurt", fsum(theirs[1:-1])),
        Bar("foe dies", theirs[-1]),
    )
    title = f"If {battle.name(exchange.models[1])} rolls {exchange.tests[1].stat}"
    return Report(title, "", (*exchange.rows(), *exchange.harm(1).rows()), chart)
