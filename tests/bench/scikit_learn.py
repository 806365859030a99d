"""Answers the benchmark's jobs, one JSON line each, with scikit-learn."""

import base64
import json
import os
import signal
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


def shortfall(model, x, y):
    """How far some rows are from the margin's conditions, in the units of f.

    For nu, LIBSVM applies its tolerance before it divides f by rho, so a small rho leaves the model unfinished.
    """
    rows = np.arange(0, len(x), len(x) // 300 + 1)
    model.decision_function_shape = "ovo"
    f = model.decision_function(x[rows]).reshape(len(rows), -1)
    first, second = (model.classes_[side] for side in np.triu_indices(len(model.classes_), 1))
    own = y[rows, None]
    # With two classes scikit-learn turns f round.
    sign = ((own == first).astype(int) - (own == second)) * (-1 if f.shape[1] == 1 else 1)
    margins = np.where(sign == 0, np.inf, sign * f).min(axis=1)
    return np.max(np.where(np.isin(rows, model.support_), margins - 1, 1 - margins), initial=0)


def timed(work, policy, limit):
    """A run that takes more than `limit` ms of processor time ends the process."""
    times = []
    while sum(times) < policy["least"] or (len(times) < policy["runs"] and sum(times) < policy["most"]):
        signal.setitimer(signal.ITIMER_PROF, limit / 1000)
        processor, clock = time.thread_time(), time.perf_counter()
        value = work()
        times.append(1000 * min(time.perf_counter() - clock, time.thread_time() - processor))
        signal.setitimer(signal.ITIMER_PROF, 0)
    return min(times), value


def matrix(values, columns):
    return np.frombuffer(base64.b64decode(values)).reshape(-1, columns).copy()


def answer(task, x, y, options, probe, policy, limit, grid=None):
    x, y, probe = matrix(**x), y and np.array(y), matrix(**probe)
    if task == "tune":
        cells = [options | {"cost": cost, "gamma": gamma} for cost in grid["cost"] for gamma in grid["gamma"]]
        ms, error = timed(lambda: min(cross_validate(x, y, cell) for cell in cells), policy, limit)
        return {"ms": ms, "error": error}
    if task == "validate":
        # Our `cross` also trains on all the rows, as e1071's does.
        ms, (_, error) = timed(lambda: (fit(x, y, options), cross_validate(x, y, options)), policy, limit)
        return {"ms": ms, "error": error}
    if task == "train":
        ms, model = timed(lambda: fit(x, y, options), policy, limit)
        predictions = model.predict(probe)
    else:
        model = fit(x, y, options)
        ms, predictions = timed(lambda: model.predict(probe), policy, limit)
    if y is None:
        predictions = predictions > 0
    unfinished = "out of iterations" if model.fit_status_ else None
    gap = shortfall(model, x, y) if options["type"] == "nu-classification" else 0
    if gap > 100 * options["tolerance"]:
        unfinished = f"{ms:,.1f}, but {gap:.2g} from optimal"
    return {"ms": ms, "predictions": predictions.tolist(), "unfinished": unfinished}


def answer_in_child(job):
    """LIBSVM cannot be interrupted, so each job has a process of its own, which its time limit ends."""
    if os.fork() == 0:
        try:
            result = answer(**job)
        except ValueError:
            result = {"unfinished": "refused"}
        print(json.dumps(result), flush=True)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    if status == -signal.SIGPROF:
        print(json.dumps({"unfinished": f"over {job['limit'] / 1000:g} s"}), flush=True)
    elif status != 0:
        sys.exit(status)


print("ready", flush=True)
for line in sys.stdin:
    answer_in_child(json.loads(line))
