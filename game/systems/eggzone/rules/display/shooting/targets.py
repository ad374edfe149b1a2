"""Marks on everything that some weapons can shoot at, and what each target of a volley stands to lose."""

from collections.abc import Iterator, Sequence

from game.engine.marks import Label, Mark, Picture, Ring, Row, Section, Tone, percent
from game.systems.eggzone.rules.display import captions
from game.systems.eggzone.rules.proposals.shooting.aiming import Aiming
from game.systems.eggzone.rules.proposals.shooting.losses import Loss, losses, squad_or_garrison_of
from game.systems.eggzone.rules.queries import garrisons
from game.systems.eggzone.rules.queries.shooting.targeting import Aim
from game.systems.eggzone.rules.state.battle import Battle
from game.systems.eggzone.rules.state.ids import (
    CardTargetId,
    ModelId,
    TargetId,
    garrison_target,
    models_among,
    squad_or_garrison,
)

_LIKELY_KILL = 0.1  # below this chance of a kill, the chance of any damage says more
_RING_GAP = 0.25  # inches between a base and the ring round it


class TargetMarks:
    """The chance on each enemy squad that can be harmed, and a ring on each of its models that can.

    A squad that a volley is aimed at shows that volley's chance. Any other shows what a click would give.
    """

    def __init__(
        self, battle: Battle, aiming: Aiming, targets: Sequence[TargetId], harmful: Sequence[Aim]
    ) -> None:
        """`harmful` are the aims that could damage an enemy in the open."""
        self._battle = battle
        self._in_the_open = {aim.target: aim.sightline.target for aim in harmful if aim.sightline}
        # For each squad that can be harmed: one of its models, and the losses if that is clicked.
        self._on_click: dict[CardTargetId, tuple[ModelId, dict[CardTargetId, Loss]]] = {}
        hidden = [target for target in targets if aiming.hiding_place(target)]
        for model in models_among([*self._in_the_open, *hidden]):
            squad = battle.models[model].squad
            if squad not in self._on_click and (aims := aiming.best_at_squad(model)):
                self._on_click[squad] = model, losses(battle, aims)

    def marks(self, volley: Sequence[Aim]) -> Iterator[Mark]:
        battle, aimed_at, drafted = self._battle, {aim.target for aim in volley}, losses(self._battle, volley)
        for target, body in self._in_the_open.items():
            if target not in aimed_at:
                yield Ring(body.at, body.radius + _RING_GAP, Tone.WARN, dashed=True)
        marked = set[CardTargetId]()
        for squad, (model, on_click) in self._on_click.items():
            inside = battle.models[model].inside
            about = squad if squad in on_click or inside is None else garrison_target(inside)
            if about not in marked:
                marked.add(about)
                words = chance_words(battle, about, drafted.get(about) or on_click[about])
                at = self._in_the_open[model].at if model in self._in_the_open else battle.at(model)
                if about in drafted:
                    yield Label(at, words, Tone.BAD, piece=model, caption=captions.AIMED_AT)
                else:
                    yield Label(at, words, Tone.PLAIN, piece=model, caption=captions.IF_CLICKED)
        for about, loss in drafted.items():
            if isinstance(garrison := squad_or_garrison(about), int) and about not in marked:
                words = chance_words(battle, about, loss)
                yield Label(battle.terrain.middle(garrison), words, Tone.BAD, caption=captions.AIMED_AT)


def marks_if_clicked(battle: Battle, about: CardTargetId, loss: Loss, aims: Sequence[Aim]) -> Iterator[Mark]:
    """Yield the chance of a volley that a click would draft, and a ring on each model that it sees."""
    models = models_among([aim.target for aim in aims])
    for aim in aims:
        if aim.sightline and aim.target in models:
            body = aim.sightline.target
            yield Ring(body.at, body.radius + _RING_GAP, Tone.WARN, dashed=True)
    words, found = chance_words(battle, about, loss), squad_or_garrison(about)
    if isinstance(found, int):
        yield Label(battle.terrain.middle(found), words, Tone.PLAIN, caption=captions.IF_CLICKED)
    else:
        yield Label(battle.at(models[0]), words, Tone.PLAIN, piece=models[0], caption=captions.IF_CLICKED)


def chance_words(battle: Battle, target: CardTargetId, loss: Loss) -> str:
    """Return the one chance that says most about a loss, such as "58% to kill"."""
    found = squad_or_garrison(target)
    is_kill_likely = loss.kill_chance >= _LIKELY_KILL
    chance = percent(loss.kill_chance if is_kill_likely else loss.damage_chance)
    if isinstance(found, int):
        noun = battle.terrain.pieces[found].noun
        return f"{chance} to {'destroy' if is_kill_likely else 'damage'} {noun}"
    return f"{chance} to {'kill' if is_kill_likely else 'damage'}"


def loss_sections(battle: Battle, volley: Sequence[Aim]) -> tuple[Section, ...]:
    """Return a section on what each target loses on average, if a volley has several squads or garrisons."""
    if len({squad_or_garrison_of(battle, aim.target) for aim in volley}) < 2:
        return ()
    rows = (_loss_row(battle, target, loss) for target, loss in losses(battle, volley).items())
    return (Section("Their losses, on average", Tone.GOOD, tuple(rows)),)


def _loss_row(battle: Battle, target: CardTargetId, loss: Loss) -> Row:
    found = squad_or_garrison(target)
    if isinstance(found, int):
        return Row(garrisons.title(battle, found), f"{loss.damage:.1f} DP")
    squad = battle.squads[found]
    value = f"{loss.destroyed:.1f} destroyed" if squad.unit.dp == 1 else f"{loss.damage:.1f} DP"
    return Row(battle.squad_name(found), value, picture=Picture(squad.unit.art, squad.side))
