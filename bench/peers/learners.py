"""Each of our learners' settings as a peer's estimator, on one thread. A process imports only what it fits."""

import numpy as np
from sklearn.pipeline import make_pipeline


def onedal():
    import daal4py
    import sklearnex.ensemble
    import sklearnex.neighbors
    import sklearnex.svm

    daal4py.daalinit(1)
    return sklearnex


def forest(s, library, data):
    if library == "oneDAL":
        Forest = onedal().ensemble.RandomForestClassifier
    else:
        from sklearn.ensemble import RandomForestClassifier as Forest
    draws = s["maxDraws"] if s["maxDraws"] < len(data.y) else None
    return Forest(
        s["trees"], criterion=s["criterion"], min_samples_leaf=s["minLeaf"], max_features=s["triesPerSplit"] or "sqrt",
        max_samples=draws, n_jobs=1, random_state=1,
    )


def tree(s, library, data):
    from sklearn.tree import DecisionTreeClassifier

    return DecisionTreeClassifier(min_samples_leaf=s["minLeaf"], max_depth=s["maxDepth"], random_state=1)


def bin_count(data):
    """Our boosters use fewer bins on small tables, so the peers may too."""
    return int(np.clip(len(data.y) // 16, 32, 255))


def xgboost(s, data):
    from xgboost import XGBClassifier

    leaf_wise = {"grow_policy": "lossguide", "max_leaves": s["maxLeaves"]} if np.isfinite(s["maxLeaves"]) else {}
    # It samples by gradient only on a GPU, so it gets the same share of rows at random.
    share = s["topShare"] + (1 - s["topShare"]) * s["rowShare"]
    return XGBClassifier(
        tree_method="hist", max_bin=bin_count(data), n_estimators=s["trees"], learning_rate=s["learningRate"],
        max_depth=s["maxDepth"], reg_lambda=s["ridge"], min_child_weight=s["minHessian"], subsample=share,
        colsample_bytree=s["featureShare"], n_jobs=1, random_state=1, **leaf_wise,
    )


def lightgbm(s, data):
    from lightgbm import LGBMClassifier

    if s["topShare"]:
        other_rate = (1 - s["topShare"]) * s["rowShare"]
        sampling = {"data_sample_strategy": "goss", "top_rate": s["topShare"], "other_rate": other_rate}
    else:
        sampling = {"subsample": s["rowShare"], "subsample_freq": int(s["rowShare"] < 1)}
    return LGBMClassifier(
        max_bin=bin_count(data), n_estimators=s["trees"], learning_rate=s["learningRate"], max_depth=s["maxDepth"],
        num_leaves=min(s["maxLeaves"], 2 ** s["maxDepth"]), reg_lambda=s["ridge"], min_child_weight=s["minHessian"],
        min_child_samples=1, colsample_bytree=s["featureShare"], n_jobs=1, random_state=1, verbose=-1, **sampling,
    )


def catboost(s, data):
    from catboost import CatBoostClassifier

    return CatBoostClassifier(
        border_count=bin_count(data) - 1, iterations=s["trees"], learning_rate=s["learningRate"], depth=s["maxDepth"],
        l2_leaf_reg=s["ridge"], boosting_type="Plain", bootstrap_type="Bernoulli", subsample=s["rowShare"],
        rsm=s["featureShare"], leaf_estimation_iterations=1, thread_count=1, random_seed=1, logging_level="Silent",
        allow_writing_files=False,
    )


def booster(s, library, data):
    return {"XGBoost": xgboost, "LightGBM": lightgbm, "CatBoost": catboost}[library](s, data)


def gamma_of(s, data):
    return s["sharpness"] / (data.x.shape[1] * float(data.x.var()))


def kernel(s, library, data):
    from sklearn.kernel_approximation import Nystroem
    from sklearn.linear_model import LogisticRegression

    mapping = Nystroem(gamma=gamma_of(s, data), n_components=s["centres"], random_state=1)
    return make_pipeline(mapping, LogisticRegression(C=s["cost"], max_iter=1000))


def svm(s, library, data):
    gamma = gamma_of(s, data)
    if library == "scikit-learn Nyström":
        from sklearn.kernel_approximation import Nystroem
        from sklearn.svm import LinearSVC

        mapping = Nystroem(gamma=gamma, n_components=s["centres"], random_state=1)
        return make_pipeline(mapping, LinearSVC(C=s["cost"], dual=False))
    if library == "oneDAL":
        SVC = onedal().svm.SVC
    else:
        from sklearn.svm import SVC
    # Without probabilities, which would cost five more fits.
    return SVC(C=s["cost"], gamma=gamma, cache_size=1000)


def logistic(s, library, data):
    from sklearn.compose import make_column_transformer
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import SplineTransformer

    line = LogisticRegression(C=1 / s["penalty"], max_iter=1000)
    if s["stiffness"] is None:
        return line
    curved = [feature for feature in data.numbers if len(np.unique(data.x[:, feature])) > 10]
    everything = list(range(data.x.shape[1]))
    return make_pipeline(make_column_transformer(("passthrough", everything), (SplineTransformer(), curved)), line)


def knn(s, library, data):
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier(s["neighbours"])


def naive_bayes(s, library, data):
    from sklearn.naive_bayes import GaussianNB

    return GaussianNB(var_smoothing=s["smoothing"])


def perceptron(s, library, data):
    """scikit-learn has no convolution, so this is the dense part of our network, trained for as many steps."""
    from sklearn.neural_network import MLPClassifier

    epochs = int(np.ceil(s["steps"] * s["batchSize"] / len(data.y)))
    return MLPClassifier(
        (s["hidden"],), batch_size=s["batchSize"], learning_rate_init=s["learningRate"], max_iter=epochs, random_state=1
    )


LEARNERS = {
    "forest": forest,
    "tree": tree,
    "svm": svm,
    "kernel": kernel,
    "knn": knn,
    "naive-bayes": naive_bayes,
    "cnn": perceptron,
    **dict.fromkeys(["xgboost", "lightgbm", "catboost", "shallow-boosting", "deep-boosting"], booster),
    **dict.fromkeys(["logistic", "ridge", "splines"], logistic),
}


def estimator(fit, library, data):
    return LEARNERS[fit["learner"]](fit["settings"], library, data)


def scores(model, x):
    return model.predict_proba(x)[:, 1] if hasattr(model, "predict_proba") else model.decision_function(x)
