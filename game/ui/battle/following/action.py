"""Where the action is in a battle: the present event or decision, as the camera needs to know it."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from pygame import FRect

from game.engine.scene import Scene
from game.engine.scene_squads import SceneSquad, squad_by_piece
from game.table.measure import middle_of
from game.ui.battle.following.decision_focus import discs_of_card_targets, focus_of_decision
from game.ui.battle.following.event_focus import PlaybackFocus
from game.ui.battle.following.focus import (
    SPOT_RADIUS,
    Disc,
    Focus,
    discs_of_marks,
    discs_of_pieces,
    focus_on,
    overview_of,
)
from game.ui.battle.following.follower import Interest
from game.ui.battle.following.group_focus import go_of, ground_of_arrival, ground_of_group
from game.ui.battle.following.landmarks import landmarks_for
from game.ui.battle.session import BattleSession
from game.ui.battle.tools.assign import AssignTool
from game.ui.by_identity import ByIdentity
from game.ui.story.cards import focus_of_trails

_RIM = 1  # inches


class BattleAction:
    """The `focus` of a session, and the rest of the `Interest` that a `Follower` asks for."""

    def __init__(self, session: BattleSession) -> None:
        self._session = session
        self._events = PlaybackFocus()
        self._decision: tuple[object, Focus] = None, Focus()  # a cache key, and the decision's focus
        self._landmarks: tuple[Hashable, tuple[Disc, ...]] = None, ()  # a subject, and its landmarks
        self._group: tuple[Disc, ...] = ()  # the ground of the group, for the same subject
        self._arrival: tuple[Disc, ...] = ()  # the ground to which it comes on, for the same subject
        self._squads: tuple[Scene, dict[str, SceneSquad]] | None = (
            None  # a scene, and the squad of each piece
        )

    @property
    def interest(self) -> Interest:
        session = self._session
        go = go_of(session.scene, session.side) if self._is_ordering else None
        is_led = session.draft is not None and (session.draft.has_picked or session.draft.is_touched)
        is_event = session.playback is not None
        has_cards = session.hand.is_open and not is_event
        return Interest(self.focus, self.subject, self.activation, is_event, go, is_led, has_cards)

    @property
    def focus(self) -> Focus:
        """What the event that is being shown, or else the present decision, is about."""
        session = self._session
        if session.playback:
            return self._events.of(session.playback)
        tool, hint = session.tool, session.hints.panel
        advice = hint.marks if hint else ()
        draft = ByIdentity(tool.preview), ByIdentity(tool.guides)
        key = tool, draft, advice, session.cards.redraw_key, ByIdentity(session.story.recap)
        if self._decision[0] != key:
            marked = focus_on(discs_of_marks((*session.marked_places, *advice)))
            focus = self._focus_of_cards(marked) if session.hand.is_open else self._focus_of_question(marked)
            if self._landmarks[0] != self.subject:  # they stay the same through a drag
                self._landmarks = self.subject, landmarks_for(focus, session.scene, session.side)
                order = session.draft.current if session.draft else None
                piece = order.piece if order else None
                self._group = ground_of_group(session.scene, session.side, piece)
                self._arrival = ground_of_arrival(session.scene, session.side, piece)
            if self._is_ordering:
                squad = tuple(discs_of_pieces(session.acting_pieces, session.scene.tokens))
                focus = replace(focus, squad=squad, group=self._group, arrival=self._arrival)
            self._decision = key, replace(focus, landmarks=self._landmarks[1])
        return self._decision[1]

    def _focus_of_question(self, marked: Focus) -> Focus:
        session, recap = self._session, self._session.story.recap
        focus = focus_of_decision(session.decision, session.scene, session.tool) | marked
        if self._is_ordering:
            if recap:
                focus = focus_on(focus.essential, focus.wanted if focus.essential else ())
                ends = focus_of_trails(recap.trails).wanted
                focus |= focus_on(wanted=_off_the_rim(ends, session.scene) or ends)
            return focus
        if session.decision and not (focus or session.scene.is_setting_up):  # such as who goes first
            return overview_of(session.scene.tokens)
        return _with_recap(focus, focus_of_trails(recap.trails)) if recap else focus

    def _focus_of_cards(self, marked: Focus) -> Focus:
        """Return the battle, of which only the targets of a card that is held are essential."""
        session, aim = self._session, self._session.cards.aim
        scene, battle = session.scene, overview_of(session.scene.tokens)
        targets = discs_of_card_targets(aim.targets if aim else (), scene)
        chosen = (*discs_of_card_targets([aim.draft] if aim and aim.draft else (), scene), *marked.essential)
        uses = () if aim else tuple(self._targets_of_uses())
        battle = replace(battle, squad=chosen, card_targets=uses, is_overview=session.hand.is_screen_up)
        return battle | focus_on(targets) | marked

    def _targets_of_uses(self) -> Iterator[tuple[Disc, ...]]:
        session, cards = self._session, self._session.cards
        for slot, card in enumerate((session.view.hand or ()) if cards.may_play else ()):
            for reach in (cards.reach(slot, use) for use in range(len(card.uses))):
                if reach.verdict and (discs := tuple(discs_of_card_targets(reach.targets, session.scene))):
                    yield discs

    @property
    def subject(self) -> Hashable:
        """A value that changes when there is something new to look at, but not with the player's draft."""
        session = self._session
        if session.playback:
            return session.playback, self.focus
        turn, hint = session.match.computer_turn, session.hints.panel
        is_intention_shown = turn is not None and turn.intention is not None
        is_hint_shown = hint is not None and hint.is_shown
        return (
            session.tool.subject,
            session.tool.revisions,
            is_intention_shown,
            is_hint_shown,
            session.hand.is_open,
            session.cards.aim,
        )

    @property
    def activation(self) -> Hashable:
        """A value that changes when a squad starts or ends its activation, or is to be set up."""
        session = self._session
        scene = session.shown_scene
        return scene.turn, session.acting_pieces, session.view.prompt if scene.is_setting_up else None

    @property
    def _is_ordering(self) -> bool:
        """Whether the player is giving orders, and is not being shown anything else."""
        session, hint = self._session, self._session.hints.panel
        is_shown_more = session.hand.is_open or session.marked_places or (hint and hint.is_shown)
        return session.draft is not None and not (session.playback or is_shown_more)

    def name_of(self, disc: Disc, side: int) -> str:
        """Return words for a disc of the focus while a side acts, such as "Sabres" or "Target: Hunters"."""
        session, scene = self._session, self._session.shown_scene
        if session.hints.panel and session.hints.panel.is_drafted:
            return "Hint"
        if self._squads is None or self._squads[0] is not scene:
            self._squads = scene, squad_by_piece(scene)
        squads = self._squads[1]
        for route in () if session.playback else session.tool.ghosts:
            if route.path[-1] == disc.at and route.piece in squads:
                name = squads[route.piece].name
                return f"Planned move: {name}" if _off_the_rim((disc,), scene) else f"{name} at the edge"
        for piece, token in session.shown_tokens.items():
            if token.at == disc.at and (squad := squads.get(piece)):
                is_target = squad.side != side and not session.story.recap
                return f"Target: {squad.name}" if is_target else squad.name
        order = session.draft.current if session.draft else None
        is_aiming = isinstance(session.tool, AssignTool) or bool(order and order.targets)
        return "Target" if is_aiming and not session.playback else "The action"


def _off_the_rim(discs: tuple[Disc, ...], scene: Scene) -> list[Disc]:
    """Leave out the places at the table's edge, where a jet ends its run far from what it did."""
    inside = FRect(0, 0, scene.table.width, scene.table.height).inflate(-2 * _RIM, -2 * _RIM)
    return [disc for disc in discs if inside.collidepoint(disc.at)]


def _with_recap(focus: Focus, trails: Focus) -> Focus:
    """Add a recap to a decision's focus. Until a squad is picked, the camera zooms out to show both."""
    if focus.essential or not trails:
        return focus | trails
    choices = [Disc(middle_of([disc.at for disc in focus.wanted]), SPOT_RADIUS)] if focus.wanted else []
    return focus_on([*trails.wanted, *choices], focus.wanted)
