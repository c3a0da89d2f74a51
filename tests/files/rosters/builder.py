"""Small invented rosters, written out as each version of the schema has them."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from game.files.rosters import read_roster

VERSIONS = ["1.14b", "1.15", "2.00", "2.01", "2.02", "2.03", "json"]
NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"


def line(name, **cells):
    return name, {key.replace("_", " "): str(value) for key, value in cells.items()}


def body(name, **changes):
    return line(
        name, **{"WS": 3, "BS": 2, "S": 3, "T": 4, "W": 1, "I": 3, "A": 1, "Ld": 7, "Sv": "5+"} | changes
    )


def hull(name, **changes):
    return line(name, **{"Front_Armor": 12, "Side_Armor": 11, "Rear_Armor": 9, "BS": 3} | changes)


def gun(name, **changes):
    return line(name, **{"Range": '20"', "S": 3, "AP": 6, "Type": "Rapid Fire", "Abilities": "-"} | changes)


def pick(name, *inside, kind="upgrade", number=1, points=0, slot=None, tags=(), rules=(), custom=None):
    """A selection. `inside` are its stat lines and its children."""
    return {
        "name": name,
        "type": kind,
        "number": number,
        "points": points,
        "slot": slot,
        "tags": tags,
        "rules": rules,
        "custom": custom,
        "lines": [item for item in inside if isinstance(item, tuple)],
        "children": [item for item in inside if isinstance(item, dict)],
    }


def unit(name, *inside, slot="Troops", **rest):
    return pick(name, *inside, kind="unit", slot=slot, **rest)


def model(name, *inside, **rest):
    return pick(name, *inside, kind="model", **rest)


def troopers(number=9, name="Pikeman", points=None):
    return model(name, body(name), number=number, points=6 * number if points is None else points)


def weapon(name, number=1, points=0, **cells):
    return pick(name, gun(name, **cells), number=number, points=points)


def _costs(points):
    return [
        {"name": " PL", "value": 7},
        {"name": "pts", "value": points},
        {"name": "Cabal Points", "value": 3},
    ]


def _rule(name, rules):
    """`rules` are names, or else a mapping of names to their texts."""
    return {"name": name} | ({"description": rules[name]} if isinstance(rules, dict) else {})


def _selection(choice, version):
    cell = "value" if version < "2.02" else "$text"
    made = {key: choice[key] for key in ("name", "type", "number")} | {
        "rules": [_rule(name, choice["rules"]) for name in choice["rules"]],
        "profiles": [
            {"name": name, "characteristics": [{"name": key, cell: text} for key, text in cells.items()]}
            for name, cells in choice["lines"]
        ],
        "selections": [_selection(child, version) for child in choice["children"]],
    }
    made |= {"customName": choice["custom"]} if choice["custom"] else {}
    made |= {"points": choice["points"]} if version < "2" else {"costs": _costs(choice["points"])}
    if version == "1.14b":
        made["categoryId"] = f"id of {choice['slot']}"
    if version >= "2.01":
        made["categories"] = [{"name": tag, "primary": False} for tag in choice["tags"]]
        made["categories"] += [{"name": choice["slot"], "primary": True}] if choice["slot"] else []
    return made


def document(*choices, version="2.03", declared=None):
    made = [_selection(choice, version) for choice in choices]
    slots = list(dict.fromkeys(str(choice["slot"]) for choice in choices))
    roster = {"name": "Border Levy", "battleScribeVersion": version}
    if declared is not None:
        roster |= {"points": declared} if version < "2" else {"costs": _costs(declared)}
    if version == "1.14b":
        categories = [{"categoryId": f"id of {slot}", "name": slot} for slot in slots]
        return roster | {"catalogueLinks": [{"categories": categories}], "selections": made}
    if version < "2.01":
        pairs = list(zip(choices, made, strict=True))
        categories = [
            {"name": slot, "selections": [m for c, m in pairs if str(c["slot"]) == slot]} for slot in slots
        ]
        return roster | {"forces": [{"categories": categories}]}
    return roster | {"forces": [{"selections": made}]}


def as_xml(roster):
    def fill(element, fields):
        for key, value in fields.items():
            if isinstance(value, list):
                holder = SubElement(element, key)
                for member in value:
                    fill(SubElement(holder, key.replace("ies", "ys")[:-1]), member)
            elif key == "$text":
                element.text = value
            else:
                element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
        return element

    return tostring(fill(Element("roster", xmlns=NAMESPACE), roster), "utf-8", xml_declaration=True)


def saved(*choices, version="2.03", declared=None):
    roster = document(*choices, version=version, declared=declared)
    return json.dumps({"roster": roster}).encode() if version == "json" else as_xml(roster)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return packed.getvalue()


def imported(*choices, **options):
    """The army, and its warnings as one text."""
    army, warnings = read_roster(saved(*choices, **options), "levy.ros")
    return army, "\n".join(warnings)


def only(choice):
    """The one unit that a selection imports as, and the warnings."""
    army, warnings = imported(choice)
    (entry,) = army.entries
    return entry, warnings


def levy():
    """A little of everything: 343.5 points and 22 models."""
    return [
        pick("Doctrine", pick("Hold the Line"), slot="Configuration"),
        unit(
            "Reeve",
            body("Reeve", W=2, Ld=9, Sv="4+/5+"),
            pick("Power Weapon", points=10),
            slot="HQ",
            points=40,
        ),
        unit(
            "Pike Squad",
            troopers(9),
            model("Corporal", body("Corporal", Ld=8), points=12.5),
            weapon("Musket", 9),
            weapon("Fire Pot", points=6, Range="Template", Type="Assault 1"),
            pick("Wagon", hull("Wagon", Capacity="12 models"), weapon("Swivel", Type="Heavy D3"), points=45),
        ),
        unit("Bow Squad", body("Archer", T="3(4)"), model("Archer", number=9, points=63), slot="Elites"),
        model(
            "Bombard", hull("Bombard"), weapon("Mortar", Range='G12-48"'), slot="Heavy Support", points=113
        ),
    ]
