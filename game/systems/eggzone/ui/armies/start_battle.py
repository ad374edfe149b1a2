"""Taking a finished army to the set-up of a battle."""

from game.systems.eggzone.rules.army.army_list import Army
from game.ui.screen import Host, bring_forward


def take_to_setup(host: Host, army: Army) -> None:
    from game.systems.eggzone.ui.setup import SetupScreen  # here, since that screen opens the army builder

    bring_forward(host, SetupScreen).offer_army(army)
