"""Running a ribbon button's action, with what the add-in has asked for and what is selected."""

from collections.abc import Sequence

from pairingsheet.actions.action import Action, Button, run
from pairingsheet.actions.catalog import BUTTONS
from pairingsheet.actions.context import ActionContext, Reply
from pairingsheet.event.problems import Refused


def press(tag: str, args: Sequence[str], context: ActionContext) -> Reply:
    """Run the button. `args` are its choice, if its tag has one, and the answers to its dialogs."""
    if args and f"{tag}:{args[0]}" in BUTTONS:
        tag, args = f"{tag}:{args[0]}", args[1:]
    if tag not in BUTTONS:
        raise Refused("This button belongs to another version. Install the add-in again.")
    action, button = BUTTONS[tag]
    answers = zip(button.asks, args, strict=False)
    arguments = {
        ask.parameter: _converted(action, ask.parameter, text)
        for ask, text in answers
        if text or ask.dialog != "offer"
    }
    arguments |= {**button.values, **_selected(button, context)}
    reply = run(button.function or action.function, context, arguments)
    if button.shows == "tables":
        from pairingsheet.reports.plain_text import in_sentences

        return reply._replace(done="\n\n".join(map(in_sentences, reply.tables)))
    return reply._replace(done="") if button.shows == "notes" else reply


def _converted(action: Action, parameter: str, text: str) -> object:
    """Convert an answer as the command line converts the same argument."""
    from argparse import ArgumentTypeError

    options = next((each.options for each in action.arguments if each.parameter == parameter), {})
    try:
        return options.get("type", str)(text)
    except (ValueError, ArgumentTypeError):
        raise Refused(f'"{text}" is not a number that fits here.') from None


def _selected(button: Button, context: ActionContext) -> dict[str, object]:
    if not button.selects:
        return {}
    from pairingsheet.actions.selection import selected_players

    if button.selects == ("players",):
        return {"players": selected_players(context.book)}
    count = len(button.selects)
    return dict(zip(button.selects, selected_players(context.book, count, count), strict=True))
