"""Fits a peer on a training file, and writes its risks for a test file as JSON."""

import json
import sys

import numpy as np
import pandas as pd

TICKS = 100


def encoder(table, job):
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    numbers = [name for name in table if name not in job["categories"]]
    prepare = make_column_transformer(
        (SimpleImputer(strategy="median"), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), job["categories"]),
    )
    return make_pipeline(prepare, StandardScaler()).fit(table)


def ridge(train, test, job):
    from sklearn.linear_model import LogisticRegressionCV

    outcome = train.pop(job["outcome"])
    encode = encoder(train, job).transform
    tuned = LogisticRegressionCV(Cs=np.logspace(-4, 2, 13), scoring="neg_log_loss", max_iter=5000)
    return tuned.fit(encode(train), outcome).predict_proba(encode(test))[:, 1]


def incidence(create, train, test, job):
    """The cumulative incidence at the horizon, from one model of the hazard for each cause."""
    from sksurv.util import Surv

    ending, time = train.pop(job["outcome"]), train.pop(job["time"])
    encode = encoder(train, job).transform
    asked = encode(test.drop(columns=job["time"]))
    # A coarser clock keeps a forest's leaves small.
    ticks = np.ceil(np.minimum(time / job["horizon"], 3) * TICKS).clip(1)
    hazards = []
    for cause in sorted(set(ending) - {0}):
        model = create().fit(encode(train), Surv.from_arrays(ending == cause, ticks))
        cumulative = np.pad(model.predict_cumulative_hazard_function(asked, return_array=True), ((0, 0), (1, 0)))
        hazards.append(np.diff(cumulative[:, np.searchsorted(model.unique_times_, range(TICKS + 1), side="right")]))
    total = sum(hazards)
    leaving = -np.diff(np.exp(-np.pad(total, ((0, 0), (1, 0))).cumsum(axis=1)))
    return (leaving * hazards[0] / np.maximum(total, 1e-300)).sum(axis=1)


def cox(train, test, job):
    from sksurv.linear_model import CoxPHSurvivalAnalysis

    return incidence(lambda: CoxPHSurvivalAnalysis(alpha=1, ties="efron"), train, test, job)


def survival_forest(train, test, job):
    from sksurv.ensemble import RandomSurvivalForest

    return incidence(lambda: RandomSurvivalForest(300, min_samples_leaf=15, random_state=1), train, test, job)


def catboost(train, test, job):
    from catboost import CatBoostClassifier

    outcome = train.pop(job["outcome"])
    gaps = dict.fromkeys(job["categories"], "")
    model = CatBoostClassifier(cat_features=job["categories"], thread_count=job["threads"], verbose=False)
    return model.fit(train.fillna(gaps), outcome).predict_proba(test.fillna(gaps))[:, 1]


def ebm(train, test, job):
    from interpret.glassbox import ExplainableBoostingClassifier

    outcome = train.pop(job["outcome"])
    kinds = ["nominal" if name in job["categories"] else "continuous" for name in train]
    model = ExplainableBoostingClassifier(feature_types=kinds, n_jobs=job["threads"])
    return model.fit(train, outcome).predict_proba(test)[:, 1]


def autogluon(train, test, job):
    from autogluon.tabular import TabularPredictor

    # Log loss rewards both ranking and calibration, and both are compared.
    predictor = TabularPredictor(label=job["outcome"], problem_type="binary", eval_metric="log_loss", path="models")
    predictor.fit(train, presets="best_quality", time_limit=job["seconds"], num_cpus=job["threads"], num_gpus=0)
    # AutoGluon skips a model that fails, and a weakened peer must not pass for the real one.
    failures = predictor.model_failures()
    broken = [row for row in failures.to_dict("records") if row["exc_type"] in ("ImportError", "ModuleNotFoundError")]
    if broken:
        sys.exit(f"AutoGluon could not load {broken[0]['model']}: {broken[0]['exc_str']}")
    return predictor.predict_proba(test)[1].to_numpy()


PEERS = {
    "AutoGluon": autogluon,
    "CatBoost": catboost,
    "EBM": ebm,
    "ridge": ridge,
    "Cox": cox,
    "survival forest": survival_forest,
}


def read(file, job):
    types = dict.fromkeys(job["categories"], object)
    return pd.read_csv(file, dtype=types, keep_default_na=False, na_values=[""])


if __name__ == "__main__":
    job = json.loads(sys.argv[1])
    risks = PEERS[job["peer"]](read(job["train"], job), read(job["test"], job).drop(columns=job["outcome"]), job)
    with open(job["output"], "w") as file:
        json.dump(risks.tolist(), file)
