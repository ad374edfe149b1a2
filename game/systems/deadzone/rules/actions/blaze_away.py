"""Blaze Away, by a model or by a sentry gun (D5.4, D5.7)."""

from functools import cached_property

from game.engine.events import Event
from game.engine.marks import Bar, Preview, Report, Row, Tone
from game.engine.odds import Odds, capped
from game.engine.verdict import Verdict, refused
from game.systems.deadzone.rules.actions.area_fire import AreaFire
from game.systems.deadzone.rules.actions.shooting import best_weapon, is_in_cover, weapons_for
from game.systems.deadzone.rules.army.forces import Skill, Stat, Trait
from game.systems.deadzone.rules.drawing import layout, side_view
from game.systems.deadzone.rules.effects.aggression import cow, in_words
from game.systems.deadzone.rules.effects.blast import Blast
from game.systems.deadzone.rules.effects.damage import Harm
from game.systems.deadzone.rules.queries import sight
from game.systems.deadzone.rules.queries.dice import Bonus, Test, degree, opposed, taken_by
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.roster import unit_of
from game.systems.deadzone.rules.state.state import Action, Aggression
from game.systems.skirmish.rules.state.ids import ModelId
from game.table.cubes import Square, name_of

_TRAITS = {Trait.WEIGHT_OF_FIRE: 1, Trait.FIRESTORM: 2}
_SPOTTER = 1


class BlazeAway(AreaFire):
    action, rule = Action.BLAZE_AWAY, "D5.4"
    prompt_kind = PromptKind.BLAZE_AWAY_CUBE

    def __init__(self, battle: Battle, model: ModelId, square: Square) -> None:
        super().__init__(battle, model, square)
        self.weapon = best_weapon(battle, model, self.action, square)
        self.is_long = Trait.DELIBERATE in self.weapon.traits

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def victims(self) -> list[ModelId]:
        return list(self.blast.victims) if self.blast else self.battle.occupants(self.square)

    def check(self) -> Verdict:
        if all(self.battle.side_of(model) == self.side for model in self.victims):
            return refused(
                self.rule,
                f"No enemy is in {name_of(self.square)}"
                + ", or in reach of a blast there" * bool(self.blast),
            )
        return super().check()

    @cached_property
    def attack(self) -> Test:
        battle = self.battle
        traits = (
            Bonus(trait.capitalize(), dice * (trait in self.weapon.traits), "D5.4")
            for trait, dice in _TRAITS.items()
        )
        is_spotted = any(
            battle.has(own, Skill.SPOTTER)
            and sight.sees_floor(battle.cubes, battle.squares[own], self.square)
            for own in battle.models_on_board(self.side)
        )
        spotter = Bonus("A spotter sees it", _SPOTTER * is_spotted, "D5.4")
        return taken_by(
            battle, self.model, Stat.SHOOT, "D5.4", *traits, spotter, base=battle.figures.blaze_dice
        )

    @cached_property
    def blast(self) -> Blast | None:
        """For a weapon that bursts."""
        bursts = Trait.BLAST in self.weapon.traits
        return Blast(self.battle, self.square, self.attack, self.model, does_damage=False) if bursts else None

    def defence(self, model: ModelId) -> Test:
        dice = self.battle.figures.cover * is_in_cover(self.battle, self.square, self.start)
        return taken_by(self.battle, model, Stat.SURVIVE, "D5.4", Bonus("cover", dice, "D5.4"))

    def degrees(self, model: ModelId) -> Odds:
        return capped(opposed(self.attack, self.defence(model), degree), 3)

    def damage(self, model: ModelId) -> Odds:
        return Harm(self.battle, model, self.weapon.ap).odds(self.attack, self.defence(model), self._margin)

    def preview(self) -> Preview:
        battle, summary = self.battle, f"{self.weapon.name}. {self.cost}"
        if self.blast:
            view = side_view.of_blast(battle, self.start, self.square, self.blast.notes())
            rows = *self._sighting(), *self.blast.rows()
            return Preview((*self.blast.marks(), self._line()), Report(self.label, summary, rows, (), view))
        victims = sorted(battle.occupants(self.square), key=lambda model: battle.side_of(model) != self.side)
        rows = (
            *self._sighting(),
            *self.attack.rows(),
            *(row for model in victims for row in self._rows(model)),
        )
        names = "fails", "wins", "doubles", "triples"
        chart = tuple(
            Bar(name, chance, name == names[-1])
            for name, chance in zip(names, self.degrees(victims[-1]), strict=True)
        )
        line = side_view.of_sight(battle, self.start, self.square)
        return Preview(
            (layout.tint(self.square, Tone.BAD), self._line()), Report(self.label, summary, rows, chart, line)
        )

    async def do(self, play: Play) -> None:
        self.fire(play)

    def fire(self, play: Play) -> None:
        battle = self.battle
        self._open_fire(play, "blazes away")
        if self.blast:
            self.blast.explode(play, clears=True)
            return
        ours = self.attack.roll(play, "Blaze Away", clears=True)
        scores = {
            model: self.defence(model).roll(play, "Blaze Away") for model in battle.occupants(self.square)
        }
        for model, theirs in scores.items():
            if (margin := self._margin(ours, theirs)) > 0:
                Harm(play.now, model, self.weapon.ap).inflict(play, margin, self.model)
            if steps := degree(ours, theirs):
                cow(play, model, self._cowed(model, steps), "D5.4")
            else:
                play.log(Event(f"{battle.name(model)} is unmoved", "D5.4", detail=True))

    def _margin(self, ours: int, theirs: int) -> int:
        """Only a triple has one, and the fire that cows is taken out of it."""
        return (ours - theirs - self.battle.figures.blaze_wasted) * (degree(ours, theirs) == 3)

    def _cowed(self, model: ModelId, degree: int) -> Aggression:
        return self.battle.aggression(model).stepped(-min(degree, 2))

    def _rows(self, model: ModelId) -> tuple[Row, Row]:
        to, chance = self._cowed(model, 1), 1 - self.degrees(model)[0]
        more = " or worse" * (to is not self._cowed(model, 2))
        odds = in_words(self.battle, model, chance, to, self.damage(model)[-1], more)
        return self.defence(model).brief(odds, self.battle.side_of(model) == self.side)


def stand_guard(play: Play, mover: ModelId) -> None:
    """D5.7: each sentry gun fires once a round, at the first enemy to end a move where it can."""
    for gun in play.now.enemies(play.now.side_of(mover)):
        battle = play.now
        if (
            mover in battle.models
            and battle.has(gun, Skill.SENTRY)
            and is_watching(battle, gun, battle.squares[mover])
        ):
            play.log(Event(f"{battle.name(gun)} spots {battle.name(mover)}", "D5.7", battle.side_of(gun)))
            BlazeAway(battle, gun, battle.squares[mover]).fire(play)
            play.now = play.now.with_acted(unit_of(gun))


def is_watching(battle: Battle, gun: ModelId, square: Square) -> bool:
    """Whether a sentry gun would fire on an enemy who stopped there."""
    is_free = (
        not battle.has_marker(gun)
        and not battle.engaged_with(gun)
        and weapons_for(battle, gun, Action.BLAZE_AWAY)
    )
    if not is_free or battle.occupants(square, battle.side_of(gun)):
        return False
    return bool(AreaFire.check(BlazeAway(battle, gun, square)))
