from pairingsheet.cli import main
from pairingsheet.sheets import writing


def test_an_unforeseen_failure_leaves_the_file_and_names_the_log(tmp_path, monkeypatch, capsys):
    path = tmp_path / "event.xlsx"
    for command in (["new", path], ["add", path, "A"], ["add", path, "B"]):
        assert main(list(map(str, command))) == 0
    before = path.read_bytes()
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    monkeypatch.setattr(writing, "draw", lambda *_: 1 / 0)

    assert main(["pair", str(path)]) == 1

    log, message = tmp_path / ".pairingsheet" / "pairingsheet-errors.log", capsys.readouterr().err
    assert str(log) in message
    assert "Traceback" not in message
    assert "ZeroDivisionError" in log.read_text()
    assert path.read_bytes() == before
