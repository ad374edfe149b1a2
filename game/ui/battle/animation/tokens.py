"""The models of an old scene, brought up to date one event at a time."""

from dataclasses import replace

from game.draw.effects.curves import ease_in_out
from game.engine.answers import Route
from game.engine.events import Event, Landed, Moved, Removed
from game.engine.scene import Scene, Token
from game.table.measure import heading, length, point_along, subpath


class AnimatedTokens:
    """The tokens as they stand after the events that have been shown."""

    def __init__(self, before: Scene, after: Scene | None) -> None:
        self.current = dict(before.tokens)
        self._after = after.tokens if after else {}
        self._before = before

    def standing_for(self, piece: str) -> Token | None:
        """Return the token that shows a piece: its own, or its squad's badge while it is indoors."""
        token = self.current.get(piece)
        if token is None or token.at or not token.indoors:
            return token
        mates = filter(None, map(self.current.get, self._before.row_mates(piece)))
        return next((mate for mate in mates if mate.indoors and mate.at), token)

    def begin(self, event: Event) -> None:
        """Make the changes that show as soon as an event is told."""
        for dealt in event.dealt:
            if dealt.to and (token := self.standing_for(dealt.to)):
                self._lower_health(token, dealt.amount)
        match event.effect:
            case Landed(pieces, is_take_off):
                for token in filter(None, map(self.current.get, pieces)):
                    self.current[token.id] = replace(token, flying=is_take_off)
            case Removed(pieces):
                for token in filter(None, map(self.standing_for, pieces)):
                    self._remove_one(token)

    def finish(self, event: Event) -> None:
        """Make the changes that show once an event's effect has played."""
        self.current = self.during(event, 1)
        if isinstance(event.effect, Removed):
            arrivals = filter(None, (self._after.get(route.piece) for route in event.effect.routes))
            self.current |= {token.id: token for token in arrivals if token.indoors}

    def during(self, event: Event, progress: float) -> dict[str, Token]:
        """Return the tokens, with any that an event moves part of the way along their routes."""
        if not isinstance(moved := event.effect, Moved):
            return self.current
        return self.current | {
            route.piece: replace(along_route(self.current[route.piece], route, progress), flying=moved.flying)
            for route in moved.routes
            if route.piece in self.current
        }

    def _lower_health(self, token: Token, damage: int) -> None:
        # Some damage is told before it is taken, and the bar must not drop only to spring back.
        least = later.health[0] if (later := self._after.get(token.id)) and not token.indoors else 0
        left, most = token.health
        self.current[token.id] = replace(token, health=(min(max(left - damage, least), left), most))

    def _remove_one(self, token: Token) -> None:
        if token.indoors and token.cargo > 1:
            left, most = token.health
            most -= most // token.cargo
            self.current[token.id] = replace(token, cargo=token.cargo - 1, health=(min(left, most), most))
        else:
            self.current[token.id] = replace(token, at=None)


def along_route(token: Token, route: Route, progress: float) -> Token:
    """Return a token part of the way along a route, which it eases into and out of."""
    along = length(route.path) * ease_in_out(progress)
    facing = route.facing if progress >= 1 else heading(subpath(route.path, 0, along + 0.1), route.facing)
    return replace(token.in_the_open(), at=point_along(route.path, along), facing=facing)
