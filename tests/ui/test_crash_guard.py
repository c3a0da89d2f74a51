from game.ui.crash_guard import CrashGuard
from game.ui.kit.screen import Screen
from tests.ui.driver import Driver
from tests.ui.kit.sample_screen import SampleScreen


class Fragile(Screen):
    broken = False

    def paint(self, pen, box):
        if self.broken:
            raise RuntimeError("cannot paint")
        pen.button(box.centred(200, 40), "Divide", lambda: 1 / 0)

    def rescue(self):
        return "the-game.autosave"


def guarded(*screens):
    ui = Driver()
    ui.window.on_fault = CrashGuard(ui.window)
    for screen in screens:
        ui.window.push(screen(ui.window))
    ui.step()
    return ui


def test_an_exception_saves_reports_and_carries_on(home):
    ui = guarded(SampleScreen, Fragile)
    ui.click("Divide")
    (report,) = (home / "reports").iterdir()
    assert "ZeroDivisionError" in report.read_text()
    assert str(report) in ui.text()
    assert "the-game.autosave" in ui.text()
    ui.click("Carry on")
    assert isinstance(ui.top, Fragile)


def test_a_screen_that_cannot_be_drawn_gives_way_to_the_one_below(home):
    ui = guarded(SampleScreen, Fragile)
    ui.top.broken = True
    ui.window.refresh()
    for _ in range(4):
        ui.step()
    assert "cannot paint" in ui.text()
    ui.click("Carry on")
    assert isinstance(ui.top, SampleScreen)
    assert len(list((home / "reports").iterdir())) == 1


def test_with_nothing_left_to_draw_the_console_is_told(home, capsys):
    ui = guarded(Fragile)
    ui.top.broken = True
    ui.window.refresh()
    ui.window.run()
    assert ui.window.on_fault.gave_up
    assert str(home / "reports") in capsys.readouterr().err
