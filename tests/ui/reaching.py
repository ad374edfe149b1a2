"""Finding the choices of an order's decisions that the window gives no way to make."""

from unittest.mock import Mock

from game.engine.answers import Pick
from game.ui.battle.bars.order_buttons import order_buttons
from game.ui.battle.tools.base import button_for
from game.ui.battle.tools.order import OrderTool

MOST_PRESSES = 3


def choices_of(part):
    """The button id of each option and ending that the rules allow, with a part's routes as drafted."""
    options = (Pick(option.id) for option in part.decision.options if option.verdict)
    return {
        button_for(answer) for answer in (*options, *(each.answer for each in part.offers if each.verdict))
    }


def out_of_reach(draft):
    """Each part's id with each choice that no presses on the order's steps and buttons would draft."""
    draft.finish()
    wanted = {(part.id, choice) for part in draft.current.actions for choice in choices_of(part)}
    wanted -= drafted_in(draft)
    drafts, seen = [draft], {state_of(draft)}
    for _ in range(MOST_PRESSES):
        earlier, drafts = drafts, []
        for pressed in (after for each in earlier for after in after_one_press(each, wanted)):
            wanted -= drafted_in(pressed)
            if not wanted:
                return wanted
            if state_of(pressed) not in seen:
                seen.add(state_of(pressed))
                drafts.append(pressed)
    return wanted


def after_one_press(draft, wanted):
    """The drafts that come of pressing each button, and each step whose part still has a choice to reach."""
    for step in draft.planner.words(draft.current, draft.focus).steps:
        if any(part_id == step.part_id for part_id, _ in wanted):
            trial = draft.trial_copy()
            trial.select(trial.current, part_id=step.part_id)
            yield trial
    for number in range(len(buttons_of(draft))):
        trial = draft.trial_copy()
        buttons_of(trial)[number].action()
        trial.finish()
        yield trial


def buttons_of(draft):
    """The allowed buttons, without the one that confirms. The session is told only of refusals."""
    _, *others = order_buttons(Mock(), OrderTool(draft), draft.current)
    return [button for button in others if button.verdict]


def drafted_in(draft):
    return {(part.id, button_for(part.answer)) for part in draft.current.actions if part.verdict}


def state_of(draft):
    return draft.focus.id, tuple(part.answer for part in draft.current.parts)
