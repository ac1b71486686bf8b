"""Making a file's name of an event's name."""

import re

from pairingsheet.reports.lettering import one_line

_LONGEST_FILE_NAME = 120  # bytes
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)", re.IGNORECASE)


def safe_file_name(text: str) -> str:
    """Return a name that Windows, Mac and Linux all take, with its ending kept."""
    name = one_line(re.sub(r'[<>:"/\\|?*]', " ", text)).rstrip(". ")
    parts = re.fullmatch(r"(.*?)(\.[A-Za-z0-9]{1,5})?", name)
    stem, ending = parts.groups("") if parts else (name, "")
    stem = stem.lstrip(".-~ ").encode()[:_LONGEST_FILE_NAME].decode(errors="ignore").rstrip(". ")
    return ("_" if _DEVICE.match(stem) else "") + (stem or "Tournament") + ending
