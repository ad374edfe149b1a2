"""Which models take the wounds, and what becomes of them (Z5.6, Z9.2)."""

from collections.abc import Sequence

from game.engine.decisions import Choose, Option, Prompt
from game.engine.events import Dealt, Event, Removed, Stakes
from game.engine.scene import Hazard
from game.rules.zone_mortalis.attack import D3
from game.rules.zone_mortalis.battle import Battle, Play
from game.rules.zone_mortalis.rolls import roll_amounts
from game.words import counted, says

TOPIC = "casualties"
LEAVE_IT = "leave it"


def next_to_fall(battle: Battle, unit: str, among: Sequence[str]) -> str:
    """The cheapest and least able whose loss does not break the chain, from the back."""
    places, foes = battle.places_of(unit), battle.enemies(battle.units[unit].side)

    def worth(model: str) -> tuple[int, int, float]:
        soldier = battle.soldiers[model]
        gap = min((battle.gap(model, foe) for foe in foes if model in places), default=0)
        return soldier.points, soldier.profile.leadership + soldier.profile.attacks, -gap

    ranked, parts = sorted(among, key=worth), len(battle.parts(places))
    cheapest = [model for model in ranked if worth(model)[:2] == worth(ranked[0])[:2]]
    rest = ({own: at for own, at in places.items() if own != model} for model in cheapest)
    return next(
        (model for model, left in zip(cheapest, rest, strict=True) if len(battle.parts(left)) <= parts),
        ranked[0],
    )


def wounds_in_order(battle: Battle, unit: str) -> tuple[int, ...]:
    """What each model has left, in the order in which the game would give them up."""

    def place(model: str) -> tuple[bool, int, int]:
        soldier = battle.soldiers[model]
        return (
            not _is_wounded(battle, model),
            soldier.points,
            soldier.profile.leadership + soldier.profile.attacks,
        )

    return tuple(battle.models[model].wounds for model in sorted(battle.members(unit), key=place))


def remove(play: Play, model: str) -> None:
    """It counts towards its unit's morale test."""
    battle, unit = play.now, play.now.soldiers[model].unit
    lost = battle.turn.lost | {unit: battle.turn.lost.get(unit, 0) + 1}
    play.log(Event("", effect=Removed((model,), battle.models[model].at)))
    play.now = battle.this_turn(lost=lost).but(
        models={key: own for key, own in battle.models.items() if key != model}
    )


def lose(play: Play, unit: str) -> None:
    """A whole unit that is not on the board."""
    models = {key: own for key, own in play.now.models.items() if key not in play.now.units[unit].models}
    play.now = play.now.but(models=models)
    note_if_destroyed(play, unit)


def note_if_destroyed(play: Play, unit: str) -> None:
    battle = play.now
    if not battle.members(unit):
        victor = 1 - battle.units[unit].side
        prize = f": {battle.setup.mission.unit_vp} VP to {battle.side_name(victor)}" * bool(
            battle.setup.mission.unit_vp
        )
        play.log(Event(says(battle.name(unit), f"is destroyed{prize}"), "Z10.2", victor))
        play.now = battle.but(reserves=tuple(own for own in battle.state.reserves if own != unit))


class Casualties:
    """One unit's losses to one cause. Once its owner leaves a pick to the game, the rest go the same way."""

    def __init__(self, play: Play, unit: str) -> None:
        self._play, self._unit = play, unit
        self._side = play.now.units[unit].side
        self._is_left_to_the_game = False

    async def take(self, wounds: Sequence[int], rule: str = "Z5.6", by: str | None = None) -> int:
        """Each amount goes to one model. Gives how many are slain."""
        play, slain, dealt = self._play, 0, []
        for i, damage in enumerate(wounds):
            if not (members := play.now.members(self._unit)):
                break
            wounded = [model for model in members if _is_wounded(play.now, model)]
            is_moot = _wipes_out(wounds[i:], wounds_in_order(play.now, self._unit))
            doom = f"to take {damage} damage" + f" ({len(wounds) - i - 1} more to come)" * (
                i + 1 < len(wounds)
            )
            model = await self._pick(wounded or members, doom, "Z5.6", is_moot)
            left = play.now.models[model].wounds
            dealt.append(Dealt(by or "", model, min(damage, left)))
            if damage < left:
                play.now = play.now.with_model(model, wounds=left - damage)
            else:
                slain += 1
                remove(play, model)
        if dealt:
            total, name = sum(own.amount for own in dealt), play.now.name(self._unit)
            losses = counted(slain, "model") if slain else counted(total, "wound")
            play.log(Event(says(name, f"loses {losses}"), rule, detail=True, dealt=tuple(dealt) * bool(by)))
            note_if_destroyed(play, self._unit)
        return slain

    async def take_d3_mortal_wounds(self, rule: str) -> None:
        (count,) = roll_amounts(self._play, D3, 1, "Mortal wounds", rule)
        await self.take([1] * count, rule)

    async def flee(self, count: int) -> None:
        """Z7.4"""
        play = self._play
        count = min(count, len(play.now.members(self._unit)))
        for fled in range(count):
            members = play.now.members(self._unit)
            remove(play, await self._pick(members, "to flee", "Z7.4", count - fled == len(members)))
        play.log(
            Event(
                says(play.now.name(self._unit), f"loses {counted(count, 'more model')}"), "Z7.4", detail=True
            )
        )
        note_if_destroyed(play, self._unit)

    async def face_the_stars(self, tests: int, by: str) -> None:
        """Z9.2: each test is taken by a different survivor in the void."""
        play = self._play
        exposed = [
            own for own, at in play.now.places_of(self._unit).items() if play.now.hazard_at(at) is Hazard.VOID
        ]
        for taken in range(min(tests, len(exposed))):
            model = await self._pick(
                exposed, "to face the hungry stars", "Z9.2", tests - taken >= len(exposed)
            )
            exposed.remove(model)
            name, most = play.now.name(model), min(play.now.profile(model).strength, 5)
            dice = play.roll(1, f"for {name} to hold on, with {most} or less")
            holds, stakes = dice[0] <= most, Stakes(self._side, "The hungry stars", most)
            text = f"{name} {'holds on' if holds else 'is thrown into space'}, needing {most} or less"
            dealt = (Dealt(by, model, play.now.models[model].wounds),) * (not holds)
            play.log(
                Event(
                    text, "Z9.2", detail=True, dice=dice, successes=(int(holds),), stakes=stakes, dealt=dealt
                )
            )
            if not holds:
                remove(play, model)
                note_if_destroyed(play, self._unit)

    async def _pick(self, among: Sequence[str], doom: str, rule: str, is_moot: bool) -> str:
        battle = self._play.now
        if len(among) > 1 and not (is_moot or self._is_left_to_the_game):
            prompt = Prompt(
                f"casualty {self._unit}",
                self._side,
                f"pick a model of {battle.name(self._unit)} {doom}",
                f"Click it on the table, or let the game give up the cheapest ({rule}).",
                TOPIC,
                is_listed=True,
            )
            options = [Option(model, _described(battle, model), pieces=(model,)) for model in among]
            picked = await Choose(prompt, [Option(LEAVE_IT, "Let the game pick"), *options])
            if picked.option != LEAVE_IT:
                return picked.option
            self._is_left_to_the_game = True
        return next_to_fall(battle, self._unit, among)


def _is_wounded(battle: Battle, model: str) -> bool:
    return battle.models[model].wounds < battle.profile(model).wounds


def _wipes_out(damage: Sequence[int], wounds: Sequence[int]) -> bool:
    """Only where the order of the models makes no difference."""
    left = list(wounds)
    for amount in damage:
        left = left[1:] if not left or amount >= left[0] else [left[0] - amount, *left[1:]]
    return not left and len(set(wounds[1:])) <= 1


def _described(battle: Battle, model: str) -> str:
    return f"{battle.name(model)} · {battle.soldiers[model].kit}"
