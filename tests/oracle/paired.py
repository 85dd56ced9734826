"""paired.py OUT NAME: hold OUT/NAME.tsv and OUT/NAME-paired.tsv to SciPy, and print how many rows each has."""
import sys

import numpy as np
import pandas as pd
from scipy import stats

out, name = sys.argv[1:]
results = pd.read_csv(f"{out}/{name}.tsv", sep="\t")
pairs = pd.read_csv(f"{out}/{name}-paired.tsv", sep="\t")
trials = {}
for row in results.itertuples():
    x = pd.read_csv(f"{out}/{row.set}/{row.graph}/{row.steps}.score", sep="\t").accuracy.to_numpy()
    trials[row.set, row.budget, row.graph, row.learner] = x
    np.testing.assert_allclose([row.accuracy, row.sd, row.trials], [x.mean(), x.std(ddof=1), len(x)], atol=0.0051)
for row in pairs.itertuples():
    a = trials[row.set, row.budget, row.graph, row.learner]
    b = trials[row.set, row.budget, row.base_graph, row.base_learner]
    assert row.trials == min(len(a), len(b))
    a, b = a[:row.trials], b[:row.trials]
    test = stats.ttest_rel(a, b)
    np.testing.assert_allclose([row.difference, row.low, row.high], [np.mean(a - b), *test.confidence_interval()],
                               atol=0.0051)
    np.testing.assert_allclose(row.p, test.pvalue, atol=0.000051)
print(len(results), len(pairs))
