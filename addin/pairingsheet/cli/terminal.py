"""Talking to whoever, or whatever, started the command."""

import csv
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

from pairingsheet.actions.desk import Question, Reply
from pairingsheet.actions.files import Action, on_file


class Terminal:
    """Answers go to standard output; messages, questions and progress to standard error."""

    def __init__(self, own_process: bool) -> None:
        self.own_process = own_process
        self.attended = all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
        self._status = ""
        for stream in (sys.stdout, sys.stderr):
            if own_process and isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")

    def progress(self, text: str) -> None:
        if sys.stderr.isatty():
            sys.stderr.write(f"\r{text.ljust(len(self._status))}\r")
            sys.stderr.flush()
            self._status = text

    def say(self, text: str) -> None:
        self.progress("")
        if text:
            print(text, file=sys.stderr)

    def answer(self, text: str) -> None:
        self.progress("")
        print(text, flush=True)

    def close_output(self) -> None:
        """The reader has gone, as after `| head`; Python would complain of it at exit."""
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def show(self, reply: Reply, as_csv: bool = False, answers: bool = False) -> int:
        """With `answers`, what was done is itself the answer."""
        if as_csv:
            text = io.StringIO()
            csv.writer(text, lineterminator="\n").writerows(reply.records)
            self.answer(text.getvalue().removesuffix("\n"))
        elif reply.tables:
            from pairingsheet.reports.plain_text import in_columns

            self.answer("\n\n".join(map(in_columns, reply.tables)))
        if answers and reply.done:
            self.answer(reply.done)
        self.say("\n".join([*reply.notes, *([] if answers else [reply.done])]).strip())
        return int(reply.differs)

    def work_on(self, path: Path, action: Action, saves: bool, yes: bool) -> Reply:
        self.prepare_for_workbooks()
        return self.with_consent(
            lambda agreed: on_file(
                path,
                action,
                saves,
                attended=self.attended,
                agreed=agreed,
                agree_to_all=yes,
                progress=self.progress,
            )
        )

    def prepare_for_workbooks(self) -> None:
        if self.own_process:
            from pairingsheet.books.speed import import_openpyxl_without_numpy

            import_openpyxl_without_numpy()

    def with_consent(self, attempt: Callable[[frozenset[str]], Reply]) -> Reply:
        agreed: frozenset[str] = frozenset()
        while True:
            try:
                return attempt(agreed)
            except Question as question:
                if not self.attended:
                    raise
                self.say(f"{question} [y/N]")
                if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                    raise
                agreed |= {question.key}
