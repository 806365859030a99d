"""Runs each script in a folder, and writes what it printed and what it left behind next to it."""

import contextlib
import json
import pathlib
import runpy
import sys
import traceback
import warnings

warnings.simplefilter("error")
# A script that reaches its limit of iterations says so itself.
warnings.filterwarnings("ignore", "Solver terminated early")
for path in pathlib.Path(sys.argv[1]).glob("*.py"):
    try:
        with open(f"{path}.printed", "w") as printed, contextlib.redirect_stdout(printed):
            script = runpy.run_path(str(path))
        labels = [list(map(ord, str(label))) for label in script["predicted"]]
        outcome = json.dumps({"f": script["f"].ravel().tolist(), "predicted": labels, "agrees": bool(script["agrees"])})
    except (Exception, SystemExit):
        outcome = traceback.format_exc()
    pathlib.Path(f"{path}.outcome").write_text(outcome)
