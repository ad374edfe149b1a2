"""Embarking in a transport or a Shaltari gate, and what happens when the last gate is lost (4.1, 4.4.1).

Disembarking is a move, so it is in `movement`.
"""

from game.engine.events import Event
from game.records import append_unique
from game.systems.eggzone.rules.display.roll_titles import squad_does
from game.systems.eggzone.rules.queries.gates import gates_of
from game.systems.eggzone.rules.queries.missions import objectives
from game.systems.eggzone.rules.queries.transports import assign_transports
from game.systems.eggzone.rules.state.ids import ModelId, SquadId
from game.systems.eggzone.rules.steps.coherency import end_exemption
from game.systems.eggzone.rules.steps.headlines import mishap, remove_models
from game.systems.eggzone.rules.steps.missions.objectives import give_objective
from game.systems.eggzone.rules.steps.placement import going_inside
from game.systems.eggzone.rules.steps.play import Play


def embark(play: Play, squad: SquadId, carrier: ModelId) -> None:
    """Put a squad aboard a transport, and halve the transport's move (4.3, 4.4.1)."""
    battle, garrison = play.now, play.now.garrison_of(squad)
    seats = assign_transports(battle, squad, carrier)
    boarding = going_inside(battle, {model: battle.at(seat) for model, seat in seats.items()})
    for model, seat in seats.items():
        battle = battle.with_model(
            model, at=None, aboard=seat, flying=False, inside=None, away_from_wall=False
        ).with_model(seat, halved=True)
    play.now = battle.replace(
        embarked=(*battle.state.embarked, squad), activated=append_unique(battle.state.activated, squad)
    )
    if set(seats) == set(battle.members(squad)):
        end_exemption(play, squad)
    names = " and ".join(map(battle.name, dict.fromkeys(seats.values())))
    whence = "" if garrison is None else f" from {battle.terrain.pieces[garrison].title}"
    text = squad_does(battle, squad, f"embarks in {names}{whence}")
    play.log(
        Event(
            text,
            "4.4.1",
            battle.squads[squad].side,
            also=("4.1", "4.3", "4.4.3"),
            effect=boarding,
        )
    )
    for model, seat in seats.items():
        if battle.unit(seat).traits.is_gate:
            _pass_into_holding(play, model, seat)


def _pass_into_holding(play: Play, model: ModelId, gate: ModelId) -> None:
    """Send a model through a gate into holding, off the table. The gate keeps any objective that it had."""
    for index in objectives.carried_with_cargo(play.now, [model]):
        give_objective(play, index, gate, "keeps", "4.1")
    let_in = (*play.now.models[gate].let_in, play.now.models[model].squad)
    play.now = play.now.with_model(model, aboard=None, in_holding=True).with_model(gate, let_in=let_in)


def lose_squads_in_holding(play: Play) -> None:
    """Destroy the squads that a side has in holding, if it has no gate left to bring them out."""
    for side in (0, 1):
        battle = play.now
        lost = [model for model in battle.living_models(side) if battle.models[model].in_holding]
        if lost and not gates_of(battle, side):
            names = ", ".join(map(battle.squad_name, battle.squads_of(lost)))
            text = f"With no gate left, these are lost in holding: {names}"
            play.log(Event(text, "4.1", side, mishap=mishap(lost, "4.1")))
            remove_models(play, lost, "4.1")
