"""Finding the framing that shows a focus best, in the part of the window that no panel covers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray
from pygame import FRect

from game.table.measure import Point, distance
from game.table.terrain import Table
from game.ui.battle.following.focus import Disc, Focus, focus_on
from game.ui.camera import Framing

_MARGINS = 26, 7  # interface units to leave round each essential disc: for comfort, or at a pinch
_INCHES_IN_VIEW = 53, 30  # across and down, at the usual zoom
_PANELS = 480, 190  # interface units across and down that a small table leaves for the panels
_ZOOM_STEP = 0.87  # zooms go by steps, so that the pictures of the models can be used again
_ZOOM_STEPS = 24
_READABLE_STEPS = 1  # out from the usual zoom, at which models are still big enough to give orders to
_ALONG_AN_EDGE = 0.15, 0.5, 0.85  # where it must be seen. A side panel may cover a corner
_PLACES = 41  # how many are tried along each axis
_LOPSIDED = (
    0.25  # the share of the window that may be void at one side alone, before it is better to zoom out
)
_RIMS = 90, 45  # interface units of void that are no waste: below the window's top, and above the prompt
_MOST_WASTE = 60  # interface units of needless void that are not worth a move
_SLIGHT_PAN = 80  # interface units, below which a pan unsettles more than it shows

# What counts against a framing, in the worth of one interface unit by which the focus is off the middle.
_UNSEEN_COST = 3000  # for showing none of what is wanted
_GROUP_COST = 6000  # for showing none of the group's ground
_LANDMARKS_COST = 900  # for showing none of the landmarks
_STIR_COST = 60  # for moving at all, along each axis
_OFF_CENTRE_COST = 8  # for each unit by which the table is slid aside, to show no more of it
_TRAVEL_COST = 0.3  # for each unit that the camera must move
_VOID_COST = 1 / 60  # for each squared unit of the window that lies beyond an edge of the table

_Numbers = NDArray[np.float64]


def usual_ppi(table: Table, window: Point, scale: float) -> float:
    """Return the zoom at which a battle is played, in a window of some pixels. A small table is nearer."""
    standard = _standard_ppi(window)
    fitted = min(
        (window[0] - _PANELS[0] * scale) / table.width, (window[1] - _PANELS[1] * scale) / table.height
    )
    return math.floor(max(standard, min(fitted, 2 * standard)))


def _standard_ppi(window: Point) -> float:
    return min(window[0] / _INCHES_IN_VIEW[0], window[1] / _INCHES_IN_VIEW[1])


@dataclass(frozen=True)
class Framer:
    """Finds framings of a table, in a window with some panels. Their sizes are in interface units."""

    table: Table
    size: Point
    scale: float
    panels: Sequence[FRect]
    floor: float  # nothing is framed below this, in the gaps beside the prompt
    side_panels: Sequence[FRect] = ()  # those of the panels that are docked at the sides, and never give way

    @property
    def usual_ppi(self) -> float:
        return usual_ppi(self.table, (self.size[0] * self.scale, self.size[1] * self.scale), self.scale)

    @property
    def readable_zooms(self) -> list[float]:
        """The zooms at which orders can be given, from the usual one outwards."""
        return self.zooms_out(_READABLE_STEPS)

    def zooms_out(self, most_steps: int) -> list[float]:
        """Return the usual zoom, and some steps out from it."""
        return [self.usual_ppi * _ZOOM_STEP**steps for steps in range(most_steps + 1)]

    @property
    def readable_ppi(self) -> float:
        return self.readable_zooms[-1]

    def wastes_room(self, framing: Framing) -> bool:
        """Return whether a framing has the table well to one side, with void in its place."""
        (x, y), ppi = framing
        inches = max(self._off_centre(np.array([x]), ppi)[0], self._needless_void(np.array([y]), ppi)[0])
        return bool(inches * ppi / self.scale > _MOST_WASTE)

    def unless_slight(self, goal: Framing | None, now: Framing) -> Framing | None:
        """Return a goal, or None if it is too short a pan to be made for anything that is not essential."""
        if goal is None or goal.ppi != now.ppi:
            return goal
        return None if distance(goal.centre, now.centre) * now.ppi / self.scale < _SLIGHT_PAN else goal

    def share_in_view(self, discs: Sequence[Disc], framing: Framing, margin: float = 0) -> float:
        """Return the share of some discs that a framing shows whole, with a margin round each."""
        (x, y), ppi = framing
        return float(self._shares(discs, (np.array([x]), np.array([y])), ppi, margin)[0, 0])

    def is_under_side_panel(self, discs: Sequence[Disc], framing: Framing) -> bool:
        """Return whether a side panel is all that hides some part of one of some discs."""
        without = replace(self, panels=[panel for panel in self.panels if panel not in self.side_panels])
        return without.share_in_view(discs, framing) > self.share_in_view(discs, framing)

    def best_framing(self, focus: Focus, start: Framing, closest: float | None = None) -> Framing | None:
        """Return the closest framing that shows all that is essential, and as much as it can of the rest.

        It is no closer than `closest`, or else than the usual zoom. Return None if the panels leave no room.
        """
        if framing := self._showing_every_edge(focus, start, closest or self.usual_ppi):
            return framing
        for ppi in self._zooms(closest or self.usual_ppi):
            for margin in _MARGINS:
                framing = self._best_at(focus, start, ppi, margin)
                if framing and not self._is_lopsided(framing):
                    return framing
        return None

    def nearest_framing(self, discs: Sequence[Disc], start: Framing) -> Framing | None:
        """Return the framing that shows some discs for the least movement, or None if there is none."""
        for ppi in self._zooms(start.ppi):
            if framing := self.nearest_pan(discs, Framing(start.centre, ppi)):
                return framing
        return None

    def nearest_pan(self, discs: Sequence[Disc], start: Framing) -> Framing | None:
        """Return the same as `nearest_framing`, but only if it needs no other zoom."""
        ppi = start.ppi
        for margin in _MARGINS:
            xs, ys = (self._centres(axis, discs, start, ppi, margin) for axis in (0, 1))
            travel = np.hypot(xs[:, None] - start.centre[0], ys - start.centre[1])
            travel += _OFF_CENTRE_COST * (self._off_centre(xs, ppi)[:, None] + self._needless_void(ys, ppi))
            framing = _cheapest(travel, self._shares(discs, (xs, ys), ppi, margin), (xs, ys), ppi)
            if framing and not self._is_lopsided(framing):
                return framing
        return None

    def _zooms(self, closest: float) -> Iterator[float]:
        if closest != self.usual_ppi:
            yield closest
        for steps in range(_ZOOM_STEPS):
            if (ppi := self.usual_ppi * _ZOOM_STEP**steps) <= closest:
                yield ppi

    def _best_at(self, focus: Focus, start: Framing, ppi: float, margin: float) -> Framing | None:
        xs, ys = (self._centres(axis, focus.essential, start, ppi, margin) for axis in (0, 1))
        if not (len(xs) and len(ys)):
            return None
        shares = self._shares(focus.essential, (xs, ys), ppi, margin)
        if not (shares == 1).any():
            return None
        cost = _UNSEEN_COST * (1 - self._shares(focus.wanted, (xs, ys), ppi, 0))
        cost += _GROUP_COST * (1 - self._shares(focus.group, (xs, ys), ppi, 0))
        cost += _LANDMARKS_COST * (1 - self._shares(focus.landmarks, (xs, ys), ppi, 0))
        cost += self._costs(0, xs, focus, start, ppi)[:, None] + self._costs(1, ys, focus, start, ppi)
        return _cheapest(cost, shares, (xs, ys), ppi)

    def _is_lopsided(self, framing: Framing) -> bool:
        """Return whether a framing pushes the table far to one side, as it may to get round a panel."""
        (x, _), units, half = framing.centre, framing.ppi / self.scale, self.size[0] / 2
        voids = half - x * units, half - (self.table.width - x) * units
        return max(voids) - max(min(voids), 0) > _LOPSIDED * self.size[0]

    def _showing_every_edge(self, focus: Focus, start: Framing, closest: float) -> Framing | None:
        """Return a framing of all of a small table, if that leaves the models nearly their usual size."""
        width, height = self.table.width, self.table.height
        rim = [(width * share, y) for share in _ALONG_AN_EDGE for y in (0, height)]
        rim += [(0, height / 2), (width, height / 2)]
        whole = focus | focus_on(Disc(at, 0) for at in rim)
        least = _ZOOM_STEP * math.floor(_standard_ppi((self.size[0] * self.scale, self.size[1] * self.scale)))
        for ppi in takewhile(lambda ppi: ppi >= least, self._zooms(closest)):
            for margin in _MARGINS:
                if framing := self._best_at(whole, start, ppi, margin):
                    return framing
        return None

    def _centres(
        self, axis: int, discs: Sequence[Disc], start: Framing, ppi: float, margin: float
    ) -> _Numbers:
        """Return the places to try along one axis: those that keep some discs within the window."""
        extent = (self.table.width, self.table.height)[axis]
        reach = (self.size[axis] / 2 - margin - 1) * self.scale / ppi
        below = (self.size[1] - self.floor) * self.scale / ppi if axis else 0
        low = max((disc.at[axis] + disc.radius - reach + below for disc in discs), default=0)
        high = min((disc.at[axis] - disc.radius + reach for disc in discs), default=extent)
        if low > high:
            return np.array([])
        return np.append(
            np.linspace(low, high, _PLACES), np.clip([start.centre[axis], extent / 2], low, high)
        )

    def _costs(self, axis: int, centres: _Numbers, focus: Focus, start: Framing, ppi: float) -> _Numbers:
        """Return what counts against each place along one axis."""
        units, half = ppi / self.scale, self.size[axis] / 2
        extent = (self.table.width, self.table.height)[axis]
        places = [disc.at[axis] for disc in focus.essential or focus.group or focus.wanted or focus.landmarks]
        off_middle = np.abs(centres - (min(places) + max(places)) / 2) * units
        voids = (half - centres * units).clip(0), (half - (extent - centres) * units).clip(0)
        travel = np.abs(centres - start.centre[axis]) * units
        costs: _Numbers = off_middle + _TRAVEL_COST * travel + _VOID_COST * (voids[0] ** 2 + voids[1] ** 2)
        costs += np.where(travel > 0, _STIR_COST, 0)
        wasted = self._needless_void(centres, ppi) if axis else self._off_centre(centres, ppi)
        costs += _OFF_CENTRE_COST * wasted * units
        return costs

    def _off_centre(self, xs: _Numbers, ppi: float) -> _Numbers:
        """Return the inches by which each centre slides the table sideways, to show no more of it."""
        fits_across = self.table.width * ppi / self.scale <= self.size[0]
        return np.abs(xs - self.table.width / 2) if fits_across else np.zeros(len(xs))

    def _needless_void(self, ys: _Numbers, ppi: float) -> _Numbers:
        """Return the inches of void that each centre shows above or below the table, while hiding as much."""
        units, half = ppi / self.scale, self.size[1] / 2
        above = (half - _RIMS[0]) / units - ys
        below = (self.floor - _RIMS[1] - half) / units - (self.table.height - ys)
        inches: _Numbers = np.minimum(np.maximum(above, below), -np.minimum(above, below)).clip(0)
        return inches

    def _shares(
        self, discs: Sequence[Disc], centres: tuple[_Numbers, _Numbers], ppi: float, margin: float
    ) -> _Numbers:
        """Return the share of some discs that is in view, for each pair of a centre's x and its y."""
        if not discs:
            return np.ones((len(centres[0]), len(centres[1])))
        units = ppi / self.scale
        places = np.array([(*disc.at, disc.radius) for disc in discs])
        panels = np.array([tuple(panel) for panel in self.panels], dtype=float).reshape(-1, 4)
        radii = places[:, 2:] * units + margin
        inside, covered = [], []
        for axis in (0, 1):
            middles = (places[:, axis, None] - centres[axis]) * units + self.size[axis] / 2  # by disc, centre
            low, high = middles - radii, middles + radii
            inside.append((low >= 0) & (high <= self.size[axis]))
            starts, ends = panels[:, axis], panels[:, axis] + panels[:, axis + 2]
            covered.append(((high[:, :, None] > starts) & (low[:, :, None] < ends)).astype(np.float32))
        is_hidden = covered[0] @ covered[1].transpose(0, 2, 1) > 0
        shares: _Numbers = (inside[0][:, :, None] & inside[1][:, None, :] & ~is_hidden).mean(axis=0)
        return shares


def _cheapest(
    cost: _Numbers, shares: _Numbers, centres: tuple[_Numbers, _Numbers], ppi: float
) -> Framing | None:
    """Return the framing of least cost among those whose share is the whole, if there are any."""
    if not (shares == 1).any():
        return None
    column, row = np.unravel_index(np.where(shares == 1, cost, np.inf).argmin(), cost.shape)
    return Framing((float(centres[0][column]), float(centres[1][row])), ppi)
