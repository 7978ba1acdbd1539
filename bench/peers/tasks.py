"""What the peers are timed on, under the names of ours/tasks.ts."""

from itertools import cycle
from typing import Callable, NamedTuple

import numpy as np
from learners import estimator, forest, onedal, scores

NEIGHBOURS = 5


class Task(NamedTuple):
    run: Callable
    output: Callable = lambda made: made
    warm: Callable | None = None


def neighbours_of(library):
    if library.endswith("oneDAL"):
        return onedal().neighbors
    from sklearn import neighbors

    return neighbors


def fit(data, job, library):
    model = estimator(job, library, data)
    return Task(lambda: model.fit(data.x, data.y), lambda fitted: scores(fitted, data.test_x))


def fit_each(data, job, _):
    tasks = [fit(data, each, each["library"]) for each in job["fits"]]
    return Task(lambda: np.concatenate([task.output(task.run()) for task in tasks]))


def smote(data, _, library):
    from imblearn.over_sampling import SMOTE

    search = neighbours_of(library).NearestNeighbors(n_neighbors=NEIGHBOURS + 1, n_jobs=1)
    return Task(lambda: SMOTE(k_neighbors=search, random_state=1).fit_resample(data.x, data.y)[0])


def impute(data, _, library):
    if library == "KNNImputer":
        from sklearn.impute import KNNImputer

        return Task(lambda: KNNImputer(n_neighbors=NEIGHBOURS, weights="distance").fit_transform(data.x))
    regressor = neighbours_of(library).KNeighborsRegressor(NEIGHBOURS, weights="distance", n_jobs=1)

    def column_by_column():
        gaps = np.isnan(data.x)
        with_means = np.where(gaps, np.nanmean(data.x, axis=0), data.x)
        filled = with_means.copy()
        for feature in np.flatnonzero(gaps.any(axis=0)):
            others, gap = np.delete(with_means, feature, axis=1), gaps[:, feature]
            filled[gap, feature] = regressor.fit(others[~gap], data.x[~gap, feature]).predict(others[gap])
        return filled

    return Task(column_by_column)


def score_masks(data, job, library):
    model = forest(job["forest"], library, data)

    def error(mask):
        columns = np.array(mask, bool)
        return 1 - model.fit(data.x[:, columns], data.y).score(data.test_x[:, columns], data.test_y)

    return Task(lambda: [error(mask) for mask in job["masks"]], warm=lambda: error(job["masks"][0]))


def predict_one(data, job, _):
    from sklearn.ensemble import StackingClassifier

    members = [(each["learner"], estimator(each, each["library"], data)) for each in job["fits"]]
    stack = StackingClassifier(members, cv=3).fit(data.x, data.y)
    rows = cycle(data.test_x[:, None, :])
    return Task(lambda: stack.predict_proba(next(rows)), lambda _: scores(stack, data.test_x))


TASKS = {
    "fit": fit,
    "fit-each": fit_each,
    "smote": smote,
    "impute": impute,
    "score-masks": score_masks,
    "predict-one": predict_one,
}
