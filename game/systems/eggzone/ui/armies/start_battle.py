"""Taking a finished army to the set-up of a battle."""

from game.systems.eggzone.rules.army.army_list import Army
from game.systems.eggzone.rules.house_rules import HouseRules
from game.ui.screen import Host, bring_forward


def take_to_setup(host: Host, army: Army, rules: HouseRules) -> None:
    """Go to the set-up with an army, and with the rules under which it was found legal."""
    from game.systems.eggzone.ui.setup import SetupScreen  # here, since that screen opens the army builder

    setup = bring_forward(host, SetupScreen)
    setup.rules_picker.offer(rules)
    setup.offer_army(army)
