"""Rolling the primary and secondary missions (F3.1, F3.2), and their markers and targets (F4)."""

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event, RollTitle, Stakes
from game.engine.marks import Report, Row, percent
from game.systems.eggzone.field_setup.field import FINISH, FieldPosition, Play
from game.systems.eggzone.field_setup.prompts import FieldPromptKind
from game.systems.eggzone.field_setup.state import Mission, MissionKind, Stage
from game.systems.eggzone.rules.house_rules import HouseRules
from game.systems.eggzone.rules.queries.commanders import command_value
from game.systems.eggzone.rules.state.ids import ModelId

_GOAL_DESCRIPTIONS = {
    MissionKind.KILL_POINTS: "Destroy more points than you lose.",
    MissionKind.ARTIFACT: "End with more points of ground models within {artifact_range} of one marker.",
    MissionKind.OBJECTIVES: "End holding more of the rolled markers. Infantry can carry them.",
    MissionKind.CAPTURE: "End in control of a deployment zone of each side, and of more zones in all.",
    MissionKind.ZONE_CONTROL: "End in control of more quarters of the table.",
    MissionKind.ASSASSINATE: "Kill the enemy's best commander.",
}


def describe_goal(rules: HouseRules, goal: MissionKind) -> str:
    """Return what a mission asks of a player, in a sentence or two."""
    return rules.fill(_GOAL_DESCRIPTIONS[goal])


def marker_dice(rules: HouseRules, goal: MissionKind) -> int:
    """Return how many dice a mission rolls for its markers (F4.2, F4.3)."""
    return {MissionKind.ARTIFACT: 1, MissionKind.OBJECTIVES: rules.objective_dice}.get(goal, 0)


async def roll_missions(play: Play) -> None:
    await _MissionStage(play).run()
    play.now = play.now.replace(stage=Stage.ZONES)


def goal_after_check(rules: HouseRules, goal: MissionKind) -> MissionKind:
    """Return the mission that a passed Command check turns a mission into, further round the table (F3.1)."""
    return list(MissionKind)[(list(MissionKind).index(goal) + rules.command_check_shift) % len(MissionKind)]


def command_check_odds(cv: int) -> float:
    """Return the chance of passing a Command check with a CV (F3.1)."""
    return min(cv, 6) / 6


def assassination_targets(field: FieldPosition, side: int) -> list[ModelId]:
    """Return a side's models with the highest CV, which is all of them if it has no commander (F4.6)."""

    def cv_of(model: ModelId) -> int:
        return field.squad_of(model).command_value if field.is_commander(model) else 0

    highest = command_value(field, side)
    return [model for model in field.living_models(side) if cv_of(model) == highest]


class _MissionStage:
    """The missions stage. It remembers whether the players have left the rest of its choices to the game."""

    def __init__(self, play: Play) -> None:
        self._play, self._is_automatic = play, False

    async def run(self) -> None:
        """Roll the three missions, and then the markers or targets of each.

        Each result goes into the state at once, and whatever is there already is skipped, so that a rehearsal
        can carry on from any question.
        """
        play = self._play
        for side in (0, 1)[len(play.now.state.goals) :]:
            self._roll_goal(f"{play.now.side_name(side)}'s primary mission", side)
        if len(play.now.state.goals) == 2:
            for side in (0, 1):
                await self._offer_command_check(side)
            self._roll_goal("the secondary mission", None)
        owners_and_goals = list(zip((0, 1, None), play.now.state.goals, strict=True))
        for owner, goal in owners_and_goals[len(play.now.state.missions) :]:
            mission = await self._make_mission(goal, owner)
            play.now = play.now.replace(missions=(*play.now.state.missions, mission))
        play.now = play.now.replace(goals=())

    def _roll_goal(self, name: str, side: int | None) -> None:
        (face,) = self._play.roll(1, f"for {name}")
        goal, rule = list(MissionKind)[face - 1], "F3.2" if side is None else "F3.1"
        title = RollTitle(f"{name[0].upper()}{name[1:]}", side=side)
        self._play.log(Event(f"{title.text}: {goal}", rule, side, dice=(face,), successes=(1,), title=title))
        self._play.now = self._play.now.replace(goals=(*self._play.now.state.goals, goal))

    async def _offer_command_check(self, side: int) -> None:
        play = self._play
        goals = play.now.state.goals
        goal = goals[side]
        cv, next_goal = command_value(play.now, side), goal_after_check(play.now.rules, goal)
        if not cv:
            return
        row = Row(f"Passes on {cv} or less, for CV {cv}", percent(command_check_odds(cv)), "F3.1", True)
        options = [
            Option(
                "keep",
                f"Keep {goal}",
                report=Report(
                    goal.capitalize(),
                    describe_goal(play.now.rules, goal),
                    (Row("Your mission as rolled", "", goal.rule),),
                ),
            ),
            Option(
                "check",
                f"Try for {next_goal}",
                report=Report(next_goal.capitalize(), describe_goal(play.now.rules, next_goal), (row,)),
            ),
        ]
        hint = f"A Command check can make it {next_goal}. If the check passes, the change stands."
        prompt = Prompt(
            FieldPromptKind.COMMAND_CHECK,
            side,
            f"your mission is {goal}",
            hint,
            third_person_title=f"its mission is {goal}",
        )
        if await self._choose(prompt, options) == "keep":
            return
        (face,) = play.roll(1, "for the Command check")
        is_passed = face <= cv
        text = f"Command check against CV {cv}: " + (f"now {next_goal}" if is_passed else f"still {goal}")
        stakes = Stakes(side, "Command checks", min(cv, 6))
        title = RollTitle("Command check", f"against CV {cv}", side)
        play.log(
            Event(text, "F3.1", side, dice=(face,), successes=(int(is_passed),), stakes=stakes, title=title)
        )
        if is_passed:
            play.now = play.now.replace(goals=(*goals[:side], next_goal, *goals[side + 1 :]))

    async def _make_mission(self, goal: MissionKind, side: int | None) -> Mission:
        """Roll a mission's markers or ask for its targets, and return the finished mission."""
        play = self._play
        whose = "the shared" if side is None else f"{play.now.side_name(side)}'s"
        markers = play.roll(marker_dice(play.now.rules, goal), f"for {whose} {goal}")
        if markers:
            noun = "Markers" if len(markers) > 1 else "Marker"
            text = f"{noun} for {whose} {goal}"
            play.log(
                Event(
                    text,
                    goal.rule,
                    side,
                    dice=markers,
                    successes=(1,) * len(markers),
                    title=RollTitle(noun, side=side),
                )
            )
        hunters = Mission(goal, side).sides if goal is MissionKind.ASSASSINATE else ()
        first, second = [
            await self._choose_target(hunter) if hunter in hunters else None for hunter in (0, 1)
        ]
        return Mission(goal, side, markers, (first, second))

    async def _choose_target(self, hunter: int) -> ModelId | None:
        field = self._play.now
        options = [
            Option(model, field.name(model), pieces=(model,))
            for model in assassination_targets(field, 1 - hunter)
        ]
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
        """Ask for one of the options, and return its id. If it is left to the game, that is the first."""
        if len(options) > 1 and not self._is_automatic:
            if (chosen := (await Choose(prompt, [*options, FINISH])).option) != FINISH.id:
                return chosen
            self._is_automatic = True
        return options[0].id
