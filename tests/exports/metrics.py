"""Reads problems as JSON, and prints what scikit-learn makes of each."""

import json
import sys

import numpy as np
from sklearn import metrics
from sklearn.linear_model import LogisticRegression


def ranking(f, signs):
    return {
        "area": metrics.roc_auc_score(signs, f),
        "averagePrecision": metrics.average_precision_score(signs, f),
    }


def losses(f, signs):
    f = np.array(f)
    return {
        "hinge": metrics.hinge_loss(signs, f),
        "logistic": metrics.log_loss(signs, 1 / (1 + np.exp(-f))),
        "zero-one": metrics.zero_one_loss(signs, np.sign(f)),
    }


def logistic(x, signs, cost, weights, kernel):
    # Any Z with ZZᵀ = K gives the kernel's problem as a linear one.
    gram = metrics.pairwise_kernels(np.array(x), **kernel)
    values, vectors = np.linalg.eigh(gram)
    kept = values > 1e-13 * values[-1]
    z = vectors[:, kept] * np.sqrt(values[kept])
    weight = {int(label): value for label, value in weights.items()}
    model = LogisticRegression(C=cost, class_weight=weight, solver="newton-cholesky", tol=1e-12, max_iter=1000)
    return model.fit(z, signs).decision_function(z).tolist()


jobs = {"ranking": ranking, "losses": losses, "logistic": logistic}
print(json.dumps([jobs[name](**given) for name, given in json.load(sys.stdin)]))
