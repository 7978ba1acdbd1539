"""Fits a peer on a training file, and writes its risks for a test file as JSON."""

import json
import sys

import numpy as np
import pandas as pd


def ridge(train, test, job):
    from sklearn.compose import make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegressionCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    outcome = train.pop(job["outcome"])
    numbers = [name for name in train if name not in job["categories"]]
    prepare = make_column_transformer(
        (SimpleImputer(strategy="median"), numbers),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), job["categories"]),
    )
    tuned = LogisticRegressionCV(Cs=np.logspace(-4, 2, 13), scoring="neg_log_loss", max_iter=5000)
    return make_pipeline(prepare, StandardScaler(), tuned).fit(train, outcome).predict_proba(test)[:, 1]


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


def main(job):
    types = dict.fromkeys(job["categories"], object)
    reading = {"dtype": types, "keep_default_na": False, "na_values": [""]}
    train, test = pd.read_csv(job["train"], **reading), pd.read_csv(job["test"], **reading)
    peer = {"ridge": ridge, "CatBoost": catboost, "EBM": ebm, "AutoGluon": autogluon}[job["peer"]]
    risks = peer(train, test.drop(columns=job["outcome"]), job)
    with open(job["output"], "w") as file:
        json.dump(risks.tolist(), file)


main(json.loads(sys.argv[1]))
