"""What a side's moves came to, in words: the ground at stake, and who got out, went in or arrived."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import shapely

from game.engine.events import Event, Moved
from game.engine.scene import Marker, MarkerIcon, Scene, Token
from game.engine.scene_squads import SceneSquad, squads_in
from game.engine.story.losses import Deed
from game.table.measure import distance, length
from game.words import and_list, with_verb

_MOST_NAMED = 3  # with more squads than this in one line, the rest are only counted
# What a squad can have done, the weightiest first.
_VERBS = "got out of", "occupied", "left", "boarded", "arrived", "moved"


class Manoeuvre(NamedTuple):
    """What one squad did, such as "occupied" and "the Museum"."""

    verb: str
    rest: str = ""


class Manoeuvres:
    """Tells where a side's squads went between two scenes."""

    def __init__(self, side: int, before: Scene, after: Scene, events: Sequence[Event]) -> None:
        self._side, self._before, self._after = side, before, after
        moves = (event.effect for event in events if isinstance(event.effect, Moved))
        self._moved = {route.piece for move in moves for route in move.routes if length(route.path)}
        self._squads = [squad for squad in squads_in(before) if squad.side == side]
        self._done = {squad: done for squad in self._squads if (done := self._manoeuvre_of(squad))}
        self._claims = dict(self._find_claims())

    def claims(self) -> list[Deed]:
        """Return a line for each place that the side has come to contest, or is about to take."""
        return [self._claim(predicate, squads) for predicate, squads in self._claims.items()]

    def changes_of_place(self) -> list[Deed]:
        """Return the lines on squads that got into or out of something, or came to the table."""
        return self._lines({squad: done for squad, done in self._done.items() if done.verb != "moved"})

    def other_moves(self) -> list[Deed]:
        """Return one line for the squads that did no more than move, if any did."""
        told = {squad for squads in self._claims.values() for squad in squads}
        plain = (squad for squad, done in self._done.items() if done.verb == "moved")
        return self._lines({squad: self._done[squad] for squad in plain if squad not in told})

    def _manoeuvre_of(self, squad: SceneSquad) -> Manoeuvre | None:
        pairs = [(self._before.tokens[now.id], now) for now in self._tokens_after(squad)]
        found = [done for then, now in pairs if (done := self._change(squad, then, now))]
        if any(piece in self._moved for piece in squad.pieces):
            found.append(Manoeuvre("moved"))
        return min(found, key=lambda done: _VERBS.index(done.verb), default=None)

    def _change(self, squad: SceneSquad, then: Token, now: Token) -> Manoeuvre | None:
        if now.garrison and now.garrison != then.garrison:
            return Manoeuvre("occupied", now.garrison)
        if then.garrison and not now.garrison:
            return Manoeuvre(
                "left", then.garrison + (f" in {self._name_of(now.aboard)}" if now.aboard else "")
            )
        if now.aboard and now.aboard != then.aboard:
            return Manoeuvre("boarded", self._name_of(now.aboard))
        if then.aboard and not now.aboard:
            return Manoeuvre("got out of", self._carriers_of(squad))
        if now.at and not (then.at or then.garrison):
            return Manoeuvre("arrived", "at the table’s edge" if now.is_marker else "")
        return None

    def _find_claims(self) -> Iterator[tuple[str, list[SceneSquad]]]:
        """Yield words such as "contests point 2", with the squads that came there to do so."""
        side, after = self._side, self._after
        if self._before.turn != after.turn:  # the turn's card tells who has what
            return
        earlier = {marker.at: marker for marker in self._before.markers}
        for now in (marker for marker in after.markers if marker.outlook):
            then, place = earlier.get(now.at, now), _name_of_marker(after, now)
            if now.is_contested and not then.is_contested:
                if then.expected_side == side:  # the enemy came there, as by bailing out
                    continue
                predicate = f"contests {place}"
            elif now.expected_side == side and then.expected_side != side:
                predicate = f"is about to {'keep' if then.side == side else 'take'} {place}"
            else:
                continue
            markers = [marker for marker in after.markers if _name_of_marker(after, marker) == place]
            yield predicate, [squad for squad in self._done if self._is_on(squad, markers)]

    def _is_on(self, squad: SceneSquad, markers: list[Marker]) -> bool:
        return any(_claims(token, marker) for token in self._tokens_after(squad) for marker in markers)

    def _claim(self, predicate: str, squads: list[SceneSquad]) -> Deed:
        if not squads:  # it has only cleared the enemy away
            return Deed(self._side, "", with_verb(self._after.sides[self._side].name, predicate))
        subject = squads[0].name if len(squads) == 1 else "Squads"
        agreed = with_verb(subject, predicate).removeprefix(subject)
        return Deed(self._side, squads[0].art, self._names(squads) + agreed)

    def _lines(self, done: dict[SceneSquad, Manoeuvre]) -> list[Deed]:
        alike: dict[Manoeuvre, list[SceneSquad]] = {}
        for squad in sorted(done, key=lambda squad: _VERBS.index(done[squad].verb)):
            alike.setdefault(done[squad], []).append(squad)
        return [
            Deed(self._side, squads[0].art, f"{self._names(squads)} {verb} {rest}".strip())
            for (verb, rest), squads in alike.items()
        ]

    def _names(self, squads: list[SceneSquad]) -> str:
        names = [squad.name + (" (commander)" if self._has_commander(squad) else "") for squad in squads]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} others"]
        return and_list(names)

    def _has_commander(self, squad: SceneSquad) -> bool:
        return any(token.commander for token in self._tokens_after(squad))

    def _carriers_of(self, squad: SceneSquad) -> str:
        """Return the names of all the transports that a squad started in."""
        carriers = filter(None, (self._before.tokens[piece].aboard for piece in squad.pieces))
        return and_list(dict.fromkeys(map(self._name_of, carriers)))

    def _name_of(self, carrier: str) -> str:
        return next((squad.name for squad in self._squads if carrier in squad.pieces), "a transport")

    def _tokens_after(self, squad: SceneSquad) -> list[Token]:
        return [self._after.tokens[piece] for piece in squad.pieces if piece in self._after.tokens]


def _claims(token: Token, marker: Marker) -> bool:
    """Return whether a model is on the ground from which a marker is claimed."""
    if token.at is None or token.can_fly:
        return False
    if marker.outlook and marker.outlook.claimers is not None:
        return token.id in marker.outlook.claimers
    if marker.ground:
        return marker.ground.distance(shapely.Point(token.at)) <= token.radius
    return distance(token.at, marker.at) <= marker.radius + token.radius


def _name_of_marker(scene: Scene, marker: Marker) -> str:
    held = (holding for holding in scene.holdings if holding.icon is marker.icon is MarkerIcon.FLAG)
    return next((holding.name for holding in held if holding.label == marker.label), "a marker")
