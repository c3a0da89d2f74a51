from pathlib import Path

import pytest

SETUP = "setup pursuit --points 250 --seed 1 --out game.json"


def test_names_given_at_the_set_up_reach_the_sheet_and_one_may_be_changed_for_it(run):
    run(f"{SETUP} --attacker-name Zoë --defender-name Ravi")
    assert run("export game.json --sheet --width 400 --defender-name Kim --out club.html").status == 0
    page = Path("club.html").read_text("utf-8")
    assert ("(Zoë)" in page, "(Kim)" in page, "Ravi" in page) == (True, True, False)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--highlights --out a.png", "--highlights needs an --out whose name ends in .gif"),
        ("--sheet --out a.gif", "--sheet needs an --out whose name ends in .html"),
        ("--sections armies,scores --out a.html", "'scores' is not a section"),
        ("--sheet --sections score --out a.html", "not allowed with"),
        (f"--attacker-name {'x' * 41} --out a.png", "at most 40 characters"),
    ],
)
def test_options_that_do_not_fit_are_a_wrong_call(run, options, cause):
    result = run(f"export game.json {options}")
    assert result.status == 2
    assert cause in result.err
