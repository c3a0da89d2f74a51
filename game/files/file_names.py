"""Which file names work on every system. Windows refuses the most."""

import re

_SIGNS = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_DEVICES = re.compile(r"con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_LONGEST = 255


def is_device(stem: str) -> bool:
    """Says whether Windows keeps this name for itself, whatever ending follows it."""
    return bool(_DEVICES.fullmatch(stem))


def name_fault(name: str) -> str:
    """Returns why some system would refuse a file of this name, or nothing if none would."""
    if sign := _SIGNS.search(name):
        shown = f"the sign {sign[0]}" if sign[0].isprintable() else "a control character"
        return f"Windows does not allow {shown} in a file name"
    if is_device(stem := name.partition(".")[0].rstrip()):
        return f"Windows keeps the name {stem} for itself"
    if name.endswith((" ", ".")):
        return "Windows does not allow a file name to end in a space or a full stop"
    if len(name.encode(errors="replace")) > _LONGEST:
        return "the name is too long for a file"
    return ""
