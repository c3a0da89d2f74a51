"""A seeded user who clicks, drags, types and drops at random, from the start screen on.

Blind input would never leave the menus. So it goes on errands, leans towards whatever it has tried least,
and now and then does what moves the game on. It acts through the event queue alone.
"""

import random
from collections import Counter, deque
from pathlib import Path

import pygame

from game.ui.editors.army.rule_dialog import RuleDialog
from game.ui.editors.army.screen import ArmyScreen
from game.ui.editors.table.screen import TableEditor
from game.ui.kit.background_work import ProgressDialog
from game.ui.kit.file_picker import FilePicker
from game.ui.menus.armies_and_tables import ArmyGallery
from game.ui.menus.new_game import NewGameScreen
from game.ui.menus.start import StartScreen
from game.ui.table_screen.dialogs.real_dice import RealDiceDialog
from game.ui.table_screen.screen import TableScreen
from tests.files.lists.samples import BATTLESCRIBE, NEW_RECRUIT, SHEET, TYPED
from tests.files.special_rules.test_any_rule import any_effect
from tests.fuzzing import mistyped
from tests.ui.driver import Driver

MISSIONS = ("Pursuit", "Rebellion", "Pitched Battle")
EVERY_STEP = Path(__file__).with_name("every-step.yaml")
_GAMES = (*MISSIONS, "Every Step")
_ERRANDS = [
    ("Every Step", True),
    *((mission, from_a_save) for mission in MISSIONS for from_a_save in (False, True)),
    ("Finished", True),
    *((key, False) for key in "norat"),
]
"""A mission to play, or the key of a page on the start screen."""
_LEAVING = ("Back to the start", "Quit", "Same dice", "New dice", "Change roles", "Play on", "Keep the sec")
_KEYS = [
    *"abcdefghijklmnopqrstuvwxyz0123456789[],.-=",
    *("enter", "escape", "tab", "space", "backspace", "delete", "up", "down", "left", "right"),
    *("home", "end", "pageup", "pagedown", "f1", "f10"),
]
_WORDS = [
    *(
        "",
        "0",
        "1",
        "2",
        "3",
        "7",
        "13",
        "60",
        "500",
        "-3",
        "0.25",
        "1e999",
        "nan",
        "9" * 40,
        "٣",
        "²",
        "1/0",
    ),
    *("4+", "D6", "4(5)", "12/10/10", "G12-48", "melee", "heavy 2", "4x3in", "25mm", "#c04", "6 6"),
    *(
        "x: [",
        "é軍🎲",
        "\0",
        "a\nb",
        " ",
        "null",
        "<b>{0}%s",
        "x" * 500,
        "..",
        "~",
        "a/b",
        "game",
        "Game.json",
    ),
]
_SIZES = [(1280, 720)] * 8 + [
    (1920, 1080),
    (1400, 1100),
    (1023, 601),
    (900, 300),
    (300, 900),
    (40, 30),
    (1, 1),
]


class Monkey(Driver):
    def __init__(self, seed, files, watcher):
        self.chance, self.files, self.watcher = random.Random(seed), files, watcher
        self.inputs = 0
        """A click, a whole drag, a key, a piece of text, a turn of the wheel, a drop or a resize."""
        self.recent = deque(maxlen=25)
        self._tried = Counter()
        self._errands, self._errand, self._until, self._haste = [], None, 0, 0
        self._bunching = False
        self.open_window()

    def open_window(self):
        self.watcher.begin()
        super().__init__(StartScreen)

    def step(self, seconds=1 / 60):
        drawn = super().step(seconds)
        self.watcher.look(self.window)
        return drawn

    def post(self, kind, **attributes):
        """On a slow computer, several events arrive between two frames."""
        pygame.event.post(pygame.Event(kind, attributes))
        if not self._bunching or self.chance.random() < 0.3:
            self.step()

    def finish_work(self):
        """Work that is under way stays so, to meet input, until `_wait`."""

    def _did(self, *what):
        self.inputs += 1
        self.recent.append((self._place(), *what))

    def _place(self):
        top = self.top
        return type(top.board.tool if isinstance(top, TableScreen) else top).__name__

    def act(self):
        """One input, or a few that belong together."""
        chance = self.chance
        if not self.window.running:
            self.open_window()
        if self.inputs >= self._until:
            self._next_errand()
        self._bunching = chance.random() < (0.8 if self._bunching else 0.08)
        self.watcher.hold_work(chance.random() < (0.9 if isinstance(self.top, FilePicker) else 0.3))
        if isinstance(self.top, ProgressDialog) and chance.random() < (
            0.1 if "Export" in self.top.title else 0.7
        ):
            self._wait()
        elif not self._arrived() and chance.random() < 0.9:
            self._travel()
        elif chance.random() < (self._haste if isinstance(self.screen, TableScreen) else 0.1):
            self._get_on()
        else:
            self._blunder()

    def _blunder(self):
        game = isinstance(self.top, TableScreen)
        table = game or isinstance(self.top, TableEditor)
        gestures = {
            self._use_control: 30,
            self._use_command: 22,
            self._click: 4 + 12 * table,
            self._drag: 3 + 18 * table,
            self._order: 25 * game,
            self._override: 2 * game,
            self._use_rule: 3 * game,
            self._look_at_rules: 8 * isinstance(self.top, ArmyScreen),
            self._write_rule: 40 * isinstance(self.top, RuleDialog),
            self._drop_photograph: 3 * isinstance(self.top, TableEditor | ArmyScreen),
            self._bring_list: 12 * isinstance(self.top, NewGameScreen | ArmyGallery),
            self._arrange: 6 * game,
            self._peek: 2 * game,
            self._hint: 3 * game,
            self._change_seats: 2 * game,
            self._any_key: 6,
            self._wheel: 3,
            self._type: 2,
            self._wait: 3,
            self._drop: 0.15 if isinstance(self.screen, TableScreen) else 1.5,
            self._resize: 0.4 if self.window.surface.size == _SIZES[0] else 3,
            self._close: 0.03,
        }
        self.chance.choices(list(gestures), list(gestures.values()))[0]()

    # Errands

    def _next_errand(self):
        chance = self.chance
        self._errands = self._errands or chance.sample(_ERRANDS, len(_ERRANDS))
        (self._errand, self._from_a_save), self._haste = self._errands.pop(), chance.choice((0.25, 0.4, 0.6))
        self._haste = 0.8 if self._errand == "Every Step" else self._haste
        stay = 120 if self._errand in _GAMES else 70 if self._errand in "at" else 25
        # It settles down as the run goes on: a short one is everywhere briefly, a long one ends its games.
        self._until = self.inputs + stay * min(7, 1 + self.inputs // 2000)
        self._set_out = False

    def _arrived(self):
        screen = self.screen
        if not self._set_out:
            return False
        if self._errand == "Finished":
            return isinstance(screen, TableScreen)
        if self._errand in _GAMES:
            return isinstance(screen, TableScreen) and screen.game.matchup.scenario.name == self._errand
        return not isinstance(screen, StartScreen | TableScreen)

    def _travel(self):
        top, errand, chance = self.top, self._errand, self.chance
        if top.modal:
            self._use_control() if chance.random() < 0.6 else self._key("escape")
        elif isinstance(top, StartScreen):
            self._set_out = True
            if self._from_a_save:
                self._drop(self.files.battles[errand])
            else:
                self._key(chance.choice("nnp") if errand in MISSIONS else errand)
        elif isinstance(top, NewGameScreen) and errand in MISSIONS and self._set_out:
            for label in (errand, chance.choice(("500", "500", "500", "1000", "1,000"))):
                self._use_control(label)
            self._key("enter")
        else:
            self._key("ctrl+w" if isinstance(top, TableScreen) else chance.choice(("escape", "space")))

    def _get_on(self):
        """What somebody who wanted to finish the game would do."""
        top, chance = self.top, self.chance
        if isinstance(top, RealDiceDialog):
            self._fill("".join(chance.choices("123456", k=top.count)))
        elif not isinstance(top, TableScreen):
            self._key(chance.choice(("enter", "space", "escape")))
        elif top.game.looking_back:
            self._key("end")
        elif top.session.shifting:
            self._key("m")
        elif top.session.arranging:
            self._key("space")
        elif top.session.piloted or top.session.computer.to_play:
            self._watch()
        elif self.window.settings.real_dice and chance.random() < 0.3:
            self._key("ctrl+d")
        elif top.game.question is None:
            self._key(chance.choice(("ctrl+r", "shift+c")))
        elif (held := getattr(top.game.question, "may_reserve", ())) and chance.random() < 0.5:
            self._use_control(top.game.view().units[held[0]].name)
            self._key("shift+h")
        elif self._errand == "Every Step" and not top.game.view().set_up:
            self._key(chance.choice(("s", "space")))  # Set up for me would pass over the tools.
        elif self._place() == "RevealTool":
            self._key(chance.choice("11223s4"))
        else:
            self._key(chance.choice(("s", "s", "space", "r" if top.game.view().set_up else "a")))
            if self._place() in ("CasualtyTool", "PickTool", "EnterResultTool"):
                self._key("space")  # There, Suggest only fills in the answer.

    def _watch(self):
        if self._place() == "ComputerTool" and not self.top.session.pace.hurried:
            self._key("enter")
        self._wait(12)

    # Where to aim

    def _least_tried(self, things):
        """One of some controls or commands."""
        place = self._place(), getattr(self.top, "title", "")[:6]

        def weight(thing):
            leaves = thing.label == "Back" or thing.label.startswith(_LEAVING)
            return (0.05 if leaves or thing.off else 1) / (1 + min(5, self._tried[place, thing.label])) ** 2

        (thing,) = self.chance.choices(things, [weight(thing) for thing in things])
        self._tried[place, thing.label] += 1
        return thing

    def _controls(self):
        return [control for control in self.top.controls() if control.seen and control.takes_clicks]

    def _within(self, control):
        box = self.window.px(control.seen)
        return box.x + self.chance.random() * (box.width - 1), box.y + self.chance.random() * (box.height - 1)

    def _model_of(self, units):
        places = [place for unit in units for place in unit.footprints]
        return self.screen.board.camera.to_screen(self.chance.choice(places).point) if places else None

    def _spot(self):
        top, chance, (width, height) = self.top, self.chance, self.window.surface.size
        spot, controls = None, self._controls()
        if controls and chance.random() < 0.25:
            spot = self._within(chance.choice(controls))
        elif isinstance(top, TableScreen) and chance.random() < 0.8:
            view = top.session.view
            sided = view.question and chance.random() < 0.6
            spot = self._model_of(view.units_of(view.question.side) if sided else view.units.values())
        elif isinstance(top, TableEditor) and (handles := top.hand.handles()) and chance.random() < 0.6:
            spot = top.camera.to_screen(chance.choice(handles).at)
        return spot or (chance.randint(-5, width + 5), chance.randint(-5, height + 5))

    def _near(self, spot):
        reach = self.chance.choice((10, 40, 70, 200))
        return tuple(each + self.chance.uniform(-reach, reach) for each in spot)

    # Inputs

    def _key(self, key):
        self._did("key", key)
        self.press(key)

    def _any_key(self):
        self._key(self.chance.choice(("", "", "", "shift+", "ctrl+", "alt+")) + self.chance.choice(_KEYS))

    def _use_command(self):
        if commands := [command for command in self.top.every_command() if command.key]:
            self._key(self._least_tried(commands).key.split()[0])

    def _use_control(self, label=None):
        controls = [control for control in self._controls() if label in (None, control.label)]
        if not controls:
            return
        control = self._least_tried(controls)
        if label:
            self._click(self._within(control), label, plain=True)
        elif control.drag and self.chance.random() < 0.6:
            self._drag(self._within(control))
        else:
            self._click(self._within(control), control.label)
            if control.field:
                self._fill(self.chance.choice(_WORDS))

    def _click(self, spot=None, label="", plain=False):
        spot = spot or self._spot()
        button, double = (
            (1, False)
            if plain
            else self.chance.choice([(1, False)] * 12 + [(1, True), (2, False), (3, False)])
        )
        self._did("click", label, self.spot(spot), button, double)
        self.click(spot, button=button, double=double)

    def _order(self):
        """Picks one of the units that the question is about, and then an enemy or somewhere to go."""
        view, chance = self.top.session.view, self.chance
        asked = view.question
        ids = [id for id in (*getattr(asked, "units", ()), getattr(asked, "unit", None)) if id]
        if not ids:
            return
        unit = view.units[chance.choice(ids)]
        spot, enemy = self._model_of([unit]), self._model_of(view.units_of(unit.side.other))
        rows = [control for control in self._controls() if control.label == unit.name]
        if spot and enemy and self._place() in ("ShootTool", "AssaultTool"):
            self._click(spot, unit.name, plain=True)
            if chance.random() < 0.5:
                self._key(chance.choice("iiybcfv"))
            self._click(enemy, plain=True)
        elif spot:
            self._drag(spot)
        elif rows and (zone := getattr(asked, "zone", None)):
            inside = chance.uniform(zone.west, zone.east), chance.uniform(zone.south, zone.north)
            self._drag(self._within(rows[0]), self.top.board.camera.to_screen(inside))

    def _arrange(self):
        """Drags a model that has charged or piled in, or aims one."""
        if spot := self._model_of(unit for unit in self.top.session.view.units.values() if unit.closing_move):
            self._drag(spot, tuple(each + self.chance.uniform(-15, 15) for each in spot))
            if self.chance.random() < 0.5:
                self._key("shift+x")
                self._use_control()

    def _override(self):
        if spot := self._model_of(self.top.session.view.units.values()):
            if self.chance.random() < 0.3:
                self._key("m")
                self._drag(spot)
            else:
                self._click(spot, plain=True)
                self._key("u")
                for _ in range(3):
                    self._use_control()

    def _use_rule(self):
        self._key(self.chance.choice(("z", "z", "shift+z", "ctrl+u", "shift+u")))
        self._use_control()

    def _look_at_rules(self):
        self._key(self.chance.choice(("a", "r", "shift+a")))
        self._use_control(self.chance.choice((None, "Define a rule…")))
        if isinstance(self.top, RuleDialog) and self.chance.random() < 0.7:
            self._write_rule()

    def _write_rule(self):
        """Fills in the name and the first line with something that is likely to be a rule."""
        for label, words in (
            ("Name", f"rule {self.chance.randrange(4)}"),
            ("Line 1", any_effect(self.chance)),
        ):
            if field := next((control for control in self._controls() if control.label == label), None):
                self._click(self._within(field), label, plain=True)
                self._key("ctrl+a")
                self._type(words)
        self._use_control("Keep this rule")

    def _bring_list(self):
        """Drops a typed list or a sheet, or pastes one, which stays on the clipboard for any field."""
        chance = self.chance
        if chance.random() < 0.5:
            self._drop(chance.choice(self.files.lists))
        else:
            text = chance.choice((TYPED, SHEET.replace(",", "\t"), BATTLESCRIBE, NEW_RECRUIT))
            self.watcher.clipboard = chance.choice(
                (text, text, mistyped(text, chance), chance.choice(_WORDS))
            )
            self._key("ctrl+v")

    def _peek(self):
        if not self.top.game.view().set_up and self.chance.random() < 0.5:
            self._key("ctrl+l")
        elif self.top.game.view().secret_keeper:
            self._key("k")
            self._key("space")

    def _hint(self):
        """Once the game is over, it looks at the chart instead."""
        if self.top.game.question is None:
            self._key("shift+c")
            self._use_control()
        else:
            self._key("shift+s")

    def _change_seats(self):
        """More often than not, it gives the game back to two people."""
        self._key("f3")
        players = ("Person", "Computer") if self.chance.random() < 0.5 else ("Person",)
        for nth in range(2):
            player = self.chance.choice(players)
            if len(found := [control for control in self._controls() if control.label == player]) == 2:
                self._click(self._within(found[nth]), player, plain=True)
        self._use_control(self.chance.choice(("Easy", "Normal", "Hard")))
        self._key("enter")

    def _drag(self, start=None, end=None):
        """Other things happen in the middle of some."""
        chance, start = self.chance, start or self._spot()
        button, modifier = chance.choice([1] * 10 + [2, 3]), chance.choice([None] * 8 + ["shift", "alt"])
        self._did("drag", self.spot(start), button, modifier)
        if modifier:
            self.hold(modifier)
        self.move(start)
        self.down(button)
        for _ in range(chance.randint(1, 2)):
            self.move(end or (self._near(start) if chance.random() < 0.6 else self._spot()))
            if chance.random() < 0.25:
                chance.choice(
                    [self._use_command] * 4 + [self._wheel, self._wait, self._right_click, self._upset]
                )()
        self.up(button)
        if modifier:
            self.release(modifier)

    def _right_click(self):
        self._did("right click")
        self.down(3)
        self.up(3)

    def _upset(self):
        if self.chance.random() < 0.3:
            self.chance.choice((self._resize, self._drop, lambda: self.post(pygame.WINDOWFOCUSLOST)))()

    def _wheel(self):
        clicks = self.chance.choice((1, -1, 2, -3, 9, -9, -40))
        self._did("wheel", clicks)
        self.wheel(clicks, None if self._buttons else self._spot())

    def _type(self, words=None):
        words = self.chance.choice(_WORDS) if words is None else words
        self._did("type", words[:20])
        self.type(words)

    def _fill(self, words):
        self._key("ctrl+a")
        self._type(words)
        self._key(self.chance.choice(("enter", "enter", "tab")) if self.top.modal else "tab")

    def _drop(self, *paths):
        chance = self.chance
        pool = self.files.good if chance.random() < 0.6 else self.files.broken
        paths = paths or [
            chance.choice(pool),
            *chance.sample(self.files.good, chance.choice((0, 0, 0, 1, 2))),
        ]
        self._did("drop", *(path.name for path in paths))
        self.drop(*paths)

    def _drop_photograph(self):
        self._drop(self.chance.choice(self.files.pictures))

    def _resize(self):
        size = self.chance.choice(_SIZES)
        self._did("resize", size)
        self.resize(*size)

    def _close(self):
        self._did("close")
        self.quit()

    def _wait(self, frames=2):
        self.recent.append((self._place(), "wait"))
        self.watcher.finish_work()
        for _ in range(frames):
            self.step(self.chance.choice((0.1, 0.4, 5, 5)))
