"""Taking a game's position to the rehearsal table."""

from game.engine.game import AnyGame
from game.systems.eggzone.rehearsal.playing import plan_from_game
from game.ui.screen import Host


def rehearse(host: Host, game: AnyGame) -> None:
    # Imported here, since that screen leads back to the set-up screen, which calls this.
    from game.systems.eggzone.ui.rehearsal.screen import RehearsalScreen

    host.push(RehearsalScreen(host, plan_from_game(game, host.new_seed())))
