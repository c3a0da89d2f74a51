"""Brings the record of an older save, as plain JSON values, up to the next version of the format."""

from typing import Any


def count_combat_wounds(record: Any) -> Any:
    """Turns version 1 into 2, which counts a combat's wounds in events. Version 1 only logged them."""
    agenda: list[Any] = []
    log: list[Any] = []
    counted = None
    for events in (record["opening"], *(deed["events"] for deed in record["deeds"])):
        for event in events:
            if event["is"] == "Logged":
                log.append(event["line"])
            elif event["is"] == "Planned":
                agenda[len(agenda) - event.get("done", 0) :] = event.get("added", [])
        since = next((task["since"] for task in agenda if task["task"] == "Blows"), None)
        wounds = None if since is None else _wounds_in(log[since:])
        if wounds != counted:
            events.insert(-1, {"is": "CombatWoundsSet", "wounds": wounds})
            counted = wounds
    return record


def _wounds_in(lines: list[Any]) -> dict[str, int]:
    wounds = {"attacker": 0, "defender": 0}
    for line in lines:
        if line.get("side") and line["kind"] in ("casualties", "damage"):
            by_attacker = (line["side"] == "attacker") == (line["kind"] == "damage")
            wounds["attacker" if by_attacker else "defender"] += line.get("passed") or 0
    return wounds
