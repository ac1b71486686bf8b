"""Simulate, and Chances. Neither touches a real result."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import open_ledger
from pairingsheet.event.events import Event
from pairingsheet.event.sections import Section
from pairingsheet.pairing import simulation
from pairingsheet.pairing.progress import sections_of
from pairingsheet.pairing.systems import system_named
from pairingsheet.reports import simulation as reports
from pairingsheet.reports.tables import Table

GAMES_FOR_A_CLICK = 40_000  # about as many as an organizer will wait for


@dataclass(frozen=True)
class Experiment:
    systems: Sequence[str] = ()
    rounds: Sequence[int] = ()
    runs: int | None = None
    one_run: bool = False  # game by game
    chances: bool = False  # from where the event stands
    seed: int | None = None
    workers: int = 1


def simulate(desk: Desk, experiment: Experiment, section: str | None = None) -> Reply:
    from pairingsheet.sheets.simulation import SIMULATION, draw_simulation

    ledger = open_ledger(desk)
    ledger.contents.claim(SIMULATION)
    largest = max(ledger.sections, key=lambda each: len(each.players))
    chosen = largest if section is None else ledger.section(section)
    sentence, tables, lines = _run(chosen, experiment, desk.progress)
    if not experiment.one_run:
        drawn = ledger.contents.memory.headings
        ledger.save(SIMULATION, lambda d: draw_simulation(d, sentence, tables[0], lines, drawn))
    return ledger.reply(sentence, tables=tables)


def simulate_field(players: int, experiment: Experiment, progress: Callable[[str], None]) -> Reply:
    """With invented players, and no workbook."""
    seed = experiment.seed or 0
    name = experiment.systems[0].partition(":")[0].lower() if experiment.systems else "elo"
    simulation.formats_of(Section(system_named("club").defaults, ()), experiment.systems, [1])
    event = Event(
        replace(system_named(name).defaults, seed=seed), simulation.generated_field(players, seed)
    )
    sentence, tables, _ = _run(sections_of(event)[0], experiment, progress)
    return Reply(sentence, tables=tables)


def _run(
    section: Section, experiment: Experiment, progress: Callable[[str], None]
) -> tuple[str, list[Table], reports.Lines | None]:
    if experiment.seed is not None:
        section = replace(section, settings=replace(section.settings, seed=experiment.seed))

    def count(done: int, total: int) -> None:
        filled = 20 * done // max(total, 1)
        progress(f"Simulating [{'#' * filled}{'.' * (20 - filled)}] {done} of {total}")

    rounds = experiment.rounds or ([section.settings.rounds or 1] if experiment.one_run else ())
    formats = simulation.formats_of(section, experiment.systems, rounds)
    if experiment.one_run:
        run = simulation.one_run(section, formats[0])
        return "", [reports.games_table(run), reports.run_standings_table(run)], None
    rounds_played = (
        section.settings.rounds if experiment.chances else sum(f.rounds for f in formats)
    )
    games = max(1, len(section.players) // 2 * max(rounds_played, 2))
    runs = experiment.runs or max(20, min(1000, GAMES_FOR_A_CLICK * experiment.workers // games))
    if experiment.chances:
        chances = simulation.chances(section, runs, workers=experiment.workers, progress=count)
        return "", [reports.chances_table(chances)], None
    compared = simulation.compare(
        section, formats, runs, workers=experiment.workers, progress=count
    )
    table = reports.comparison_table(compared)
    return reports.comparison_sentence(compared), [table], reports.comparison_lines(compared)
