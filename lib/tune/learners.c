#include "tune/learners.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

static const struct {
    enum learner_group group;
    const char *method;
} methods[] = {
    {LINEAR_LEARNERS, "ridge"},   {KERNEL_LEARNERS, "laplacian-ridge"}, {SELF_TRAINING_LEARNERS, "self-training"},
    {TREE_LEARNERS, "forest"},    {FEW_COLUMN_LEARNERS, "extra-trees"}, {FEW_COLUMN_LEARNERS, "gaussian-ridge"},
    {FEW_COLUMN_LEARNERS, "qda"},
};

/* In nats. Only Poisson learning does well from one label a class, when nothing can be tested. */
#define POISSON_PRIOR "3"

/* The list keeps a comma before each learner. */
static void add_once(const char *learner, struct plan *plan)
{
    const size_t length = strlen(learner);
    for (const char *at = buffer_text(&plan->learners); (at = strchr(at, ',')); at++)
        if (strncmp(at + 1, learner, length) == 0 && (at[1 + length] == ',' || !at[1 + length]))
            return;
    buffer_print(&plan->learners, ",%s", learner);
}

static void add_method(const char *method, const char *record, const char *prior, struct plan *plan)
{
    char learner[3 * NAME_SIZE];
    snprintf(learner, sizeof learner, "%s:%s%s", method, record, prior);
    add_once(learner, plan);
}

void add_learners(unsigned groups, const char *view, struct plan *plan)
{
    for (int k = 0; k < COUNT_OF(methods); k++)
        if (groups & methods[k].group)
            add_method(methods[k].method, view, "", plan);
}

void add_graph_learners(const char *graph, struct plan *plan)
{
    add_method("poisson", graph, "=" POISSON_PRIOR, plan);
    add_method("diffusion", graph, "", plan);
}

void add_recorded_learners(const struct names *recorded, struct plan *plan)
{
    for (int64_t k = 0; k < recorded->count; k++)
        add_once(names_at(recorded, k), plan);
}

unsigned learners_for_width(int64_t columns)
{
    return columns <= MOST_COVARIED_COLUMNS ? TABLE_LEARNERS
           : columns <= MOST_DENSE_COLUMNS  ? LINEAR_LEARNERS | KERNEL_LEARNERS | TREE_LEARNERS
                                            : LINEAR_LEARNERS;
}

void add_column_learners(const struct tuning *job, unsigned groups, struct plan *plan)
{
    add_learners(groups & learners_for_width(job->vectors->columns), job->vectors_name, plan);
}

void add_pool_stage(const struct tuning *job, struct plan *plan)
{
    plan->failed |= plan->learners.failed;
    plan_add(plan, "pool --learners");
    plan_add_word(plan, plan->learners.size ? buffer_text(&plan->learners) + 1 : "");
    if (!plan->predicts) {
        plan_extend(plan, "--record-only");
    } else if (job->options.sizes) {
        plan_extend(plan, "--sizes");
        plan_add_word(plan, job->options.sizes);
    }
}
