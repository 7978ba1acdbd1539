"""Prints the seconds that shap takes for one patient, on a blend like ours and against as many references."""

import json
import sys
from time import perf_counter

import numpy as np
import shap
from quality import read
from scipy.special import expit
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer, StandardScaler

job = json.loads(sys.argv[1])
table = read(job["train"], job)
outcome = table.pop(job["outcome"])
for name in job["categories"]:
    table[name] = table[name].astype("category").cat.codes
x = StandardScaler().fit_transform(table.fillna(table.median()))


def counterpart(member):
    if member["kind"] == "trees":
        return HistGradientBoostingClassifier(max_iter=member["trees"], max_depth=member["depth"], early_stopping=False)
    features = Nystroem(n_components=64) if member["kind"] == "kernel" else SplineTransformer(n_knots=3)
    return make_pipeline(features, LogisticRegression(max_iter=2000))


members = [counterpart(member).fit(x, outcome) for member in job["members"]]
explain = shap.Explainer(
    lambda rows: expit(np.mean([member.decision_function(rows) for member in members], axis=0)),
    x[: job["references"]],
)
# The first call compiles.
explain(x[-1:], silent=True)
began = perf_counter()
explain(x[-1 - job["patients"] : -1], silent=True)
print((perf_counter() - began) / job["patients"])
