"""pool_sets.py FOLDER: small sets on which one learner or another must win, as NAME.npy, .truth and .known."""
import sys

import numpy as np

rng = np.random.default_rng(2)


def save(name, rows, truth, known):
    path = f"{sys.argv[1]}/{name}"
    np.save(path, np.float32(rows))
    for ending, listed in (("truth", range(len(truth))), ("known", known)):
        with open(f"{path}.{ending}", "w") as file:
            file.write("id,label\n" + "".join(f"{i + 1},c{truth[i]}\n" for i in listed))


def first_of_each(truth, count):
    return np.concatenate([np.flatnonzero(truth == k)[:count] for k in np.unique(truth)])


rows = rng.normal(size=(900, 40)) * rng.uniform(1, 30, 40) + 100
save("few", rows, 1 * (rows[:, 3] > np.median(rows[:, 3])) * (1 + (rows[:, 7] > np.median(rows[:, 7]))), range(200))

truth = 1 * (rng.random(2000) < 0.1)
save("rare", rng.normal(size=(2000, 6)) + 0.9 * truth[:, None], truth, range(300))

truth = np.repeat([0, 1, 2], [400, 400, 60])
save("lone", rng.normal(size=(860, 8)) + 5 * np.eye(8)[truth], truth, [*range(150), *range(400, 550), 800])
save("unnamed", rng.normal(size=(860, 8)) + 9 * np.eye(8)[truth], truth, [*range(20), *range(400, 420)])

truth = np.arange(600) % 3
for width in (49, 50, 400):
    save(f"level{width}", rng.poisson(np.array([2, 6, 18])[truth, None], (600, width)), truth, first_of_each(truth, 1))
save("faint", rng.poisson(np.array([0.2, 0.6, 1.8])[truth, None], (600, 200)), truth, first_of_each(truth, 3))

save("linked", rng.normal(size=(600, 10)) + 1.3 * np.eye(10)[truth], truth, range(60))
pairs = rng.integers(600, size=(6000, 2))
same = truth[pairs[:, 0]] == truth[pairs[:, 1]]
np.savetxt(f"{sys.argv[1]}/alike.tsv", 1 + pairs[same | (rng.random(6000) < 0.15)], "%d", "\t")
np.savetxt(f"{sys.argv[1]}/random.tsv", 1 + pairs[:2500], "%d", "\t")

truth = np.repeat([0, 1, 2, 3], [12000, 8500, 40, 500])
save("long", rng.normal(size=(len(truth), 4)) + 9 * np.eye(4)[truth], truth, [*range(9), *range(12000, 12006), 20500])
truth = np.arange(12000) % 400
save("many", 4 * rng.normal(size=(400, 8))[truth] + 0.3 * rng.normal(size=(12000, 8)), truth, range(400))
