"""All the words on a table together: which labels there are, where they go, and drawing them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pygame
from pygame import Rect

from game.draw import cube_signs, interior, palette
from game.draw.art.badges import placed_badges
from game.draw.collage import Cutout, paint
from game.draw.labels import mission, pictures, scenery
from game.draw.labels.crowd import pieces_in_a_crowd
from game.draw.labels.cutouts import LabelCutouts
from game.draw.labels.label import PlacedLabel, Rank, TableLabel, square_round
from game.draw.labels.name_tags import name_tags, squads_in_tag_order
from game.draw.labels.placer import LabelPlacer, LabelSpace
from game.draw.markers import PlacedMarker, place_markers
from game.draw.tokens import drawn_radius
from game.draw.viewport import Viewport
from game.engine.marks import Label, Mark, Tone
from game.engine.scene import Marker, Scene, Token
from game.engine.scene_squads import SceneSquad
from game.table.cubes import cubes_of
from game.table.measure import Point

_WINDOW_MARGIN = 2  # pixels


@dataclass(frozen=True)
class Labelling:
    """What is to be named on a table."""

    scene: Scene
    tokens: Mapping[str, Token] | None = None  # where an animation has the models, if one is playing
    falling: tuple[tuple[str, Point], ...] = ()  # the pieces that are just being destroyed, and where
    foremost: frozenset[str] = frozenset()  # the pieces that act, and their targets
    ringed: frozenset[str] = frozenset()  # the pieces that a draft marks, which keep their tags in a crowd
    pointed: tuple[str, ...] = ()  # the pieces that the mouse is on
    pointed_marker: Marker | None = None
    terrain: frozenset[int] | None = None  # the terrain to name beyond the scene's own. None names it all
    has_name_tags: bool = True
    dims_bystanders: bool = False  # so that the foremost tags stand out
    markers: tuple[PlacedMarker, ...] = ()  # where they are drawn, if ghosts may have moved them


class _Gathered(NamedTuple):
    """A scene's labels, and what they keep off."""

    labels: Sequence[TableLabel] = ()
    occupied: Sequence[Rect] = ()  # the models and signs, which a label covers only if it must
    markers: Sequence[Rect] = ()  # which no label covers


class LabelLayer:
    """Draws a table's labels. It keeps their places from frame to frame, for as long as it can."""

    def __init__(self) -> None:
        self.placed: list[PlacedLabel] = []
        self._at_rest: list[PlacedLabel] = []  # their places once the camera has stopped
        self._placer, self._cutouts = LabelPlacer(), LabelCutouts()
        self._squads: tuple[Scene, list[SceneSquad]] | None = None
        self._gathered_for: tuple[object, ...] = ()
        self._gathered = _Gathered()
        self._placed_for: tuple[object, ...] = ()

    def draw(
        self,
        surface: pygame.Surface,
        view: Viewport,
        labelling: Labelling,
        marks: Iterable[Mark] = (),
        side: int = 0,
    ) -> None:
        """Draw a scene's labels, and those among the `marks` of a side."""
        paint(surface, self.cutouts(view, labelling, marks, side))

    def last_cutouts(self, scale: float, blocked: Sequence[Rect]) -> list[Cutout]:
        """Return the labels as they were last placed, without any that would now cover what is `blocked`."""
        self.placed = [placed for placed in self.placed if placed.rect.collidelist(blocked) < 0]
        return self._cutouts.of(self.placed, scale, blocked)

    def cutouts(
        self,
        view: Viewport,
        labelling: Labelling,
        marks: Iterable[Mark] = (),
        side: int = 0,
        panels: Sequence[Rect] = (),
        essential: Sequence[Rect] = (),
        planned: Sequence[Rect] = (),
        passing: Viewport | None = None,
    ) -> list[Cutout]:
        """Place a scene's labels and those among the `marks` of a side, and return them to be painted.

        None covers a marker, the `panels` or what is `essential`. They keep off `planned` models if they can.
        While a camera eases to the `view`, `passing` is the view that it has reached.
        """
        if self._squads is None or self._squads[0] is not labelling.scene:
            self._squads = labelling.scene, squads_in_tag_order(labelling.scene)
            self._gathered_for = self._placed_for = ()  # which saves comparing two scenes
        written = [mark for mark in marks if isinstance(mark, Label)]
        figures = [_figure(view, mark, side) for mark in written if _has_tag(labelling, mark.piece)]
        written = [mark for mark in written if not _has_tag(labelling, mark.piece)]
        # An animation may change its tokens in place.
        gathered_for = view, labelling, list((labelling.tokens or {}).values()), list(panels), figures
        if gathered_for != self._gathered_for:
            self._gathered_for, self._gathered = (
                gathered_for,
                _gather(view, labelling, self._squads[1], panels, figures),
            )
        if (placed_for := (gathered_for, written, side, list(essential), list(planned))) != self._placed_for:
            labels, occupied, markers = self._gathered
            drafts = [
                each for each in mark_labels(view, written, side) if _is_in_view(each, view.rect, panels)
            ]
            points = [label.subjects[0] for label in drafts if label.rank is Rank.DRAFT]
            space = _space(view, [*panels, *markers, *essential], [*occupied, *planned, *points])
            self._placed_for, self._at_rest = placed_for, self._placer.place([*drafts, *labels], space)
        self.placed = self._at_rest
        if passing and passing != view:
            self.placed = _carried(self._at_rest, view, passing, panels)
        return self._cutouts.of(self.placed, view.scale, panels, labelling.dims_bystanders)


def draw_labels(
    surface: pygame.Surface, view: Viewport, labels: Iterable[TableLabel], occupied: Sequence[Rect] = ()
) -> None:
    """Draw some labels on a table that has no battle on it, off what is `occupied` if they can be."""
    paint(surface, LabelCutouts().of(LabelPlacer().place(labels, _space(view, (), occupied)), view.scale))


def mark_labels(view: Viewport, marks: Iterable[Mark], side: int) -> Iterator[TableLabel]:
    """Yield a label for each of a side's marks that has words."""
    for i, mark in enumerate(mark for mark in marks if isinstance(mark, Label)):
        colour = palette.of_tone(mark.tone, view.sides[side])
        subject = square_round(view, mark.at, mark.clearance, margin=3)
        if mark.is_tag:
            remark = pictures.sign(mark.text, pictures.tag_text_size(view, is_crowded=True), colour)
            yield TableLabel(("remark", mark.at), Rank.REMARK, (remark,), (subject,), leader=colour)
        else:
            pill = pictures.pill(mark.text, colour, view.scale)
            yield TableLabel(("draft", i), Rank.DRAFT, (pill,), (subject,), leader=colour)


def _has_tag(labelling: Labelling, piece: str) -> bool:
    """Return whether a piece's squad is on the table, and so has a name tag."""
    scene = labelling.scene
    if not piece or not labelling.has_name_tags:
        return False
    return any(scene.tokens[mate].at for mate in scene.row_mates(piece) if mate in scene.tokens)


def _figure(view: Viewport, mark: Label, side: int) -> pictures.TagFigure:
    """Return a label as the end of a name tag. It is filled in, to stand out, unless its tone is plain."""
    colour = palette.of_tone(mark.tone, view.sides[side])
    return pictures.TagFigure(mark.piece, mark.text, colour, mark.tone is not Tone.PLAIN)


def _carried(
    labels: list[PlacedLabel], view: Viewport, passing: Viewport, panels: Sequence[Rect]
) -> list[PlacedLabel]:
    """Return labels that were placed in one view, moved with their subjects into another.

    That is far quicker than placing them again, and they hold still. Any that would overlap are left out.
    """

    (left, top), growth = passing.to_pixels(view.corner), passing.ppi / view.ppi - 1

    def moved(rect: Rect, anchor: Point) -> Rect:
        return rect.move(round(left + anchor[0] * growth), round(top + anchor[1] * growth))

    carried, taken, bounds = [], list(panels), passing.rect
    for placed in labels:
        subjects = placed.label.subjects
        rect = moved(placed.rect, subjects[0].center if placed.is_beside and subjects else placed.rect.center)
        if bounds.contains(rect) and rect.collidelist(taken) < 0:
            label = placed.label._replace(subjects=tuple([moved(each, each.center) for each in subjects]))
            carried.append(PlacedLabel(placed.text, rect, placed.picture, label, placed.is_beside))
            taken.append(rect)
    return carried


def _space(view: Viewport, blocked: Sequence[Rect], occupied: Sequence[Rect]) -> LabelSpace:
    return LabelSpace(
        view.rect.inflate(-2 * _WINDOW_MARGIN, -2 * _WINDOW_MARGIN), view.scale, blocked, occupied
    )


def _gather(
    view: Viewport,
    labelling: Labelling,
    squads: list[SceneSquad],
    panels: Sequence[Rect],
    figures: Sequence[pictures.TagFigure],
) -> _Gathered:
    """Return a scene's labels, and where its models, markers and signs are."""
    scene, table, bounds = labelling.scene, labelling.scene.table, view.rect
    tokens = labelling.tokens or scene.tokens
    squares = {}
    falling = dict(labelling.falling)
    for piece, token in tokens.items():
        if at := token.at or falling.get(piece):
            centre = Rect(view.to_pixels(at), (1, 1))
            if bounds.contains(centre) and centre.collidelist(panels) < 0:
                across = 2 * round(drawn_radius(view, token) + view.scale)
                squares[piece] = centre.inflate(across, across)

    markers = labelling.markers or place_markers(view, table, scene.markers, tokens.values())
    crowd = pieces_in_a_crowd(view, scene, squads) if labelling.foremost else frozenset[str]()
    labels = [*mission.marker_labels(view, scene, markers, not crowd), *mission.area_labels(view, scene)]
    pointed_markers = (placed for placed in markers if placed.marker == labelling.pointed_marker)
    labels += filter(None, (mission.marker_note(view, scene, placed) for placed in pointed_markers))
    labels += filter(None, _captions(view, labelling))
    labels += (
        scenery.edge_name(view, table, side, info) for side, info in enumerate(scene.sides) if info.edges
    )
    labels += (*scenery.section_names(view, table, scene.sections), *scenery.scales(view, table))

    occupied = list(squares.values())
    for piece in squares:
        token = tokens[piece]
        if token.at and (token.effects or token.has_prize or token.short_role):  # these badges stick out
            occupied += (rect for _, rect in placed_badges(view, token, drawn_radius(view, token)))
    occupied += interior.sign_rects(view, table, interior.fittings_of(scene))
    if table.is_cubes:
        occupied += cube_signs.sign_rects(view, cubes_of(table))
    labels = [label for label in labels if not label.subjects or _is_in_view(label, bounds, panels)]
    if labelling.has_name_tags:
        unnamed = crowd - labelling.ringed
        labels += name_tags(
            view, scene, squads, tokens, squares, labelling.foremost, labelling.pointed, figures, unnamed
        )
    return _Gathered(labels, occupied, [placed.square for placed in markers])


def _is_in_view(label: TableLabel, bounds: Rect, panels: Sequence[Rect]) -> bool:
    """Return whether any of a label's subjects can be seen."""
    return any(
        bounds.colliderect(subject) and not any(panel.contains(subject) for panel in panels)
        for subject in label.subjects
    )


def _captions(view: Viewport, labelling: Labelling) -> Iterator[TableLabel | None]:
    scene, table = labelling.scene, labelling.scene.table
    if table.is_cubes:
        return
    if labelling.terrain is None:
        make, named = scenery.fitted_caption, list(range(len(table.pieces)))
    else:
        make, named = (
            scenery.caption,
            [*sorted(labelling.terrain), *sorted(scene.notable_terrain - labelling.terrain)],
        )
    for index in named:
        if table.pieces[index].outline and index not in scene.doors:
            yield make(view, table, index, scene.captions.get(index, ""))
