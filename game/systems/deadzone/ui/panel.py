"""The force picker's three columns: the types on offer, the force, and what the rules say of it."""

from functools import partial

from pygame import FRect

from game.draw import palette
from game.records import replace
from game.systems.deadzone.files.catalogue import catalogue
from game.systems.deadzone.rules.army import limits
from game.systems.deadzone.rules.army.forces import Model, Profile, Role
from game.systems.deadzone.rules.display.stat_card import profile_card
from game.systems.deadzone.ui.document import DeadzoneForceDocument
from game.ui.forces.editing import draw_fault, portrait
from game.ui.stat_card import OpenRule, draw_card, rule_link
from game.ui.widgets import Action, Column, Ui, last, split, trimmed
from game.words import count_of

GAP = 8

_SECTIONS = {
    "Leaders": (Role.LEADER,),
    "Specialists": (Role.SPECIALIST, Role.EQUIPMENT),
    "Troopers": (Role.TROOPER,),
}
_BUTTON = 28


class PickerPanel:
    """The body of the force picker. It fills any rect, so that a lesson's screen can hold it too."""

    def __init__(self, document: DeadzoneForceDocument, open_rule: OpenRule) -> None:
        self.document, self._open_rule = document, open_rule
        self._shown: Profile | None = None  # the last type that was pointed at

    def draw(self, ui: Ui, rect: FRect) -> None:
        if ui.hovered and isinstance(ui.hovered.subject, Profile):
            self._shown = ui.hovered.subject
        types, force, right = split(rect, 3, GAP)
        card = FRect(right.topleft, (right.w, min(right.h * 0.55, 320)))
        verdict = FRect(right.x, card.bottom + GAP, right.w, right.h - card.h - GAP)
        boxes = {
            "types": (types, self._draw_types),
            "force": (force, self._draw_force),
            "card": (card, self._draw_card),
            "verdict": (verdict, self._draw_verdict),
        }
        for name, (box, fill) in boxes.items():
            ui.box(box)
            with ui.scrolling(f"picker/{name}", box, 14) as column:
                fill(ui, column)

    @property
    def _offered(self) -> list[Profile]:
        return list(catalogue().factions[self.document.force.faction].values())

    def _draw_types(self, ui: Ui, column: Column) -> None:
        document, factions = self.document, [(name, name) for name in catalogue().factions]
        ui.choice("faction", column.take(32, 4), factions, document.force.faction, document.change_faction)
        for title, roles in _SECTIONS.items():
            row = rule_link(ui, f"section/{title}/rule", column.take(32).move(0, 3), "D2.2", self._open_rule)
            limit = (
                "only points limit them"
                if roles[0] is Role.LEADER
                else f"up to {limits.slots(document.force).of(roles[0])} of each type"
            )
            ui.add(f"section/{title}", row, tip=f"{limits.describe_slots(document.force)}.", label=limit)
            used = ui.text(title, row, 14, bold=True)
            ui.text(limit, trimmed(row, left=used + 10), 12, palette.DIM)
            for profile in (offered for offered in self._offered if offered.role in roles):
                self._draw_type(ui, column.take(52, 4), profile)

    def _draw_type(self, ui: Ui, row: FRect, profile: Profile) -> None:
        document, name, type_limit = (
            self.document,
            profile.name,
            limits.type_limit(self.document.force, profile),
        )
        self._draw_row(
            ui, f"type/{name}", row, profile, type_limit.is_exceeded, partial(document.add, profile)
        )
        fewer, more = split(_controls_area(row, 2 * _BUTTON + 4), 2, 4)
        drop = partial(document.drop, profile) if type_limit.taken else None
        ui.button(f"fewer/{name}", fewer, "−", drop, subject=profile)
        room, add = (
            limits.check_one_more(document.force, profile, document.budget),
            partial(document.add, profile),
        )
        ui.button(f"more/{name}", more, "+", add, dimmed=not room, tip=str(room), subject=profile)
        row = portrait(ui, trimmed(row, 6, 2 * _BUTTON + 22), profile.art, largest=20)
        count = (
            str(type_limit.taken)
            if type_limit.maximum is None
            else f"{type_limit.taken} of {type_limit.maximum}"
        )
        ink = palette.BAD if type_limit.is_exceeded else palette.TEXT if type_limit.taken else palette.DIM
        ui.add(f"count/{name}", last(row, 56), add, label=count, subject=profile)
        used = ui.text(count, row, 13.5, ink, bool(type_limit.taken), "right")
        _draw_caption(ui, trimmed(row, right=used + 6), name, _price_and_slots(profile))

    def _draw_force(self, ui: Ui, column: Column) -> None:
        document, row = self.document, column.take(24, 4)
        ui.text("The force", row, 15, bold=True)
        if document.force.models:
            ui.link("clear", row, "Clear", document.clear, 12.5)
        self._draw_points(ui, column)
        for index, model in enumerate(document.force.models):
            self._draw_model(ui, column.take(40, 4), index, model)
        if not document.force.models:
            advice = "Add models with +. Start with a leader, who lets you take more of every other type."
            ui.paragraph(advice, column, 13, palette.DIM)

    def _draw_points(self, ui: Ui, column: Column) -> None:
        force, budget = self.document.force, self.document.budget
        fits, words = limits.check_points(force, budget), f"{force.points} of {budget} points"
        ui.add("points", row := column.take(22, 4), label=words)
        ui.text(words, row, 14, palette.TEXT if fits else palette.BAD, True)
        rest = f"{abs(budget - force.points)} {'left' if fits else 'over'}"
        ui.text(rest, row, 12.5, palette.DIM if fits else palette.BAD, align="right")
        ui.box(bar := column.take(8, 12), palette.BACKDROP, None, 4)
        if force.points:
            spent = trimmed(bar, right=bar.w * (1 - force.points / max(budget, force.points)))
            ui.box(spent, palette.LINK if fits else palette.BAD, None, 4)

    def _draw_model(self, ui: Ui, row: FRect, index: int, model: Model) -> None:
        document, profile = self.document, model.profile
        self._draw_row(
            ui,
            f"model/{index}",
            row,
            profile,
            not limits.check_model(document.force, model, document.force_limits),
        )
        remove = partial(document.remove, index)
        ui.button(
            f"remove/{index}",
            _controls_area(row, _BUTTON),
            "×",
            remove,
            tip="Remove it",
            subject=profile,
            is_once=True,
        )
        row = trimmed(row, right=_BUTTON + 8)
        if model.grenades or limits.check_grenades(replace(model, grenades=1)):
            self._draw_grenades(ui, _controls_area(row, 140), index, model)
        row = portrait(ui, trimmed(row, 4, 152), profile.art)
        _draw_caption(ui, row, profile.name, count_of(limits.cost(document.force, model), "point"))

    def _draw_grenades(self, ui: Ui, row: FRect, index: int, model: Model) -> None:
        bought, profile = model.grenades, model.profile
        set_grenades = partial(self.document.set_grenades, index)
        fewer, words = partial(set_grenades, bought - 1) if bought else None, count_of(bought, "grenade")
        ui.button(f"disarm/{index}", trimmed(row, right=row.w - _BUTTON), "−", fewer, subject=profile)
        ui.add(f"grenades/{index}", trimmed(row, _BUTTON, _BUTTON), label=words, subject=profile)
        ui.text(words, row, 12, palette.TEXT if bought else palette.DIM, align="centre")
        verdict = limits.check_grenades(replace(model, grenades=bought + 1))
        tip = f"Buy a frag grenade for {count_of(self.document.force.grenade_points, 'point')}"
        more = partial(set_grenades, bought + 1) if verdict else None
        tip = tip if verdict else f"It may buy no more ({verdict.rule})"
        ui.button(f"arm/{index}", last(row, _BUTTON), "+", more, tip=tip, subject=profile)

    def _draw_row(
        self,
        ui: Ui,
        widget_id: str,
        row: FRect,
        profile: Profile,
        is_wrong: bool,
        action: Action | None = None,
    ) -> None:
        is_hovered = ui.add(widget_id, row, action, label=profile.name, subject=profile)
        ui.box(row, palette.HOVER if is_hovered else palette.RAISED, palette.BAD if is_wrong else None, 6)

    def _draw_card(self, ui: Ui, column: Column) -> None:
        known = [*self._offered, *(model.profile for model in self.document.force.models)]
        profile = self._shown if self._shown and self._shown in known else known[0]
        draw_card(ui, column, profile_card(profile, 0), self._open_rule)

    def _draw_verdict(self, ui: Ui, column: Column) -> None:
        faults = self.document.faults
        words, ink = ("Not legal yet", palette.BAD) if faults else ("Legal", palette.GOOD)
        ui.add("verdict", row := column.take(24, 6), label=words)
        ui.text(words, row, 15, ink, True)
        for i, fault in enumerate(faults):
            draw_fault(ui, column, f"fault/{i}", fault, self._open_rule)
        if not faults:
            ui.paragraph(f"{limits.describe_slots(self.document.force)}.", column, 12.5, palette.DIM)


def _controls_area(row: FRect, width: float) -> FRect:
    return FRect(row.right - width - 8, row.centery - _BUTTON / 2, width, _BUTTON)


def _draw_caption(ui: Ui, row: FRect, name: str, small_print: str) -> None:
    ui.text(name, row.move(0, -8), 13.5, bold=True)
    ui.text(small_print, row.move(0, 9), 11.5, palette.DIM)


def _price_and_slots(profile: Profile) -> str:
    """Return a profile's price, with the slots that it gives or the model that it comes with."""
    price = count_of(profile.points, "point")
    if profile.role is Role.LEADER:
        slots = limits.slots_from(profile)
        return f"{price} · {slots.specialists} of each specialist, {slots.troopers} of each trooper"
    return f"{price} · one to each {profile.comes_with}" if profile.comes_with else price
