"""Keep a web page current: choosing its place, and stopping."""

from pathlib import Path

from pairingsheet.actions.context import ActionContext, Reply
from pairingsheet.actions.open_event import OpenEvent
from pairingsheet.actions.paths import make_folder
from pairingsheet.actions.publishing import is_replaceable, page_of
from pairingsheet.actions.this_computer import remember, remembered
from pairingsheet.books.saving import write_file
from pairingsheet.event.problems import Refused

PAGE = "index.html"


def keep_web_page(context: ActionContext, place: Path | None = None, stop: bool = False) -> Reply:
    """`place` is a folder, or an .html file. Without one, say where the page is."""
    opened = OpenEvent(context)
    page = remembered(opened.web_page_key)
    if stop:
        _remember(opened, None)
        return Reply(f"{page} stays as it is now." if page else "No web page was kept current.")
    if place is None:
        if page is None:
            raise Refused("No web page is kept current. Name a folder for it.")
        return Reply(f"{page} is kept current.")
    page = place if place.suffix.lower() in (".html", ".htm") else place / PAGE
    make_folder(page.parent)
    if not is_replaceable(page):
        context.consent.require("replace page", f"{page} was not made by pairingsheet. Replace it?")
    write_file(page, page_of(context, opened.event, opened.standings, opened.notes, public=True))
    _remember(opened, page)
    opened.save_if_changed()
    return opened.reply(f"Made {page}. It is written again whenever the event changes.")


def _remember(opened: OpenEvent, page: Path | None) -> None:
    try:
        remember(opened.web_page_key, page)
    except (OSError, RuntimeError):
        raise Refused("The page's place could not be remembered on this computer.") from None
