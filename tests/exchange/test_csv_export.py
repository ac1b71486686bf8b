from fractions import Fraction

import openpyxl

from pairingsheet.exchange.csv_export import csv_for_excel
from pairingsheet.reports.tables import Column, Table

COLUMNS = [Column("Player"), Column("Points", "score")]


def test_ordinary_text_and_numbers_are_plain():
    table = Table("", COLUMNS, [["Zoë, Ann", Fraction(5, 2)], ["Mark", None], ["1-0", -1]])
    expected = '\ufeffPlayer,Points\r\n"Zoë, Ann",2.5\r\nMark,\r\n"=""1-0""",-1\r\n'
    assert csv_for_excel(table).decode() == expected


def test_a_spreadsheet_shows_every_text_as_typed(tmp_path, convert):
    texts = ["=1+1", "+Anna", "-3", "@x", "007", "2-1", "3e1", "May 5", "TRUE", "#N/A", "Ωμέγα"]
    texts += ['="a"&"b"', "=" + "x" * 300]
    (tmp_path / "a.csv").write_bytes(csv_for_excel(Table("", COLUMNS, [[t, 1.5] for t in texts])))
    # Commas, UTF-8, US English, with dates detected and formulas calculated, as Excel does.
    reading = "--infilter=CSV:44,34,76,1,,1033,false,true,false,false,false,0,true"
    saved = convert(tmp_path / "a.csv", "xlsx", reading)
    sheet = openpyxl.load_workbook(saved, data_only=True).active
    assert list(sheet.values)[1:] == [(text, 1.5) for text in texts]
