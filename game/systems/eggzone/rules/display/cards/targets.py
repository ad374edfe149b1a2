"""Each target of a command card as the window shows it, with what the card would do there (11.1)."""

from dataclasses import replace

import shapely

from game.engine.cards import CardTarget
from game.engine.marks import Label, Mark, Picture, Report, Row, Tone, Zone
from game.systems.eggzone.rules.display.cards.effects import strike_report, strike_words
from game.systems.eggzone.rules.display.consequences.figures import names_of
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.transports import carriers_of
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.command_cards import EffectKind, PrintedEffect
from game.systems.eggzone.rules.state.ids import (
    CardTargetId,
    ModelId,
    SquadId,
    garrison_target,
    squad_or_garrison,
)
from game.words import and_list, with_verb

_HALO_WIDTH = 0.7  # inches
_TITLE = "If you play it"
_USED_WHILE_ACTING = EffectKind.MOVE, EffectKind.SEARCH


def card_target(battle: Battle, side: int, effect: PrintedEffect, target: CardTargetId) -> CardTarget:
    """Return a squad or a garrison as the target of an effect that a side plays."""
    found = squad_or_garrison(target)
    if isinstance(found, int):
        return _garrison(battle, side, effect, found)
    return _squad(battle, side, effect, found)


def is_hostile(effect: PrintedEffect) -> bool:
    return effect.to in ("enemy", "garrison") or effect.does is EffectKind.DISCARD


def tone_of(effect: PrintedEffect) -> Tone:
    return Tone.BAD if is_hostile(effect) else Tone.GOOD


def halo_of(battle: Battle, models: tuple[str, ...], tone: Tone) -> tuple[Zone, ...]:
    """Return a halo round some models or their transports, and the outline of any building that hides one."""
    holders = _holders(battle, models)
    hidden = [model for model in holders if battle.models[model].away_from_wall]
    discs = [
        shapely.Point(battle.at(model)).buffer(battle.unit(model).radius + _HALO_WIDTH)
        for model in holders
        if model not in hidden
    ]
    outlines = dict.fromkeys(Zone(battle.origin(model), tone, filled=False) for model in hidden)
    return (Zone(shapely.union_all(discs), tone), *outlines) if discs else tuple(outlines)


def _holders(battle: Battle, models: tuple[str, ...]) -> list[ModelId]:
    """Return what stands for some models on the table: themselves, or the transports that they are in."""
    outermost = (battle.outermost_carrier(ModelId(model)) for model in models)
    return list(dict.fromkeys(filter(battle.is_on_table, outermost)))


def _squad(battle: Battle, side: int, effect: PrintedEffect, squad: SquadId) -> CardTarget:
    name, models, info = battle.squad_name(squad), tuple(battle.members(squad)), battle.squads[squad]
    holders, doubt = _holders(battle, models), _doubt_about(battle, side, effect, squad)
    outcome = with_verb(name, effect.action_text.replace(" its ", " the "))
    if effect.does is EffectKind.STRIKE:
        outcome = f"{name}: {strike_words(battle, squad, effect)}"
    rows = [Row(doubt, tone=Tone.WARN)] if doubt else []
    rows += (
        Row(f"Already: {card.source}", rule="11.1", note=card.effect.action_text)
        for card in battle.state.card_effects
        if card.squad == squad
    )
    report = Report(_TITLE, f"{outcome}.", tuple(rows), picture=Picture(info.unit.art, info.side))
    marks: list[Mark] = [replace(zone, filled=False) for zone in halo_of(battle, models, Tone.PLAIN)]
    for model in holders[:1]:
        marks.append(
            Label(battle.at(model), outcome, tone_of(effect), battle.unit(model).radius + _HALO_WIDTH)
        )
    return CardTarget(
        squad,
        name,
        pieces=models,
        marks=tuple(marks),
        report=strike_report(battle, squad, effect) or report,
        carriers=tuple(model for model in holders if model not in models),
        detail=_company_of(battle, squad),
        doubt=doubt,
    )


def _company_of(battle: Battle, squad: SquadId) -> str:
    """Return what a squad carries, or else what carries it, or ""."""
    passengers = battle.squads_of(
        each for model in battle.members(squad) for each in battle.passengers(model)
    )
    if passengers:
        return f"with {names_of(battle, passengers)}"
    carriers = battle.squads_of(carriers_of(battle, squad))
    return f"in {names_of(battle, carriers)}" if carriers else ""


def _doubt_about(battle: Battle, side: int, effect: PrintedEffect, squad: SquadId) -> str:
    """Return why playing an effect on a squad would harm the player, or be wasted. Otherwise return ""."""
    helps = effect.does is EffectKind.REPAIR or (effect.amount > 0 and effect.does is not EffectKind.STRIKE)
    if helps != (battle.squads[squad].side == side):
        return "It would help the enemy" if helps else "It would harm your own squad"
    if effect.does in _USED_WHILE_ACTING and squad in battle.state.activated:
        return "The squad has already acted this turn"
    return ""


def _garrison(battle: Battle, side: int, effect: PrintedEffect, garrison: int) -> CardTarget:
    name, shape = garrisons.title(battle, garrison), battle.terrain.shapes[garrison]
    before = garrisons.dp_left(battle, garrison)
    after = max(before - effect.amount, 0)
    own, enemy = (
        and_list(map(battle.squad_name, garrisons.squads_in(battle, garrison, whose)))
        for whose in (side, 1 - side)
    )
    rows = [Row("DP left", f"{before} → {after}" if after else "none: it is destroyed", "11.1", strong=True)]
    rows += [Row("Enemy inside", enemy, tone=Tone.GOOD)] if enemy else []
    doubt = ""
    if own:
        doubt = f"You have {own} inside"
    elif not enemy:
        doubt = "Nobody is inside"
    rows += [Row(doubt, tone=Tone.BAD if own else Tone.WARN)] if doubt else []
    outcome = f"{name[:1].upper()}{name[1:]} {effect.action_text}"
    return CardTarget(
        garrison_target(garrison),
        name,
        marks=(Zone(shape, Tone.PLAIN), Label(battle.terrain.middle(garrison), outcome, Tone.BAD)),
        report=Report(_TITLE, f"{outcome}.", tuple(rows)),
        area=shape,
        doubt=doubt,
    )
