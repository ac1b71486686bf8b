"""The commands, and the tests of saving and locking, in a Windows Python."""

import re

from pairingsheet.cli import main
from tools.windows.wine import CHECKOUT, PYTHON_EXE


def test_saving_and_locking(windows):
    # Wine makes no symbolic links, though it says that it does.
    chosen = ("tests/books/test_saving.py", "-k", "not test_links_and_permissions_stay")
    pytest = (PYTHON_EXE, "-m", "pytest", "-q", "-p", "no:cacheprovider")
    env = {"PYTHONIOENCODING": "utf-8", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    run = windows.run(*pytest, *chosen, cwd=CHECKOUT, env=env, timeout=450)
    assert run.returncode == 0, run.stdout + run.stderr
    assert int(re.search(r"(\d+) passed", run.stdout)[1]) >= 10


def test_an_event_by_commands_ends_as_it_does_here(windows, tmp_path, capsys, monkeypatch):
    players = CHECKOUT / "samples" / "chess-players.csv"
    book = "Öpen 碁.xlsx"
    steps = [
        ("new", book, "--system", "dutch", "--players", players, "--set", "Seed=7"),
        ("pair", book),
        *(("result", book, str(board), "½-½" if board % 2 else "0-1") for board in range(1, 3)),
        ("print", book, "Round 1.pdf"),
        ("export", book, "Report.html"),
        ("standings", book, "--csv"),
    ]
    monkeypatch.chdir(tmp_path)
    folder = windows.home / "Documents"
    for words in steps:
        capsys.readouterr()
        assert main([str(word) for word in words]) == 0
        run = windows.run(PYTHON_EXE, "-m", "pairingsheet", *words, cwd=folder)
        assert run.returncode == 0, run.stderr
    assert run.stdout.splitlines() == capsys.readouterr().out.splitlines()
    assert (folder / "Round 1.pdf").read_bytes().startswith(b"%PDF")
    assert len(list((folder / "pairingsheet backups").iterdir())) >= 3
