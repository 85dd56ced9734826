#include "tune/tune.h"

#include "base/numbers.h"
#include "base/random.h"
#include "code/principal.h"

enum {
    WIDE = 50,                    /* columns */
    MOST_BALANCED_CELLS = 300000, /* past that, seeking the sizes takes longer than all the rest */
};

#define ADDRESS(name) &name##_kind,
static const struct kind *const kinds[] = {EACH_KIND(ADDRESS)};

bool tuning_check_vectors(const struct tuning *job, struct error *error)
{
    return job->vectors ||
           FAIL(error, "--kind %s needs columns of numbers, and the rows have none", kind_names[job->options.kind]);
}

bool tuning_is_wide(const struct tuning *job)
{
    return job->profile.columns >= WIDE || (matrix_is_sparse(&job->sample) && job->sample.columns > PRINCIPAL_NARROW);
}

static bool take_sample(struct tuning *job, struct error *error)
{
    if (job->rows < 2)
        return FAIL(error, "a graph needs at least 2 rows, and there %s", job->rows ? "is 1" : "are none");
    struct random random = random_substream(1, 0);
    job->sample_size = min64(job->rows, SAMPLE_ROWS);
    random_sample(&random, job->rows, job->sample_size, job->sample_rows);
    return !job->vectors || (matrix_take_rows(job->vectors, job->sample_rows, job->sample_size, &job->sample, error) &&
                             profile_columns(&job->sample, &job->profile, error) &&
                             (job->has_categories || guess_picture_width(&job->sample, &job->picture_width, error)));
}

static bool add_views_and_graph(const struct tuning *job, struct plan *plan, struct error *error)
{
    for (int k = 0; k < COUNT_OF(kinds); k++)
        if (job->options.kind ? job->options.kind == k + 1 : kinds[k]->recognises(job))
            return kinds[k]->add_stages(job, plan, error);
    return FAIL(error, "the rows are of no kind that tune knows");
}

static void add_learners(const struct tuning *job, struct plan *plan)
{
    plan_add(plan, "poisson --blend 3 --calibrate --tolerance 1e-4");
    if (job->options.sizes || (job->classes > 1 && job->rows * job->classes <= MOST_BALANCED_CELLS)) {
        plan_add(plan, "balance --sizes");
        plan_add_word(plan, job->options.sizes ? job->options.sizes : "auto");
    }
}

bool tune(struct tuning *job, struct plan *plan, struct error *error)
{
    const bool ok = (job->keeps_graph || take_sample(job, error)) && add_views_and_graph(job, plan, error);
    matrix_free(&job->sample);
    plan->predicts = job->classes > 0;
    if (ok && plan->predicts)
        add_learners(job, plan);
    return ok && plan_check(plan, error);
}
