"""Drives the real window loop with mouse and key events, on a clock of its own. Positions are in pixels."""

import pygame

from game.ui.kit.background_work import ProgressDialog
from game.ui.main_window import MainWindow
from game.ui.table_screen.screen import TableScreen

_MODS = {"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT, "alt": pygame.KMOD_LALT}
_MOD_KEYS = {"ctrl": pygame.K_LCTRL, "shift": pygame.K_LSHIFT, "alt": pygame.K_LALT}
_KEYS = {"enter": "return", "pageup": "page up", "pagedown": "page down"}


class Driver:
    """`Driver(StartScreen)`, or `Driver(lambda window: TableScreen(window, game))`."""

    def __init__(self, make_screen=None, size=(1280, 720)):
        self.window = MainWindow(size)
        pygame.event.clear()
        self.pointer = (0, 0)
        self._buttons = set()
        if make_screen:
            self.window.push(make_screen(self.window))
            self.step()

    @property
    def top(self):
        return self.window.top

    @property
    def screen(self):
        return self.window.screen

    # Time

    def step(self, seconds=1 / 60):
        """Returns the rectangles that were drawn."""
        return self.window.step(seconds)

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, attributes))
        return self.step()

    def finish_work(self):
        while isinstance(self.top, ProgressDialog):
            self.top.thread.join(60)
            self.step()
        # Unless a test has set `window.real_time`, each thought is finished as it is asked for.
        for screen in self.window.stack:
            if isinstance(screen, TableScreen):
                screen.session.thinker.wait()

    def settle(self, seconds=0.1, most=5000):
        """Steps until nothing moves and no work is left."""
        for _ in range(most):
            self.finish_work()
            self.step(seconds)
            if not self.window.moving:
                return
        raise AssertionError("the window never came to rest")

    # Looking

    def labels(self):
        return [control.label for control in self.top.controls() if control.label]

    def find(self, label, nth=0):
        """The control with this label or, failing that, one whose label starts so."""
        controls = [control for control in self.top.controls() if control.takes_clicks]
        found = [control for control in controls if control.label == label]
        found = found or [control for control in controls if control.label.startswith(label)]
        assert len(found) > max(nth, 0), f"no {label!r} among {self.labels()}"
        return found[nth]

    def has(self, label):
        return label in self.labels()

    def text(self):
        """All that the top screen's panels and the toasts say."""
        lines = [words for panel in self.top.panels for words in panel.texts]
        return "\n".join(lines + [toast.words for toast in self.window.notices.toasts])

    def pixels(self):
        return pygame.image.tobytes(self.window.surface, "RGB")

    def screenshot(self, path):
        pygame.image.save(self.window.surface, str(path))

    # The mouse

    def spot(self, target, nth=0):
        """Where to point for a label, scrolling to it if need be. A position stands for itself."""
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        control = self.find(target, nth)
        for _ in range(200):
            if control.seen and control.seen.height >= min(12, control.box.height):
                return self.window.px(control.seen).center
            assert control.scroll, f"{target!r} is outside its panel"
            up = control.box.top < control.scroll.box.top
            self.wheel(1 if up else -1, self.window.px(control.scroll.box).center)
            control = self.find(target, nth)
        raise AssertionError(f"{target!r} cannot be scrolled to")

    def move(self, target):
        x, y = self.spot(target)
        rel, self.pointer = (x - self.pointer[0], y - self.pointer[1]), (x, y)
        buttons = tuple(int(button in self._buttons) for button in (1, 2, 3))
        return self.post(pygame.MOUSEMOTION, pos=self.pointer, rel=rel, buttons=buttons)

    def down(self, button=1):
        self._buttons.add(button)
        return self.post(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button)

    def up(self, button=1):
        self._buttons.discard(button)
        return self.post(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button)

    def click(self, target, nth=0, button=1, double=False):
        """Clicks a label or a position, and waits for any work that this starts."""
        self.move(self.spot(target, nth))
        self.window.now += 0.5  # Or two clicks in a row would be a double one.
        for _ in range(1 + double):
            self.down(button)
            self.up(button)
        self.finish_work()

    def choose(self, dropdown, choice, nth=0):
        self.click(dropdown, nth)
        self.click(choice)

    def drag(self, start, *path, button=1, steps=4):
        self.move(start)
        self.down(button)
        for target in path:
            (x, y), (to_x, to_y) = self.pointer, self.spot(target)
            for n in range(1, steps + 1):
                self.move((x + (to_x - x) * n / steps, y + (to_y - y) * n / steps))
        self.up(button)

    def wheel(self, clicks, at=None):
        if at is not None:
            self.move(at)
        return self.post(
            pygame.MOUSEWHEEL, x=0, y=clicks, precise_x=0.0, precise_y=float(clicks), flipped=False
        )

    def tooltip(self, target):
        self.move(target)
        self.step(1)
        return self.window.notices.tip

    # The keyboard

    def hold(self, modifier):
        self.post(pygame.KEYDOWN, key=_MOD_KEYS[modifier], mod=_MODS[modifier], unicode="")

    def release(self, modifier):
        self.post(pygame.KEYUP, key=_MOD_KEYS[modifier], mod=0)

    def press(self, *keys):
        """Keys as commands name them: `space`, `ctrl+z`."""
        for key in keys:
            *held, name = key[:-1].split("+")
            name += key[-1]
            before = self.window.input.mods
            mod = before | sum(_MODS[each] for each in held)
            code = pygame.key.key_code(_KEYS.get(name, name))
            typed = "" if mod & ~pygame.KMOD_SHIFT else {"space": " "}.get(name, name * (len(name) == 1))
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=code, mod=mod, unicode=typed))
            if typed:
                pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=typed))
            self.post(pygame.KEYUP, key=code, mod=before)
            self.finish_work()

    def type(self, words):
        self.post(pygame.TEXTINPUT, text=words)

    def fill(self, label, words, nth=0, then="enter"):
        """Replaces what a field says."""
        self.click(label, nth)
        self.press("ctrl+a", "backspace")
        self.type(words)
        if then:
            self.press(then)

    # The window

    def drop(self, *paths):
        pygame.event.post(pygame.Event(pygame.DROPBEGIN))
        for path in paths:
            pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
        self.post(pygame.DROPCOMPLETE)
        self.finish_work()

    def resize(self, width, height):
        self.post(pygame.VIDEORESIZE, size=(width, height), w=width, h=height)

    def quit(self):
        self.post(pygame.QUIT)
