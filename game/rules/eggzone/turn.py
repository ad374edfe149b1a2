"""The turn sequence (1.12, 1.15, 1.16). Each procedure here is one step, from checkpoint to checkpoint."""

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Event
from game.engine.marks import Stroke, Tone
from game.engine.verdict import ALLOWED, Verdict, refused
from game.rules.eggzone import focal_points
from game.rules.eggzone.activation import activate, can_activate, must_bring_one_on
from game.rules.eggzone.battle import Battle, Play, counted
from game.rules.eggzone.result import air_cover_vp, outcome
from game.rules.eggzone.setup import Setup
from game.rules.eggzone.state import Model, Phase, State
from game.rules.eggzone.transports import carriers_of


def begin(setup: Setup) -> Battle:
    """2.1: everyone starts off the table, and a squad with a transport starts inside it."""
    models = {
        model: Model(key, squad.unit.dp, aboard=squad.aboard[i] if squad.aboard else None)
        for key, squad in setup.squads.items()
        for i, model in enumerate(squad.models)
    }
    return Battle(setup, State(models, loyalty=(None,) * len(setup.scenario.focal_points)))


async def choose_edges(play: Play) -> None:
    winner, table = _roll_off(play, (0, 0), "the choice of edge", "2.1"), play.now.setup.table
    options = [
        Option(name, f"Take the {name} edge", marks=(Stroke(((0, y), (table.width, y)), Tone.OWN, width=8),))
        for name, y in (("south", table.height), ("north", 0))
    ]
    hint = "Your army enters from it, and the other from the edge opposite."
    edge = (await Choose(Prompt("edge", winner, "choose your table edge", hint), options)).option
    play.now = play.now.but(north=winner if edge == "north" else 1 - winner, phase=Phase.PRIORITY)
    play.log(Event(f"{play.now.side_name(winner)} takes the {edge} edge", "2.1", winner))


async def roll_for_priority(play: Play) -> None:
    """1.12"""
    play.log(Event(f"Turn {play.now.state.turn}"))
    winner = _roll_off(play, (command_value(play.now, 0), command_value(play.now, 1)), "priority", "1.12")
    options = [
        Option("first", "Activate first"),
        Option("second", f"Let {play.now.side_name(1 - winner)} go first"),
    ]
    choice = await Choose(
        Prompt("priority", winner, "you have priority", "Choose who activates first this turn."), options
    )
    play.now = play.now.but(
        to_play=winner if choice.option == "first" else 1 - winner, phase=Phase.BATTLEGROUP
    )


async def pick_battlegroup(play: Play) -> None:
    """1.15: the sides alternate, and when one has none left the other activates the rest."""
    battle = play.now
    if not battle.state.playing_on and not (battle.of_side(0) and battle.of_side(1)):
        await _offer_to_score(play)
        return
    side = next(
        (side for side in (battle.state.to_play, 1 - battle.state.to_play) if _ready(battle, side)), None
    )
    if side is None:
        play.now = battle.but(phase=Phase.END)
        return
    ready = _ready(battle, side)
    options = [
        Option(
            group,
            battle.setup.battlegroups[group].name,
            _is_not_barred(battle, group),
            _pieces(battle, group),
        )
        for group in ready
    ]
    if all(must_bring_one_on(battle, group) for group in ready):
        options.append(Option("hold", "Hold the rest back", is_pass=True))
    hint = "Pick one in the roster, or click any of its models."
    group = (await Choose(Prompt("battlegroup", side, "activate a battlegroup", hint), options)).option
    if group == "hold":
        play.now = battle.but(spent=(*battle.state.spent, *ready), to_play=1 - side)
        play.log(
            Event(f"{battle.side_name(side)} holds {counted(len(ready), 'battlegroup')} back", "1.15", side)
        )
        return
    last = (group, battle.state.last_activated[1]) if side == 0 else (battle.state.last_activated[0], group)
    play.now = battle.adding(spent=group).but(
        battlegroup=group, to_play=side, last_activated=last, phase=Phase.SQUAD
    )
    play.log(
        Event(f"{battle.side_name(side)} activates {battle.setup.battlegroups[group].name}", "1.15", side)
    )


async def activate_a_squad(play: Play) -> None:
    """1.9: one squad finishes before the next begins."""
    battle, group, side = play.now, play.now.state.battlegroup, play.now.state.to_play
    assert group is not None
    waiting = [squad for squad in battle.squads_in(group) if squad not in battle.state.activated]
    options = [
        Option(squad, battle.squad_name(squad), can_activate(battle, squad), tuple(battle.members(squad)))
        for squad in waiting
    ]
    able = [option for option in options if option.verdict]
    passengers = [
        option for option in options if not battle.on_table(option.id) and carriers_of(battle, option.id)
    ]
    has_own_pass = len(able) == 1 and able[0] not in passengers  # so a lone squad need not be picked first
    end = Option("end", f"End battlegroup, {counted(len(able), 'squad')} unused", is_pass=True)
    ends = [] if has_own_pass or (able and must_bring_one_on(battle, group)) else [end]
    # Passengers come after the pass, since staying aboard is what they usually do.
    options = [option for option in options if option not in passengers] + ends + passengers
    title = f"pick a squad of {battle.setup.battlegroups[group].name}"
    hint = "Click it in the roster, or just drag it."
    squad = (await Choose(Prompt("squad", side, title, hint), options)).option
    if squad == "end":
        play.now = battle.but(battlegroup=None, to_play=1 - side, phase=Phase.BATTLEGROUP)
    else:
        await activate(play, squad)


async def end_turn(play: Play) -> None:
    """1.16"""
    play.log(Event("", "1.16"))
    focal_points.score_turn(play)
    state = play.now.state
    if state.turn >= play.now.setup.scenario.turns:
        end_game(play)
        return
    rested = {
        key: Model(m.squad, m.dp, m.at, m.facing, m.flying, m.aboard) for key, m in state.models.items()
    }
    play.now = play.now.but(
        models=rested,
        turn=state.turn + 1,
        phase=Phase.PRIORITY,
        spent=(),
        activated=(),
        embarked=(),
        disembarked=(),
    )


def end_game(play: Play, conceded: int | None = None) -> None:
    play.now = play.now.but(phase=Phase.OVER, conceded=conceded, battlegroup=None)
    for side, vp in enumerate(air_cover_vp(play.now)):
        if vp:
            play.log(Event(f"{play.now.side_name(side)} gains 1 VP for air cover", "9.4.7", side))
    result = outcome(play.now)
    assert result is not None
    play.log(Event(f"{result.headline}. {result.reason}", "9.4.8", result.winner))


def command_value(battle: Battle, side: int) -> int:
    """Of the side's best living commander, on the table or not."""
    squads = [
        squad for squad in battle.squads.values() if squad.side == side and battle.is_alive(squad.models[0])
    ]
    return max((squad.command_value for squad in squads), default=0)


def _roll_off(play: Play, bonuses: tuple[int, int], prize: str, rule: str) -> int:
    while True:
        dice = play.roll(2)
        totals = [face + bonus for face, bonus in zip(dice, bonuses, strict=True)]
        winner = None if totals[0] == totals[1] else int(totals[1] > totals[0])
        text = (
            "A tie, so both roll again"
            if winner is None
            else f"{play.now.side_name(winner)} wins {prize}, {max(totals)} to {min(totals)}"
        )
        play.log(Event(text, rule, winner))
        for side, (face, bonus) in enumerate(zip(dice, bonuses, strict=True)):
            label = play.now.side_name(side) + (f", +{bonus} for its commander" if bonus else "")
            play.log(Event(label, detail=True, dice=(face,), successes=(int(side == winner),)))
        if winner is not None:
            return winner


def _ready(battle: Battle, side: int) -> list[str]:
    return [
        group
        for group, info in battle.setup.battlegroups.items()
        if info.side == side
        and group not in battle.state.spent
        and any(can_activate(battle, squad) or battle.on_table(squad) for squad in battle.squads_in(group))
    ]


def _is_not_barred(battle: Battle, group: str) -> Verdict:
    """The bar binds only the side that opens the turn, and only while it has another battlegroup."""
    side = battle.setup.battlegroups[group].side
    if (
        not battle.state.spent
        and group == battle.state.last_activated[side]
        and len(_ready(battle, side)) > 1
    ):
        return refused("1.15", "It was your last activation of the turn before, so it cannot open this one")
    return ALLOWED


def _pieces(battle: Battle, group: str) -> tuple[str, ...]:
    return tuple(model for squad in battle.squads_in(group) for model in battle.members(squad))


async def _offer_to_score(play: Play) -> None:
    survivor = int(bool(play.now.of_side(1)))
    options = [Option("score", "Score the game now"), Option("play", "Play on", is_pass=True)]
    prompt = Prompt(
        "wipe-out",
        survivor,
        "the enemy is wiped out",
        "Score now if you both agree, or play on for focal points.",
    )
    if (await Choose(prompt, options)).option == "score":
        end_game(play)
    else:
        play.now = play.now.but(playing_on=True)
