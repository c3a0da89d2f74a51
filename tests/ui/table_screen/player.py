"""A player at the table screen, who has only the mouse and keys. Places are in inches."""

from game.bundled import SCENARIOS
from game.files.catalogue import make_matchup
from game.play.autoplay import play_until
from game.play.game import Game
from game.rules.gate import Refusal
from game.rules.model.actions import Choose, Shift
from game.rules.model.questions import AskPhase
from game.table.formations import in_ranks
from game.table.shapes import centre_of
from game.ui.table_screen.screen import TableScreen
from tests.ui.driver import Driver


class Player(Driver):
    def __init__(self, game, size=(1280, 720), replaying=False, animated=False):
        super().__init__(lambda window: TableScreen(window, game, replaying), size)
        self.window.change_settings(animation_speed=float(animated))

    @property
    def table(self):
        return next(screen for screen in self.window.stack if isinstance(screen, TableScreen))

    @property
    def game(self):
        return self.table.game

    @property
    def view(self):
        return self.game.view()

    def unit(self, name):
        return next(unit for unit in self.view.units.values() if name in (unit.id, unit.name))

    def centre(self, name):
        return centre_of(self.unit(name).footprints)

    def at(self, x, y):
        return self.screen.board.camera.to_screen((x, y))

    def on(self, name, model=0):
        return self.at(*self.unit(name).footprints[model].point)

    def beside(self, name, dx, dy, model=0):
        x, y = self.unit(name).footprints[model].point
        return self.at(x + dx, y + dy)

    def push(self, name, dx, dy, model=0):
        self.drag(self.on(name, model), self.beside(name, dx, dy, model))

    def from_tray(self, name, x, y):
        self.drag(name, self.at(x, y))

    def said_on_table(self):
        self.step(0.2)
        return " | ".join(getattr(overlay, "text", None) or "" for overlay in self.screen.board.overlays())


def new_game(scenario="pursuit", points=500, seed=1, faces=(), attacker=None, defender=None, **options):
    return Game.new(
        make_matchup(scenario, attacker, defender, points, "open", options), seed=seed, faces=faces
    )


def played_until(game, reached):
    play_until(game, reached)
    return game


_ATTACKER = """
name: Reds
weapons:
  rifle: {range: 24, S: 3, type: rapid fire}
  cannon: {range: 36, S: 8, AP: 3, type: heavy 1, rules: [blast]}
  gun: {range: 36, S: 5, type: heavy 2}
units:
  - name: Captain
    slot: hq
    points: 50
    rules: [character]
    models: [{name: Captain, WS: 4, BS: 4, S: 3, T: 3, W: 2, I: 4, A: 2, Ld: 9, Sv: 5+}]
  - name: Rifles
    slot: troops
    points: 60
    rules: [fleet]
    models: &five
      - {name: Trooper, count: 5, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7, weapons: [rifle]}
  - name: Riders
    slot: troops
    points: 60
    models: *five
    transport:
      name: Carrier
      points: 40
      type: vehicle
      capacity: 10
      rules: [tank, smoke]
      models: [{base: 4x3in, BS: 3, armour: [11, 10, 10], weapons: [cannon, gun]}]
"""
_DEFENDER = """
name: Blues
units:
  - {name: Chief, slot: hq, points: 40, models: 1}
  - name: Guards
    slot: troops
    points: 60
    models: [{name: Guard, count: 6, WS: 3, BS: 3, S: 3, T: 3, W: 1, I: 3, A: 1, Ld: 7}]
  - {name: Mob, slot: troops, points: 50, models: 4}
"""
_PLACES = {
    "Captain": (5, 5),
    "Rifles": (20, 10),
    "Riders": (40, 4),
    "Carrier": (40, 10),
    "Chief": (60, 40),
    "Guards": (20, 20),
    "Mob": (40, 20),
}


def skirmish(folder, scenario="pitched-battle", traitors=None, rifles="fleet"):
    """Two small armies in known places, with the attacker about to move in turn 1.

    The Rifles have the rules that `rifles` lists.
    """
    for name, words in (("reds", _ATTACKER), ("blues", _DEFENDER)):
        (folder / f"{name}.yaml").write_text(words.replace("[fleet]", f"[{rifles}]"))
    game = new_game(scenario, attacker=folder / "reds.yaml", defender=folder / "blues.yaml")
    game.arranged_pick = traitors
    while not isinstance(game.question, AskPhase):
        if getattr(game.question, "purpose", "") == "roll_off":
            game.roll((6, 1))
        elif getattr(game.question, "topic", "") == "edge":
            game.act(Choose("north"))
        else:
            game.take_suggestion()
    # By way of an empty row, so that no unit is put down on one that has yet to be moved.
    for row in (24, None):
        for unit in game.view().units.values():
            x, y = _PLACES[unit.name] if row is None else (5 + 10 * list(_PLACES).index(unit.name), row)
            block = in_ranks([model.profile.base for model in unit.living], 1, (x, y))
            outcome = game.act(Shift(unit.id, {n: place.pose for n, place in enumerate(block)}))
            assert not isinstance(outcome, Refusal), outcome
    return game


def with_dice(game, *faces):
    return game.until(game.at, seed=1, faces=faces)


def spies_scenario(folder):
    """Rebellion, with `spies` wherever its file says `traitors`."""
    words = (SCENARIOS / "rebellion.yaml").read_text(encoding="utf-8")
    path = folder / "spies.yaml"
    path.write_text(words.replace("traitors", "spies").replace("Traitors", "Spies"), encoding="utf-8")
    return path
