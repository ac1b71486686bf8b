"""Stands where the add-in's Python would: runs a launched command against a LibreOffice.

Usage: calc_python.py PIPE, then Python's own arguments. It starts the real Python with those
arguments; the code gains only the test engine before it and a report after it.
"""

import os
import sys
from pathlib import Path

pipe, *arguments = sys.argv[1:]
at = arguments.index("-c") + 1
arguments[at] = f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from tests.support.calc_engine import attach
app = attach({pipe!r})
{arguments[at]}
import json
report = {{"alerts": app.impl.alerts, "modules": sorted(sys.modules)}}
open("report.json", "w").write(json.dumps(report))
"""
os.execv(sys.executable, [sys.executable, *arguments])
