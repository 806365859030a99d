"""Runs each script in a folder, and writes what it printed and what it left behind next to it."""

import contextlib
import json
import pathlib
import runpy
import sys
import traceback
import warnings

warnings.simplefilter("error")
for path in pathlib.Path(sys.argv[1]).glob("*.py"):
    try:
        with open(f"{path}.printed", "w") as printed, contextlib.redirect_stdout(printed):
            script = runpy.run_path(str(path))
        labels = [list(map(ord, str(label))) for label in script["predicted"]]
        outcome = json.dumps({"f": script["f"].ravel().tolist(), "predicted": labels})
    except Exception:
        outcome = traceback.format_exc()
    pathlib.Path(f"{path}.outcome").write_text(outcome)
