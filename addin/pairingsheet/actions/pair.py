"""Pair next round, and Post round."""

from collections.abc import Sequence
from dataclasses import replace

from pairingsheet.actions.desk import Desk, Reply
from pairingsheet.actions.edits import doubts_about, open_ledger
from pairingsheet.actions.ledger import Ledger
from pairingsheet.actions.playoff import next_playoff_round
from pairingsheet.event.faults import Fault, Refused
from pairingsheet.event.games import Game
from pairingsheet.event.log import What, is_draft, seal_of
from pairingsheet.event.results import Kind
from pairingsheet.event.sections import Section
from pairingsheet.event.spelling import result_text
from pairingsheet.event.wording import counted, listed, points_text
from pairingsheet.pairing import cautions
from pairingsheet.pairing.next_round import absences, entrants_of, make_round, missed_rounds
from pairingsheet.pairing.progress import is_finished, open_games, round_name
from pairingsheet.pairing.systems import system_of
from pairingsheet.ranking.scorecards import scores_after
from pairingsheet.reports.pairings import pairings_table
from pairingsheet.reports.records import pairing_records
from pairingsheet.reports.standings import standings_table
from pairingsheet.sheets.banner import winners_of
from pairingsheet.sheets.rounds import ROUNDS
from pairingsheet.sheets.standings import STANDINGS
from pairingsheet.sheets.timer import reset_timer

MOST_NAMED = 12


def pair_next_round(desk: Desk, section: str | None = None) -> Reply:
    """For one section, or for all together. After the last round: the final standings."""
    ledger = open_ledger(desk)
    chosen = ledger.sections if section is None else [ledger.section(section)]
    if ledger.contents.memory.interrupted and any(map(open_games, chosen)):
        ledger.save(ROUNDS)
        return ledger.reply("The last click was cut short. All sheets are now up to date.")
    going = [s for s in chosen if s.players and not is_finished(s)] if ledger.started else chosen
    faults = [*ledger.shut_out, *_without_section(ledger), *missing_results(ledger, going)]
    if faults:
        others = len(going) > 1 and not all(map(open_games, going))
        raise Refused(*faults, *["A section that is ready can be paired by itself."] * others)
    if not going:
        return final_standings(ledger)
    _query_duplicates(ledger, going)
    for name in [section.name for section in going]:
        _pair_section(ledger, name)
    ledger.save(ROUNDS)
    reset_timer(desk.book, ledger.event.settings.round_minutes)
    paired = [ledger.section(section.name) for section in going]
    tables = [ledger.newest_pairings(section) for section in paired]
    return ledger.reply(tables=tables, records=pairing_records(paired))


def final_standings(ledger: Ledger) -> Reply:
    ledger.save(STANDINGS)
    over = [s for s in ledger.standings if is_finished(s.scores.section, s)]
    return ledger.reply(
        f"These are the final standings. First place: {'; '.join(map(winners_of, over))}.",
        tables=[standings_table(standings) for standings in over],
        records=pairing_records([]),
    )


def missing_results(
    ledger: Ledger, sections: Sequence[Section], final: bool = False
) -> list[Fault]:
    """An adjourned game pairs as a draw, but holds up a playoff and the final standings."""
    faults = []
    for section in sections:
        board = system_of(section.settings).words.board.lower()
        at_the_end = final or section.paired_rounds >= section.settings.rounds
        for game in open_games(section):
            adjourned = game.result.kind is Kind.ADJOURNED
            if at_the_end or not adjourned:
                who = " – ".join(section.labels[player] for player in game.players)
                lacks = (
                    "is adjourned, and the final standings wait for it"
                    if adjourned
                    else "has no result"
                )
                text = f"Round {game.round}, {board} {game.board} ({who}) {lacks}."
                faults.append(Fault(ledger.contents.results.place(game), text))
    return faults


def _without_section(ledger: Ledger) -> list[Fault]:
    lacking = [p for p in ledger.event.players if not p.section and p.last_round != 0]
    if not any(player.section for player in ledger.event.players):
        return []
    place = ledger.contents.roster.place
    return [Fault(place(p.id, "Section"), f"{p.name} has no section. Fill it in.") for p in lacking]


def _query_duplicates(ledger: Ledger, sections: Sequence[Section]) -> None:
    """Namesakes are fine, but not without asking if nothing at all tells them apart."""
    playing = {p for game in ledger.event.games if game.is_pairing for p in game.players}
    alike: dict[object, list[int]] = {}
    for section in sections:
        for p in section.players:
            if p.is_entered_for(section.paired_rounds + 1):
                person = p.name.casefold(), p.rating, p.rank, p.club, p.born, p.fide_id, p.egd_pin
                alike.setdefault((*person, *p.details.items()), []).append(p.id)
    names = {player.id: player.name for player in ledger.event.players}
    twice = [
        f"{names[ids[0]]} ({listed(ledger.contents.roster.place(id_) for id_ in ids)})"
        for ids in alike.values()
        if len(ids) > 1 and not playing.issuperset(ids)
    ]
    if twice:
        ledger.desk.insist(
            "duplicates",
            f"On the Roster twice, with the same details: {listed(twice[:MOST_NAMED])}. "
            "If a row was entered twice, delete it. Are these different people?",
        )


def _pair_section(ledger: Ledger, name: str) -> None:
    ledger.number_players(ledger.section(name))
    section = ledger.section(name)
    if section.paired_rounds >= section.settings.rounds:
        round_, games = next_playoff_round(ledger, section)
    else:
        round_ = section.paired_rounds + 1
        games = _next_round(ledger, _after_day_one_cut(ledger, section, round_), round_)
    ledger.put_round(ledger.section(name), round_, games)
    section, system = ledger.section(name), system_of(section.settings)
    what = What.DRAFTED if section.settings.draft_first else What.PAIRED
    boards = counted(sum(game.second is not None for game in games), "game")
    details = f"{round_name(section, round_)}: {boards}."
    ledger.record(what, details, name, round_, new=seal_of(games))
    wishes = [wish for wish in section.wishes if wish.holds_in(round_)]
    if system.by_the_book or any(wish.together for wish in wishes):
        ledger.notes += cautions.dead_end(section)


def _next_round(ledger: Ledger, section: Section, round_: int) -> list[Game]:
    system = system_of(section.settings)
    where = f" in {section.name}" if section.name else ""
    booked = section.games_of(round_)  # typed on Results ahead of the pairing
    away = {game.first for game in booked}
    away |= {p for game in ledger.event.games if game.round == round_ for p in game.players}
    entrants = [player for player in entrants_of(section, round_) if player not in away]
    if len(section.players if system.schedule else entrants) < 2:
        raise Refused(
            f"Round {round_} needs at least two players{where}, and has {len(entrants)}. "
            "Look at the Roster: its names, and Present, Byes and Last round."
            + " Or use Finish now."
            * (round_ > 1)
        )
    if round_ == 1:
        _before_round_one(ledger, section, entrants)
    ledger.add_games(missed_rounds(section, round_ - 1) if not section.paired_rounds else ())
    ledger.desk.progress(f"Pairing round {round_}{where}...")
    made = make_round(ledger.section(section.name), round_, entrants)
    games = [*made.games, *([] if system.schedule else booked)]
    left_out = absences(section, round_, games)
    ledger.notes += [*made.notes, *cautions.wishes_overriding(section, round_, made.games)]
    if left_out:
        shown = [f"{section.labels[g.first]} ({result_text(g.result)})" for g in left_out]
        more = [f"{len(shown) - MOST_NAMED} more"] if len(shown) > MOST_NAMED else []
        ledger.notes.append(f"Not paired{where}: {listed([*shown[:MOST_NAMED], *more])}.")
    return [*games, *left_out]


def _before_round_one(ledger: Ledger, section: Section, entrants: Sequence[int]) -> None:
    warnings = doubts_about(ledger)
    ledger.notes += warnings
    if system_of(section.settings).confirms_entries:
        names = ", ".join(sorted((section.labels[id_] for id_ in entrants), key=str.casefold))
        size = f"{len(entrants)} players, {counted(section.settings.rounds, 'round')}"
        ledger.desk.confirm(
            f"entries {section.name}",
            "\n\n".join(
                [f"{section.name} {size}:".strip(), names, *warnings, f"Start with {size}?"]
            ),
        )


def _after_day_one_cut(ledger: Ledger, section: Section, round_: int) -> Section:
    day_one, needed = section.settings.day_one_rounds, section.settings.day_two_points
    if day_one != round_ - 1 or needed is None:
        return section
    cards = scores_after(section, round_ - 1).cards
    out = [p for p in section.players if p.is_entered_for(round_) and cards[p.id].points < needed]
    ledger.change_players(replace(player, last_round=day_one) for player in out)
    text = (
        f"Day one ends for {counted(len(out), 'player')} with under {points_text(needed)} points."
    )
    ledger.record(What.ROSTER, text, section.name)
    ledger.notes.append(text)
    return ledger.section(section.name)


def post_round(desk: Desk) -> Reply:
    ledger = open_ledger(desk)
    drafts = [s for s in ledger.sections if is_draft(ledger.log, s.name, s.paired_rounds)]
    if not drafts:
        raise Refused("There is no draft to post. To work with drafts, set Draft first on Setup.")
    for section in drafts:
        ledger.record(What.POSTED, "The draft became final.", section.name, section.paired_rounds)
    ledger.save(ROUNDS)
    return ledger.reply(tables=[pairings_table(s, s.paired_rounds) for s in drafts])
