"""Rolling the missions (F3.1, F3.2), with their markers and targets (F4.2, F4.3, F4.6)."""

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, Stakes
from game.engine.marks import Report, Row, percent
from game.systems.eggzone.field_setup.field import FINISH, Field, Play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import Goal, Mission, Stage
from game.systems.eggzone.rules.queries.commanders import command_value
from game.systems.eggzone.rules.state.ids import ModelId

BRIEFS = {
    Goal.KILL_POINTS: "Destroy more points than you lose.",
    Goal.ARTIFACT: "End with more points of ground models within 6″ of one marker.",
    Goal.OBJECTIVES: "End holding more of three rolled markers. Infantry can carry them.",
    Goal.CAPTURE: "End in control of a deployment zone of each side, and of more zones in all.",
    Goal.ZONE_CONTROL: "End in control of more quarters of the table.",
    Goal.ASSASSINATE: "Kill the enemy's best commander.",
}
MARKER_DICE = {Goal.ARTIFACT: 1, Goal.OBJECTIVES: 3}


async def roll_missions(play: Play) -> None:
    await _Briefing(play).run()
    play.now = play.now.replace(stage=Stage.ZONES)


def adjusted(goal: Goal) -> Goal:
    """F3.1: what a Command check makes of it."""
    return list(Goal)[(list(Goal).index(goal) + 1) % 6]


def check_odds(value: int) -> float:
    """F3.1: of passing a Command check with this CV."""
    return min(value, 6) / 6


def suspects(field: Field, side: int) -> list[ModelId]:
    """F4.6: a side's models with the highest CV. With no commander, that is all of them."""
    best = command_value(field, side)
    return [
        own for own in field.of_side(side) if field.squad_of(own).command_value * field.commands(own) == best
    ]


class _Briefing:
    def __init__(self, play: Play) -> None:
        self._play, self._is_automatic = play, False

    async def run(self) -> None:
        """All that is settled is in the state at once, so that a rehearsal can carry on from any question."""
        play = self._play
        for side in (0, 1)[len(play.now.state.goals) :]:
            self._roll(f"{play.now.side_name(side)}'s primary mission", side)
        if len(play.now.state.goals) == 2:
            for side in (0, 1):
                await self._adjust(side)
            self._roll("the secondary mission", None)
        for whose, goal in list(zip((0, 1, None), play.now.state.goals, strict=True))[
            len(play.now.state.missions) :
        ]:
            mission = await self._detail(goal, whose)
            play.now = play.now.replace(missions=(*play.now.state.missions, mission))
        play.now = play.now.replace(goals=())

    def _roll(self, name: str, side: int | None) -> None:
        (face,) = self._play.roll(1, f"for {name}")
        goal, rule = list(Goal)[face - 1], "F3.2" if side is None else "F3.1"
        self._play.log(
            Event(f"{name[0].upper()}{name[1:]}: {goal}", rule, side, dice=(face,), successes=(1,))
        )
        self._play.now = self._play.now.replace(goals=(*self._play.now.state.goals, goal))

    async def _adjust(self, side: int) -> None:
        goal = (goals := self._play.now.state.goals)[side]
        play, value, other = self._play, command_value(self._play.now, side), adjusted(goal)
        if not value:
            return
        rows = Row(f"Passes on {value} or less, for CV {value}", percent(check_odds(value)), "F3.1", True)
        options = [
            Option(
                "keep",
                f"Keep {goal}",
                report=Report(
                    goal.capitalize(), BRIEFS[goal], (Row("Your mission as rolled", "", goal.rule),)
                ),
            ),
            Option("check", f"Try for {other}", report=Report(other.capitalize(), BRIEFS[other], (rows,))),
        ]
        hint = f"A Command check can make it {other}. If the check passes, the change stands."
        if (
            await self._choose(
                Prompt(FieldPromptKind.COMMAND_CHECK, side, f"your mission is {goal}", hint), options
            )
            == "keep"
        ):
            return
        (face,) = play.roll(1, "for the Command check")
        is_passed = face <= value
        text = f"Command check against CV {value}: " + (f"now {other}" if is_passed else f"still {goal}")
        stakes = Stakes(side, "Command checks", min(value, 6))
        play.log(Event(text, "F3.1", side, dice=(face,), successes=(int(is_passed),), stakes=stakes))
        if is_passed:
            play.now = play.now.replace(goals=(*goals[:side], other, *goals[side + 1 :]))

    async def _detail(self, goal: Goal, side: int | None) -> Mission:
        play, whose = self._play, "the shared" if side is None else f"{self._play.now.side_name(side)}'s"
        markers = play.roll(MARKER_DICE.get(goal, 0), f"for {whose} {goal}")
        if markers:
            text = f"Marker{'s' * (len(markers) > 1)} for {whose} {goal}"
            play.log(Event(text, goal.rule, side, dice=markers, successes=(1,) * len(markers)))
        hunters = Mission(goal, side).sides if goal is Goal.ASSASSINATE else ()
        first, second = [await self._target(hunter) if hunter in hunters else None for hunter in (0, 1)]
        return Mission(goal, side, markers, (first, second))

    async def _target(self, hunter: int) -> ModelId | None:
        field = self._play.now
        options = [Option(model, field.name(model), pieces=(model,)) for model in suspects(field, 1 - hunter)]
        if not options:
            return None
        hint = "These enemy models share the highest CV."
        prompt = Prompt(
            FieldPromptKind.ASSASSINATION_TARGET,
            hunter,
            "choose whom to assassinate",
            hint,
            is_listed=True,
        )
        target = ModelId(await self._choose(prompt, options))
        self._play.log(Event(f"{field.side_name(hunter)} hunts {field.name(target)}", "F4.6", hunter))
        return target

    async def _choose(self, prompt: Prompt, options: list[Option]) -> str:
        """Left to the game, every choice is the first."""
        if len(options) > 1 and not self._is_automatic:
            if (chosen := (await Choose(prompt, [*options, FINISH])).option) != FINISH.id:
                return chosen
            self._is_automatic = True
        return options[0].id
