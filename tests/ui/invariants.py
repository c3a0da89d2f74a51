"""What must hold after every frame, whatever the input, and a tally of where the window has been."""

import os
import random
import threading
from collections import Counter
from pathlib import Path
from weakref import WeakKeyDictionary

import pygame

from game.armies.rule_owners import owners_in
from game.files import lists
from game.files.armies.army_files import read_army
from game.files.errors import FileError
from game.files.rulebook import read_rulebook
from game.files.tables import read_table
from game.play.game import Game
from game.play.thinker import Thinker
from game.render.scene import Scene
from game.ui.editors.army.screen import ArmyScreen
from game.ui.editors.editor import Editor
from game.ui.editors.table.screen import TableEditor
from game.ui.kit import background_work
from game.ui.kit.file_picker import FilePicker
from game.ui.main_window import MainWindow
from game.ui.menus.thumbnails import Thumbnails
from game.ui.table_screen.dialogs.secret_pick import HandOverScreen, PeekScreen, SecretPickScreen
from game.ui.table_screen.screen import TableScreen
from tests.rules.players import check_position


class Watcher:
    def __init__(self, seed, scratch, monkeypatch):
        self.scratch, self._patch = scratch.resolve(), monkeypatch
        self.seen = Counter()
        """How often each screen, tool, question, action and turn of a mission has been met."""
        self._window, self._jobs, self._errors = None, [], []
        self._holding, self._go = False, threading.Event()
        self._suggesting = False
        self.clipboard = ""
        self._confine()
        self._seed(random.Random(f"dice {seed}"))
        self._watch_threads()
        self._watch_views()
        self._watch_autosaves()
        self._watch_editors()
        self._watch_lists()

    def begin(self):
        """For each new window."""
        self.finish_work()
        self._table = self._checked = self._screen = None
        self._secret_out = False

    def _wrap(self, owner, name):
        """Decorates a function that stands in for another, which it gets as its first argument."""
        real = getattr(owner, name)
        return lambda new: self._patch.setattr(owner, name, lambda *args, **more: new(real, *args, **more))

    # The scratch folder

    def _inside(self, path):
        return "\0" in str(path) or Path(os.path.realpath(path)).is_relative_to(self.scratch)

    def _open_folder(self, descriptor):
        """`rmtree` names each file from an open folder, which must be one of the scratch folder's."""
        found = [each for each in self.scratch.rglob("*") if each.is_dir()]
        found = [each for each in found if os.path.samestat(each.stat(), os.fstat(descriptor))]
        assert found, "An open folder is outside the scratch folder"
        return found[0]

    def _confine(self):
        for name in ("HOME", "USERPROFILE"):
            self._patch.setenv(name, str(self.scratch))

        @self._wrap(FilePicker, "_go")
        def go(real, picker, folder):
            real(picker, folder if self._inside(folder) else self.scratch)

        @self._wrap(FilePicker, "_take")
        def take(real, picker, path):
            real(picker, path if self._inside(os.path.abspath(path).replace("\0", "")) else self.scratch)

        # Every write begins by making its folder, so this stops one before it has touched anything.
        for name in ("mkdir", "unlink", "replace"):

            @self._wrap(os, name)
            def change(real, *args, **more):
                paths = [each for each in args if not isinstance(each, int)]
                if more.get("dir_fd") is not None:
                    paths = [self._open_folder(more["dir_fd"]) / each for each in paths]
                assert all(map(self._inside, paths)), f"{paths} is outside the scratch folder"
                return real(*args, **more)

    def _seed(self, chance):
        self._patch.setattr(random, "SystemRandom", lambda: random.Random(chance.random()))

        @self._wrap(TableEditor, "__init__")
        def init(real, editor, *args, **more):
            real(editor, *args, **more)
            editor.dice.seed(chance.random())

    # Threads

    def _watch_threads(self):
        def watched(job, *args):
            try:
                return job(*args)
            except (FileError, background_work.Cancelled):
                raise
            except Exception as error:
                self._errors.append(error)  # The window drops those of pictures and of cancelled work.
                raise

        @self._wrap(background_work.ProgressDialog, "__init__")
        def init(real, working, window, title, job, *rest):
            go = self._go if self._holding else None

            def held(progress):
                if go:
                    go.wait(60)
                return watched(job, progress)

            real(working, window, title, held, *rest)
            self._jobs.append(working.thread)

        @self._wrap(Thumbnails, "_read")
        def read(real, pictures, key, job):
            real(pictures, key, lambda: watched(job))

    def hold_work(self, holding):
        """Whether work waits for `finish_work` or is over at once, so that the clock decides nothing."""
        if self._window and not any(
            isinstance(screen, background_work.ProgressDialog) for screen in self._window.stack
        ):
            self.finish_work()
        self._holding = holding
        self._patch.setattr(background_work, "_UNNOTICED", 0 if holding else 120)

    def finish_work(self):
        self._go.set()
        while self._jobs:
            thread = self._jobs.pop()
            thread.join(120)
            assert not thread.is_alive(), "a piece of work never ended"
        self._go = threading.Event()
        if self._errors:
            raise self._errors.pop()

    # The secret

    def _watch_views(self):
        def require_cover(game, side):
            if side in game.seats:
                view = game.view()
                assert view.secret_keeper is not side or view.over, "the computer's secret, in the open"
            elif not game.seats and threading.current_thread() is threading.main_thread():
                assert isinstance(self._window.screen, HandOverScreen | SecretPickScreen | PeekScreen), (
                    "a side's view, in the open"
                )

        def advising(real, *args, **more):
            self._suggesting = True  # The advisor may know a secret: it draws nothing.
            try:
                return real(*args, **more)
            finally:
                self._suggesting = False

        self._wrap(Game, "suggestion")(advising)
        self._wrap(Thinker, "_answer_here")(advising)

        @self._wrap(Game, "view")
        def view(real, game, at=None, side=None):
            if side and not self._suggesting:
                require_cover(game, side)
            return real(game, at, side)

        @self._wrap(Scene, "draw")
        def draw(real, scene, surface, camera, subject, *args, **more):
            if getattr(subject, "viewer", None):
                require_cover(self._game_on_show(), subject.viewer)
            return real(scene, surface, camera, subject, *args, **more)

        @self._wrap(MainWindow, "_handle")
        def handle(real, window, event):
            real(window, event)
            if window.running:
                self._check_hand_overs(window.screen)

    def _game_on_show(self):
        return next(each.game for each in self._window.stack if isinstance(each, TableScreen))

    def _check_hand_overs(self, screen):
        if isinstance(screen, HandOverScreen):
            assert not self._game_on_show().seats, "a hand-over with nobody to hand over to"
        if isinstance(screen, SecretPickScreen | PeekScreen) and screen.session.seats:
            assert screen.side not in screen.session.seats, "the computer's secret, on a private screen"
        elif isinstance(screen, SecretPickScreen | PeekScreen):
            assert screen is self._screen or isinstance(self._screen, HandOverScreen), (
                "no hand-over before a secret"
            )
            # A peek may go straight back to the table, which shows only what both players know.
            self._secret_out = isinstance(screen, SecretPickScreen)
        elif self._secret_out:
            assert isinstance(screen, HandOverScreen), "no hand-over after a secret"
            self._secret_out = False
        self._screen = screen

    # Each frame

    def look(self, window):
        self._window, screen = window, window.screen
        if self._errors:
            raise self._errors.pop()
        if not window.running:
            return
        self.seen[type(window.top).__name__] += 1
        self._check_hand_overs(screen)
        tables = [each for each in window.stack if isinstance(each, TableScreen)]
        assert len(tables) <= 1, "a game was left open behind another"
        if tables:
            self._check_game(tables[0])
        if isinstance(screen, Editor):
            self._check_editor(screen)

    def _check_game(self, table):
        game, seen = table.game, self.seen
        seen[type(table.board.tool).__name__] += 1
        seen["seats", len(game.seats)] += 1
        seen.update(("skill", skill) for skill in game.seats.values())
        coach = table.session.coach
        coaching = {"hint": coach._shown, "reason": coach.said, "review": coach.has_reviewed}
        seen.update(("coach", what) for what, shown in coaching.items() if shown)
        if table is not self._table:
            self._table, self._checked = table, None
            seen[type(table.session.pilot).__name__] += 1
        revision, before = self._checked or (None, None)
        if revision == game.revision:
            return
        for at in range(min(before.at + 1, game.at) if before else game.at, game.at + 1):
            view = game.view(at)
            check_position(view, before)
            if before:
                seen["undo" if at <= before.at else type(game.deeds[at - 1].action).__name__] += 1
                seen[view.scenario.name, "over" if view.over else view.turn] += 1
            before = view
        seen.update([type(view.question).__name__, getattr(view.question, "topic", None)])
        self._checked = game.revision, view

    def _watch_autosaves(self):
        @self._wrap(TableScreen, "left")
        def left(real, table):
            real(table)
            if table.game.revision:
                assert table.session.unsaved is None
                assert Game.open(table.session.autosave.path).record() == table.game.record()

    def _watch_lists(self):
        self._patch.setattr(pygame.scrap, "get_text", lambda: self.clipboard)

        @self._wrap(lists, "list_tree")
        def list_tree(real, data, reader):
            tree = real(data, reader)
            self.seen["list", Path(reader.file).suffix or "pasted"] += 1
            return tree

    def _watch_editors(self):
        self._histories = WeakKeyDictionary()

        @self._wrap(Editor, "begin")
        def begin(real, editor, state, path):
            real(editor, state, path)
            self._histories[editor.history] = state, 0

    def _check_editor(self, editor):
        """Every few changes: the work reads back from a file, and undo leads to where it began."""
        history, content = editor.history, editor.content(editor.state)
        first, checked = self._histories[history]
        steps = len(history.past)
        if isinstance(editor, ArmyScreen):
            if any(getattr(owner, "picture", None) for owner in owners_in(content)):
                self.seen["picture", "unit"] += 1
            if content.definitions != editor.content(first).definitions:
                self.seen["own rule"] += 1
        elif content.photograph:
            self.seen["picture", "table"] += 1
        if steps < checked + 4 or editor.why_unsavable():
            return
        self._histories[history] = first, steps
        path = self.scratch / ".work.yaml"
        editor.write(path)
        assert content == (
            read_army(path).army if isinstance(editor, ArmyScreen) else read_table(path, read_rulebook())
        )
        assert editor.content(history.past[0][0]) == editor.content(first)
        self.seen[type(editor).__name__, "edited"] += 1
