"""The turn sequence: priority (1.12), battlegroup activation (1.15) and the end of the turn (1.16).

The ruleset runs one of these steps at a time, and the game has a checkpoint between each and the next.
"""

from dataclasses import replace

from game.engine.announcements import open_turn
from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.rolls import roll_off
from game.engine.sides import for_side
from game.engine.verdict import Verdict
from game.systems.eggzone.rules.decisions import command_cards
from game.systems.eggzone.rules.decisions.battlegroup import BattlegroupDecision
from game.systems.eggzone.rules.decisions.prompts import PromptKind
from game.systems.eggzone.rules.queries import transports
from game.systems.eggzone.rules.queries.command_cards import card_plays
from game.systems.eggzone.rules.queries.commanders import command_value
from game.systems.eggzone.rules.queries.missions.victory import air_cover_vp
from game.systems.eggzone.rules.queries.turn import (
    at_start_of_turn,
    barred_from_opening,
    can_activate,
    can_wait,
    is_passenger,
    may_end_battlegroup,
    may_go_next,
    must_put_unit_on_table,
    ready_battlegroups,
)
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import BattlegroupId, ModelId, SquadId
from game.systems.eggzone.rules.state.state import Phase
from game.systems.eggzone.rules.steps.activation import activate, resume_shooting
from game.systems.eggzone.rules.steps.command_cards import playing
from game.systems.eggzone.rules.steps.missions import focal_points, searching
from game.systems.eggzone.rules.steps.play import Play
from game.words import count_of, short_list

_LAST_CHOICE = 2  # with this many battlegroups left, picking one settles which goes last


async def roll_for_priority(play: Play) -> None:
    """Start the turn with the roll for priority (1.12)."""
    open_turn(play, f"Turn {play.now.state.turn}")
    await choose_who_goes_first(play, roll_priority_dice(play))


def roll_priority_dice(play: Play) -> int:
    """Roll for priority, adding each side's best CV and any bonus from cards, and return the winner."""
    first, second = (command_value(play.now, side) + play.now.state.priority_bonus[side] for side in (0, 1))
    return roll_off(play, (first, second), "priority", "1.12")


async def choose_who_goes_first(play: Play, winner: int) -> None:
    """Ask the side with priority who activates first, and go on to the next phase (1.12)."""
    options = [
        Option("first", "Activate first"),
        Option("second", f"Let {play.now.side_name(1 - winner)} go first"),
    ]
    hint = "Choose who activates first this turn."
    if barred := barred_from_opening(play.now, winner):
        name = play.now.setup.battlegroups[barred].name
        hint += f" If you do, you cannot open with {name}, which went last (1.15)."
    prompt = Prompt(
        PromptKind.PRIORITY,
        winner,
        "you have priority",
        hint,
        third_person_title="it has priority",
    )
    choice = await Choose(prompt, options)
    play.now = play.now.replace(
        to_play=winner if choice.option == "first" else 1 - winner,
        priority_bonus=(0, 0),
        phase=Phase.BATTLEGROUP,
    )
    if play.now.setup.deck:
        play.now = play.now.replace(sides_to_handle_cards=(winner, 1 - winner), phase=Phase.DISCARD)


async def pick_battlegroup(play: Play) -> None:
    """Ask the side to play to activate a battlegroup, or to play a card first (1.15).

    The sides alternate. When one has no battlegroup left, the other activates the rest.
    """
    battle = play.now
    if not battle.state.playing_on and not (battle.living_models(0) and battle.living_models(1)):
        await _offer_to_score(play)
        return
    sides_in_order = battle.state.to_play, 1 - battle.state.to_play
    side = next((side for side in sides_in_order if ready_battlegroups(battle, side)), None)
    if side is None:
        play.now = battle.replace(phase=Phase.END)
        return
    ready = ready_battlegroups(battle, side)
    options = [
        Option(
            group,
            battle.setup.battlegroups[group].name,
            may_go_next(battle, group),
            _models_in(battle, group),
        )
        for group in ready
    ]
    if all(must_put_unit_on_table(battle, group) and can_wait(battle, group) for group in ready):
        names = short_list(option.label for option in options)
        forfeits = f"{names} will stay off the table, and not act this turn"
        options.append(Option("hold", "Hold the rest back", is_pass=True, forfeits=forfeits))
    hint = _note_on_opening(battle, side) or "Pick one in the roster, or click any of its models."
    if battle.state.hands[side]:
        hint += " You may play cards first."
    prompt = Prompt(
        PromptKind.BATTLEGROUP,
        side,
        "activate a battlegroup",
        hint,
        referee_may_edit=True,
        picks_who_acts=True,
        rule="1.15",
    )
    options += command_cards.card_options(battle, side)
    chosen = (await BattlegroupDecision(battle, prompt, options)).option
    if card := card_plays(battle, side).get(chosen):
        await playing.play_card(play, side, card, "1.15")
        return
    if chosen == "hold":
        play.now = battle.replace(spent=(*battle.state.spent, *ready), to_play=1 - side)
        play.log(
            Event(f"{battle.side_name(side)} holds {count_of(len(ready), 'battlegroup')} back", "1.15", side)
        )
        return
    group = BattlegroupId(chosen)
    last = for_side(battle.state.last_activated, side, group)
    play.now = battle.replace(
        spent=(*battle.state.spent, group),
        battlegroup=group,
        to_play=side,
        last_activated=last,
        phase=Phase.SQUAD,
    )
    play.log(
        Event(f"{battle.side_name(side)} activates {battle.setup.battlegroups[group].name}", "1.15", side)
    )


def _note_on_opening(battle: Battle, side: int) -> str:
    """Return a sentence on the battlegroup that may not open a turn (1.15), if that bears on the choice."""
    if barred := barred_from_opening(battle, side):
        return f"{battle.setup.battlegroups[barred].name} went last, so it cannot open this turn (1.15)."
    is_choosing_the_last = len(ready_battlegroups(battle, side)) == _LAST_CHOICE
    if is_choosing_the_last and battle.state.turn < battle.last_turn:
        return "The one that you leave for last cannot open the next turn (1.15)."
    return ""


async def activate_a_squad(play: Play) -> None:
    """Activate one squad of the active battlegroup, or end the battlegroup's activation (1.9)."""
    if play.now.state.to_shoot:
        await resume_shooting(play)
        return
    battle, group, side = play.now, play.now.state.battlegroup, play.now.state.to_play
    assert group is not None
    waiting = [squad for squad in battle.squads_in(group) if squad not in battle.state.activated]
    options = [
        Option(squad, battle.squad_name(squad), _check_pick(battle, squad), tuple(battle.members(squad)))
        for squad in waiting
    ]
    allowed = [option for option in options if option.verdict]
    passengers = [option for option in options if is_passenger(battle, SquadId(option.id))]
    # A lone squad can pass in its activation, so it needs no "end" option and is picked without asking.
    is_lone_squad = len(allowed) == 1 and allowed[0] not in passengers
    names = short_list(option.label for option in allowed)
    # Passengers usually stay aboard, so nothing of value is lost if only they are left.
    is_forfeit = any(option not in passengers for option in allowed)
    end = Option(
        "end",
        "End battlegroup"
        if is_forfeit or not allowed
        else f"End battlegroup, leaving {count_of(len(allowed), 'squad')} aboard",
        may_end_battlegroup(battle, waiting) and can_wait(battle, group),
        is_pass=True,
        forfeits=f"{names} will not act this turn" if is_forfeit else "",
        forfeits_little=all(_is_an_empty_dropship(battle, SquadId(option.id)) for option in allowed),
    )
    must_activate = bool(allowed) and must_put_unit_on_table(battle, group)
    options = [option for option in options if option not in passengers]
    if not is_lone_squad and not must_activate:
        options.append(end)
    options += passengers  # they come after the pass, since they usually stay aboard
    title = f"pick a squad of {battle.setup.battlegroups[group].name}"
    hint = "Click it in the roster, or just drag it."
    prompt = Prompt(
        PromptKind.SQUAD, side, title, hint, referee_may_edit=True, picks_who_acts=True, rule="1.9"
    )
    chosen = (await Choose(prompt, options)).option
    if chosen == "end":
        play.now = battle.replace(battlegroup=None, to_play=1 - side, phase=Phase.BATTLEGROUP)
    else:
        await activate(play, SquadId(chosen))


async def end_turn(play: Play) -> None:
    """Score the focal points and the finds, and then start the next turn or end the game (1.16)."""
    play.log(Event("", "1.16"))
    focal_points.score_turn(play)
    searching.score_finds(play)
    if play.now.state.turn >= play.now.last_turn:
        end_game(play)
    else:
        play.now = at_start_of_turn(play.now, play.now.state.turn + 1)


def end_game(play: Play, conceded: int | None = None) -> None:
    """End the game. `conceded` is the side that gave up, if one did."""
    play.now = play.now.replace(phase=Phase.OVER, conceded=conceded, battlegroup=None)
    for side, vp in enumerate(air_cover_vp(play.now)):
        if vp:
            play.log(Event(f"{play.now.side_name(side)} gains {vp} VP for air cover", "9.4.7", side))


def _check_pick(battle: Battle, squad: SquadId) -> Verdict:
    """Check that a squad may activate. The refusal of a passenger says what would let it out."""
    verdict, carriers = can_activate(battle, squad), transports.carriers_of(battle, squad)
    if verdict or not carriers:
        return verdict
    text = f"{battle.squad_name(squad)} cannot get out: {verdict.text}"
    carrier = carriers[0]
    if verdict.rule in ("4.4.1", "5.2") and can_activate(battle, battle.models[carrier].squad):
        text += f". Activate {battle.name(carrier)} first, and have it unload"
    return replace(verdict, text=text)


def _models_in(battle: Battle, group: BattlegroupId) -> tuple[ModelId, ...]:
    return tuple(model for squad in battle.squads_in(group) for model in battle.members(squad))


async def _offer_to_score(play: Play) -> None:
    """Ask the side that has wiped the other out whether to score the game now or play on."""
    survivor = 1 if play.now.living_models(1) else 0
    options = [Option("score", "Score the game now"), Option("play", "Play on", is_pass=True)]
    prompt = Prompt(
        PromptKind.WIPE_OUT,
        survivor,
        "the enemy is wiped out",
        "Score the game as it stands, or play on for the mission.",
    )
    if (await Choose(prompt, options)).option == "score":
        end_game(play)
    else:
        play.now = play.now.replace(playing_on=True)


def _is_an_empty_dropship(battle: Battle, squad: SquadId) -> bool:
    unit, models = battle.squads[squad].unit, battle.members(squad)
    is_dropship = unit.is_aircraft and bool(unit.carries) and not unit.traits.is_gate
    return is_dropship and battle.on_table(squad) == models and not any(map(battle.passengers, models))
