"""Answers the benchmark's jobs, one JSON line each, with scikit-learn."""

import json
import sys
import time
import warnings

import numpy as np
from sklearn import svm
from sklearn.model_selection import StratifiedKFold

warnings.simplefilter("ignore")

ESTIMATORS = {
    "C-classification": svm.SVC,
    "nu-classification": svm.NuSVC,
    "one-classification": svm.OneClassSVM,
    "eps-regression": svm.SVR,
    "nu-regression": svm.NuSVR,
}
KERNELS = {"radial": "rbf", "polynomial": "poly"}
NAMES = {"cost": "C", "tolerance": "tol"}


def fit(x, y, options):
    settings = {NAMES.get(name, name): value for name, value in options.items()}
    settings["kernel"] = KERNELS.get(options["kernel"], options["kernel"])
    settings.pop("cross", None)
    # LIBSVM's own limit on iterations, which scikit-learn lifts by default.
    return ESTIMATORS[settings.pop("type")](max_iter=10_000_000, **settings).fit(x, y)


def cross_validate(x, y, options):
    # A bare loop, since GridSearchCV's bookkeeping would count against the peer.
    folds = StratifiedKFold(options["cross"]).split(x, y)
    return np.mean([np.mean(fit(x[a], y[a], options).predict(x[b]) != y[b]) for a, b in folds])


def timed(work, policy):
    times = []
    while sum(times) < policy["least"] or (len(times) < policy["runs"] and sum(times) < policy["most"]):
        start = time.perf_counter()
        value = work()
        times.append(1000 * (time.perf_counter() - start))
    return min(times), value


def answer(task, x, y, options, probe, policy, grid=None):
    x, y, probe = np.array(x), y and np.array(y), np.array(probe)
    if task == "tune":
        cells = [options | {"cost": cost, "gamma": gamma} for cost in grid["cost"] for gamma in grid["gamma"]]
        ms, error = timed(lambda: min(cross_validate(x, y, cell) for cell in cells), policy)
        return {"ms": ms, "error": error}
    if task == "validate":
        # Our `cross` also trains on all the rows, as e1071's does.
        ms, (_, error) = timed(lambda: (fit(x, y, options), cross_validate(x, y, options)), policy)
        return {"ms": ms, "error": error}
    if task == "train":
        ms, model = timed(lambda: fit(x, y, options), policy)
        predictions = model.predict(probe)
    else:
        model = fit(x, y, options)
        ms, predictions = timed(lambda: model.predict(probe), policy)
    if y is None:
        predictions = predictions > 0
    return {"ms": ms, "predictions": predictions.tolist(), "unfinished": bool(model.fit_status_)}


print("ready", flush=True)
for line in sys.stdin:
    print(json.dumps(answer(**json.loads(line))), flush=True)
