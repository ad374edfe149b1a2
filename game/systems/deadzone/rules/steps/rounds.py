"""Turns, markers and rounds (D3.1 to D3.3)."""

from game.engine.announcements import announce, open_turn
from game.engine.decisions import BACK, Choose, Option, Prompt
from game.engine.events import Event
from game.engine.sides import add_for_side
from game.engine.verdict import ALLOWED, Verdict, refused
from game.systems.deadzone.rules.actions.action import ModelAction
from game.systems.deadzone.rules.actions.aggression import GetMean
from game.systems.deadzone.rules.actions.area_fire import Declaration
from game.systems.deadzone.rules.actions.blaze_away import BlazeAway
from game.systems.deadzone.rules.actions.grenades import ThrowGrenade
from game.systems.deadzone.rules.actions.melee import fights_of
from game.systems.deadzone.rules.actions.menu import ActionMenu
from game.systems.deadzone.rules.actions.movement import moves_of
from game.systems.deadzone.rules.actions.shooting import AimAction, shots_of, weapons_for
from game.systems.deadzone.rules.army.forces import Skill
from game.systems.deadzone.rules.effects.aggression import describe_aggression
from game.systems.deadzone.rules.queries.centre import holder
from game.systems.deadzone.rules.queries.command import command_total, commander
from game.systems.deadzone.rules.state.battle import Battle, Play
from game.systems.deadzone.rules.state.prompts import PromptKind
from game.systems.deadzone.rules.state.state import HALVES, Action, Aggression, Turn
from game.systems.skirmish.rules.display.news import ground_held
from game.systems.skirmish.rules.state.ids import NO_UNIT, ModelId, UnitId
from game.systems.skirmish.rules.steps.activation import END, back_options_for
from game.words import count_of, possessive_of, with_verb

PASS = "pass"


def check_pass(battle: Battle, side: int) -> Verdict:
    """Check that a side may pass, which needs it to have fewer models left to act than the enemy (D3.2)."""
    ours, theirs = len(battle.ready(side)), len(battle.ready(1 - side))
    text = f"Only a side with fewer models left to act may pass, and it is {ours} to {theirs}"
    return ALLOWED if ours < theirs else refused("D3.2", text, ours, theirs - 1)


def actions_of(battle: Battle, model: ModelId) -> list[ModelAction]:
    """Return every action that a model is equipped for, whether or not it is allowed just now."""
    actions: list[ModelAction] = [*fights_of(battle, model), *shots_of(battle, model)]
    if weapons_for(battle, model, Action.SHOOT):
        actions.append(AimAction(battle, model))
    if weapons_for(battle, model, Action.BLAZE_AWAY):
        actions.append(Declaration(battle, model, BlazeAway))
    if battle.grenades(model) > 0 and battle.profile(model).shoot is not None:
        actions.append(Declaration(battle, model, ThrowGrenade))
    actions.append(GetMean(battle, model))
    if battle.has(model, Skill.DISCIPLINE) and battle.aggression(model) > Aggression.ALERT:
        actions.append(GetMean(battle, model, by=-1))
    return [*actions, *moves_of(battle, model)]


async def play_next_step(play: Play) -> None:
    """Play the next step: an action, the pick of a model, or the end of an activation, turn or round."""
    battle, side, active = play.now, play.now.state.side, play.now.active_model
    if battle.is_won:
        play.now = battle.ended()
    elif active in battle.models and battle.turn.spent < HALVES:
        await _act(play, active)
    elif active:
        _end_activation(play)
    elif not (battle.ready(side) or battle.ready(1 - side)):
        _end_round(play)
    elif battle.ready(side) and battle.turn.activations < command_total(battle, side):
        await _pick_model(play)
    else:
        _end_turn(play)


def begin_round(play: Play, side: int) -> None:
    open_turn(play, f"Round {play.now.state.round}")
    _begin_turn(play, side)


def _model_options(battle: Battle) -> list[Option]:
    return [
        Option(
            model,
            battle.name(model),
            refused("D3.1", f"{battle.name(model)} has a marker: it has acted this round")
            if battle.has_marker(model)
            else ALLOWED,
            (model,),
            has_button=[model] == battle.ready(battle.state.side)[:1],
        )
        for model in battle.living_models(battle.state.side)
    ]


async def _pick_model(play: Play) -> None:
    battle, side, used = play.now, play.now.state.side, play.now.turn.activations
    most = min(command_total(battle, side), used + len(battle.ready(side)))
    stop = (
        Option(PASS, "End the turn", is_pass=True)
        if used
        else Option(PASS, f"Pass to {battle.side_name(1 - side)}", check_pass(battle, side), is_pass=True)
    )
    leader = possessive_of(battle.name(commander(battle, side)))
    hint = f"Click one without a marker. {leader} Command Total is {command_total(battle, side)}."
    prompt = Prompt(
        PromptKind.MODEL_TO_ACTIVATE,
        side,
        f"activate a model, {used + 1} of up to {most}",
        hint,
        referee_may_edit=True,
        picks_who_acts=True,
        rule="D3.1",
    )
    options = _model_options(battle)
    if battle.ready(1 - side):
        options.append(stop)
    if (picked := (await Choose(prompt, options)).option) != PASS:
        play.now = battle.replace_turn(active=UnitId(picked))
        return
    if not used:
        play.log(Event(with_verb(battle.side_name(side), "passes"), "D3.2", side))
    _end_turn(play)


async def _act(play: Play, model: ModelId) -> None:
    battle, name = play.now, play.now.name(model)
    actions, is_fresh = actions_of(battle, model), not battle.turn.spent
    title = f"{name} has " + ("one long action or two short" if is_fresh else "a short action left")
    prompt = Prompt(
        PromptKind.ACTION,
        battle.state.side,
        title,
        _hint(battle, model),
        referee_may_edit=True,
        subject=model,
    )
    is_wasted = is_fresh and any(action.verdict for action in actions)
    forfeits = f"{name} will do nothing this round" if is_wasted else ""
    end = Option(
        END, "End activation", _check_may_stop(battle, model, actions), is_pass=True, forfeits=forfeits
    )
    others = [
        Option(BACK, "Another", pieces=option.pieces)
        for option in back_options_for(battle, _model_options(battle))
        if is_fresh
    ]
    menu = ActionMenu(battle, prompt, actions, end, *others)
    picked = (await menu).option
    if picked == BACK:
        play.now = battle.replace_turn(active=NO_UNIT)
    elif picked == END:
        if is_fresh:
            play.log(Event(f"{name} waits", "D3.3", battle.state.side))
        _end_activation(play)
    else:
        await menu.actions[picked].take(play)


def _hint(battle: Battle, model: ModelId) -> str:
    if (aggression := battle.aggression(model)) < Aggression.ALERT:
        return f"It is {aggression.word}: {describe_aggression(battle, aggression)}."
    if battle.engaged_with(model):
        return "Click an enemy in its cube to Fight, or a tinted cube to Break Away."
    return "Click a tinted cube or an enemy, and again to confirm. Hatching is a long action."


def _check_may_stop(battle: Battle, model: ModelId, actions: list[ModelAction]) -> Verdict:
    """Check that a model may end its activation. A berserk one may not while it can move or Fight (D7.4)."""
    can_close = any(action.verdict and (action.square or action.target) for action in actions)
    if can_close and battle.aggression(model) is Aggression.BERSERK:
        return refused("D7.4", f"{battle.name(model)} is berserk, and must close in or Fight")
    return ALLOWED


def _end_activation(play: Play) -> None:
    battle = play.now.with_acted(play.now.turn.active)
    play.now = battle.replace_turn(
        active=NO_UNIT, done=(), spent=0, activations=battle.turn.activations + 1, last=battle.state.side
    )


def _end_turn(play: Play) -> None:
    side = play.now.state.side
    _begin_turn(play, 1 - side if play.now.ready(1 - side) else side)


def _begin_turn(play: Play, side: int) -> None:
    battle = play.now.replace_turn(activations=0).replace(side=side)
    most = count_of(min(command_total(battle, side), len(battle.ready(side))), "model")
    play.log(Event(f"{possessive_of(battle.side_name(side))} turn: up to {most}", "D3.1", side))
    play.now = battle


def _end_round(play: Play) -> None:
    battle, mission = play.now, play.now.setup.mission
    if (side := holder(battle)) is not None:
        play.log(
            Event(
                with_verb(battle.side_name(side), f"holds the centre: {mission.centre_vp} VP"), "D8.2", side
            )
        )
        announce(play, ground_held(battle, side, "the centre", mission.centre_vp))
        play.now = battle.replace(held=add_for_side(battle.state.held, side))
    if battle.state.round == mission.rounds or play.now.is_won:
        play.now = play.now.ended()
    else:
        play.now = play.now.replace(round=battle.state.round + 1, turn=Turn())
        begin_round(play, 1 - battle.turn.last)
