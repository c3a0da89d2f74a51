"""The keys of the actions that come and go with the question. Help lists them all, at any time."""

from dataclasses import dataclass

from game.ui.kit.commands import Command, Run
from game.ui.kit.panel import Control


@dataclass(frozen=True)
class KeyBinding:
    """A KeyBinding holds a key with its label and tooltip, for whichever tool gives it something to do."""

    label: str
    key: str
    tip: str
    group: str
    repeats: bool = False

    def does(self, run: Run, label: str = "", off: str = "", ticked: bool = False) -> Command:
        """Return the command that makes this key do `run`."""
        return Command(label or self.label, run, self.key, self.tip, off, self.group, ticked, self.repeats)


MAIN = KeyBinding("The card's main button", "space", "", "The card")
SUGGEST = KeyBinding("Suggest", "s", "Takes the advice. Shift+S only shows it", "The card")
HINT = KeyBinding("Hint", "shift+s", "Shows what Suggest would do and why, without doing it", "The card")
CHART = KeyBinding("Turning points", "shift+c", "A chart of who was winning, turn by turn", "Game")
SET_UP = KeyBinding("Set up for me", "a", "Plays the rest of the set-up for both sides", "The card")
THE_REST = KeyBinding("The rest of the step or phase", "r", "Does the rest of this for you", "The card")
REAL_DICE = KeyBinding("Enter real dice", "d", "Type the faces that you threw", "The card")
CHOICES = tuple(
    KeyBinding(f"The card’s {place} answer", str(number), "When the card offers a choice", "The card")
    for number, place in enumerate(("second", "third", "fourth"), 2)
)
PEEK = KeyBinding("Peek at the secret pick", "k", "The other player looks away first", "The card")
STANDING_ORDER = KeyBinding(
    "Standing order", "shift+k", "Answers every “one of yours?” alike, or goes back to asking", "Game"
)
LOTS = KeyBinding(
    "The lots", "ctrl+l", "Shows how the army is divided, and lets its player rearrange it", "Game"
)
SEATS = KeyBinding("Who plays", "f3", "Gives each side to a person or to the computer", "The computer")
PAUSE = KeyBinding("Pause the computer", "space", "Stops it where it is, or lets it go on", "The computer")
HURRY = KeyBinding(
    "Hurry the computer", "enter", "It plays without animation until your turn", "The computer"
)
NEXT_UNIT = KeyBinding("Next unit", "n", "Selects the next unit that has yet to act", "The card")

TURN_LEFT = KeyBinding("Turn left", "q", "Turn left", "Placing and moving", repeats=True)
TURN_RIGHT = KeyBinding("Turn right", "e", "Turn right", "Placing and moving", repeats=True)
FEWER_RANKS = KeyBinding(
    "Fewer ranks", "[", "Fewer ranks: a wider, shallower formation", "Placing and moving"
)
MORE_RANKS = KeyBinding("More ranks", "]", "More ranks: a narrower, deeper formation", "Placing and moving")
CLOSER = KeyBinding("Close up", ",", "Less room between models", "Placing and moving")
LOOSER = KeyBinding("Spread out", ".", "More room between models", "Placing and moving")
WAYPOINT = KeyBinding("Add a waypoint", "w", "While dragging: go round a corner", "Placing and moving")
TAKE_BACK = KeyBinding("Take back", "backspace delete", "Puts the selected unit back", "Placing and moving")
RESERVE = KeyBinding(
    "Hold in reserve",
    "shift+h",
    "Keeps the selected unit off the table, to arrive later",
    "Placing and moving",
)
GET_OUT = KeyBinding(
    "Get out", "g", "Takes the passengers in hand, to put beside the hull", "Placing and moving"
)

READY = KeyBinding("Stay ready to assault", "y", "Fire only what leaves the unit free to assault", "Shooting")
BY_HAND = KeyBinding(
    "Enter the result", "i", "Settle this attack on the desk, and enter the losses", "Shooting"
)
AIM = KeyBinding("Place the marker", "b", "Put the blast or flame marker where you point", "Shooting")
WEAPONS = KeyBinding("Choose weapons", "c", "Choose guns and firing modes, or hold a gun back", "Shooting")
RUN = KeyBinding("Run", "f", "A fleet unit may move instead of shooting", "Shooting")
SMOKE = KeyBinding("Pop smoke", "v", "Once a game, instead of shooting", "Shooting")

USE_RULE = KeyBinding(
    "Use a special rule", "z", "A rule that needs an order, such as a psychic power", "Special rules"
)
SETTLE = KeyBinding(
    "Settle a rule by hand", "shift+z", "Opens the override that a reminder needs", "Special rules"
)
NEXT_REMINDER = KeyBinding(
    "Next reminder", "shift+n", "Shows the next rule that is for you to settle", "Special rules"
)
ARRANGE = KeyBinding(
    "Arrange combat", "x", "Place the models that charged or piled in, and aim their blows", "Close combat"
)
AIM_BLOWS = KeyBinding("Aim blows", "shift+x", "Choose whom a model strikes, and with what", "Close combat")

ALL = (
    *(MAIN, SUGGEST, HINT, SET_UP, THE_REST, REAL_DICE, *CHOICES, PEEK, NEXT_UNIT),
    *(TURN_LEFT, TURN_RIGHT, FEWER_RANKS, MORE_RANKS, CLOSER, LOOSER, WAYPOINT, TAKE_BACK, GET_OUT),
    RESERVE,
    *(READY, BY_HAND, AIM, WEAPONS, RUN, SMOKE),
    *(USE_RULE, SETTLE, NEXT_REMINDER),
    *(ARRANGE, AIM_BLOWS),
)


def is_suggest(button: Command | Control) -> bool:
    """Return whether a button is Suggest, and not another that borrows its key."""
    return (button.key, button.tip) == (SUGGEST.key, SUGGEST.tip)
