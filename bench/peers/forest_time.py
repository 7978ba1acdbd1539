"""Prints the seconds that one fit of scikit-survival's forest takes, with its defaults but for 300 trees."""

import json
import sys
from time import perf_counter

from quality import encoder, read
from sksurv.ensemble import RandomSurvivalForest
from sksurv.util import Surv

job = json.loads(sys.argv[1])
table = read(job["train"], job)
outcome = Surv.from_arrays(table.pop(job["outcome"]) == 1, table.pop(job["time"]))
x = encoder(table, job).transform(table)
began = perf_counter()
RandomSurvivalForest(300, n_jobs=1, random_state=1).fit(x, outcome)
print(perf_counter() - began)
