"""What Egg Zone adds to the window."""

from game.systems.eggzone.ui import opening
from game.systems.eggzone.ui.armies.house import offer_sheets
from game.systems.eggzone.ui.builder_lesson import BuilderLesson
from game.systems.eggzone.ui.calculator.screen import open_from_battle
from game.systems.eggzone.ui.rehearsal.opening import rehearse
from game.systems.eggzone.ui.setup import SetupScreen
from game.systems.eggzone.ui.title import TITLE_MENU
from game.ui.system_screens import BatchOpener, BattleLink, SystemScreens

SCREENS = SystemScreens(
    SetupScreen,
    wants_table=lambda table: table.is_outdoors,
    file_suffixes=opening.SUFFIXES,
    open_file=opening.open_file,
    batch_opener=BatchOpener(opening.is_house_sheet, offer_sheets),
    open_text=opening.open_text,
    builder_lesson=BuilderLesson,
    battle_links=(BattleLink("rehearse", "Rehearse", rehearse), BattleLink("odds", "Odds", open_from_battle)),
    title_menu=TITLE_MENU,
)
