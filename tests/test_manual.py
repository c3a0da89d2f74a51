"""The manual and the project's files stay true to each other."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(linked), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of("README.md")] == []


def test_the_example_of_the_referee_runs():
    (example,) = re.findall(r"```python\n(.*?)```", text_of("docs/architecture.md"), re.DOTALL)
    names = {}
    exec(example, names)
    assert names["state"].view().set_up


def readme_commands(shell):
    blocks = re.findall(rf"```{shell}\n(.*?)```", text_of("README.md"), re.DOTALL)
    return [line for block in blocks for line in block.splitlines()]


def test_ci_runs_the_readmes_test_command():
    (command,) = (line for line in readme_commands("sh") if "-m pytest" in line)
    assert command in text_of(".ci/run")


def test_windows_gets_the_same_steps_one_to_a_line():
    """PowerShell 5.1 has no `&&`, and cmd no `;`."""
    steps = dict.fromkeys(step for line in readme_commands("sh") for step in line.split(" && "))
    assert readme_commands("bat") == [
        step.replace("python3", "py").replace(".venv/bin/", ".venv\\Scripts\\") for step in steps
    ]


def test_every_requirement_has_a_floor_to_test():
    lines = [line for line in text_of("requirements.txt").splitlines() if line and line[0] != "#"]
    assert [line for line in lines if not re.match(r"[\w-]+>=\d", line)] == []


def test_both_lists_of_requirements_agree():
    to_play = text_of("requirements.txt").split("\n\n")[0].splitlines()[1:]
    assert to_play == tomllib.loads(text_of("pyproject.toml"))["project"]["dependencies"]
