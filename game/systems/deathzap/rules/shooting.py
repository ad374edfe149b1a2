"""The Shooting phase: grade by grade, with the losses coming off at the end of each (X4.1, X4.7)."""

from game.engine.announcements import end_roll
from game.engine.decisions import BACK, Choose, Option, Prompt
from game.engine.events import Dealt, Event, Fired
from game.engine.verdict import Verdict, refused
from game.engine.weapon_kinds import weapon_kind
from game.systems.deathzap.rules.battle import Battle, Play
from game.systems.deathzap.rules.forces import Grade
from game.systems.deathzap.rules.prompts import PromptKind
from game.systems.deathzap.rules.state import Phase
from game.systems.deathzap.rules.volley import Volley, may_shoot, volleys
from game.systems.deathzap.rules.volley_dice import VolleyRoller
from game.systems.skirmish.rules.state.ids import UnitId
from game.systems.skirmish.rules.steps import activation
from game.systems.skirmish.rules.steps.casualties import Casualties
from game.words import count_of, with_verb

HOLD = "hold"

_HINT = "Click an enemy unit for the odds, and again to fire."
_MAX_BUTTONS = 2


class TargetDecision(Choose):
    """Asks a player to pick a unit's target, or to hold its fire."""

    def __init__(self, battle: Battle, unit: UnitId, back_options: list[Option]) -> None:
        self.volleys = {volley.target: volley for volley in volleys(battle, unit)}
        targets = [_option(volley) for volley in self.volleys.values()]
        prompt = Prompt(
            PromptKind.SHOOT,
            battle.units[unit].side,
            f"shoot with {battle.name(unit)}",
            _HINT,
            referee_may_edit=True,
            is_listed=len(targets) > _MAX_BUTTONS,
            subject=unit,
        )
        super().__init__(prompt, [*targets, Option(HOLD, "Hold fire", is_pass=True), *back_options])


async def shooting_phase(play: Play) -> None:
    """Ask the side to pick a unit or its target.

    When it has finished, go on to the other side or end the grade.
    """
    battle, side = play.now, play.now.state.side
    options = activation.unit_options(battle, battle.units_on_board(side), _check_may_shoot_now)
    prompt = Prompt(
        PromptKind.UNIT_TO_SHOOT,
        side,
        f"pick one of your {battle.turn.grade}s to shoot",
        activation.PICK_HINT,
        third_person_title=f"pick one of its {battle.turn.grade}s to shoot",
    )
    if await activation.act_or_pick(
        play, options, _shoot, prompt, activation.Ending("End shooting", "will not shoot this turn")
    ):
        return
    if after := play.now.with_second_side():
        play.now = after
    else:
        await _end_grade(play)


def _check_may_shoot_now(battle: Battle, unit: UnitId) -> Verdict:
    if (grade := battle.profile(unit).grade) is not battle.turn.grade:
        return refused("X4.1", with_verb(battle.name(unit), f"shoots with the {grade}s"))
    return may_shoot(battle, unit)


def _option(volley: Volley) -> Option:
    battle, target = volley.battle, volley.target
    marks, report = (volley.marks(), volley.report()) if volley.verdict else ((), None)
    label = f"Fire at {battle.name(target)}"
    return Option(target, label, volley.verdict, tuple(battle.members(target)), marks, report=report)


async def _shoot(play: Play, unit: UnitId, back_options: list[Option]) -> None:
    decision = TargetDecision(play.now, unit, back_options)
    picked = (await decision).option
    if picked == BACK:
        activation.cancel_activation(play)
        return
    if picked != HOLD:
        _fire_volley(play, decision.volleys[UnitId(picked)])
    activation.finish_activation(play, unit)


def _fire_volley(play: Play, volley: Volley) -> None:
    """Roll a volley, and note its wounds, which come off when the grade ends."""
    battle, target = play.now, volley.target
    side, name = battle.units[volley.unit].side, battle.name(target)
    text = with_verb(battle.name(volley.unit), f"fires at {name}")
    play.log(Event(text, "X4.2", side, also=volley.special_rules, effect=_shots_of(volley)))
    basic, for_range, for_cover = volley.defence
    defence_text = str(basic)
    if for_range:
        defence_text += f" + {for_range} range"
    if for_cover:
        defence_text += f" + {for_cover} cover"
    if wounds := min(
        VolleyRoller(play, volley.dice, side, name).roll_wounds(defence_text), battle.health(target)
    ):
        dealt = Dealt(*next(iter(volley.aims.items())), wounds)
        outcome = "be destroyed" if wounds == battle.health(target) else f"lose {count_of(wounds, 'wound')}"
        text = f"{name} will {outcome} once the {battle.turn.grade}s have fired"
        play.log(Event(text, "X4.1", detail=True, dealt=(dealt,), result=text))
        waiting = battle.turn.wounds
        play.now = battle.replace_turn(wounds=waiting | {target: waiting.get(target, 0) + wounds})
    else:
        end_roll(play, "No wounds")


def _shots_of(volley: Volley) -> Fired:
    """Return the effect that animates a volley. It all looks like the weapon that can do most harm."""
    weapon = max(volley.weapons, key=lambda weapon: weapon.max_saves)
    kind = weapon_kind(weapon.name, weapon.shots_at(volley.dice.size))
    return Fired(volley.lines, kind, tuple(volley.aims), tuple(dict.fromkeys(volley.aims.values())))


async def _end_grade(play: Play) -> None:
    grade = play.now.turn.grade
    if play.now.turn.wounds:
        play.log(Event(f"The {grade}s have fired, and the losses come off", "X4.1"))
    for unit, wounds in play.now.turn.wounds.items():
        rest = {other: count for other, count in play.now.turn.wounds.items() if other != unit}
        play.now = play.now.replace_turn(wounds=rest)
        await Casualties(play, unit).take_damage([1] * wounds, "X4.7")
    if later := list(Grade)[list(Grade).index(grade) + 1 :]:
        play.now = play.now.replace_turn(grade=later[0]).replace(side=play.now.state.first)
    else:
        play.now = play.now.in_phase(Phase.MORALE)
