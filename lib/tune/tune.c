#include "tune/tune.h"

#include "base/numbers.h"
#include "code/used_columns.h"
#include "tune/learners.h"
#include "tune/recipe.h"
#include "tune/sample.h"

#include <stdlib.h>

#define ADDRESS(name) &name##_kind,
static const struct kind *const kinds[] = {EACH_KIND(ADDRESS)};

static const struct kind *choose_kind(const struct tuning *job)
{
    for (int k = 0; k < COUNT_OF(kinds); k++)
        if (job->options.kind ? job->options.kind == k + 1 : kinds[k]->recognises(job))
            return kinds[k];
    return NULL;
}

static bool add_views_and_graph(const struct tuning *job, const struct scaling *cleaning, struct plan *plan,
                                struct error *error)
{
    const struct kind *kind = choose_kind(job);
    if (!kind)
        return FAIL(error, "the rows are of no kind that tune knows");
    /* These scale each column by itself. */
    if (kind != &table_kind && kind != &text_kind)
        add_scaling_stage(cleaning, NULL, NULL, plan);
    return kind->add_stages(job, plan, error);
}

/* Columns with names cost more than their numbers do, and keep their places. */
static bool drop_unused_columns(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (job->keeps_graph || !job->vectors || job->columns || !has_many_empty_columns(job->vectors))
        return true;
    struct fit unwanted = {0};
    plan_add(plan, "normalize --drop-empty");
    const bool ok = drop_empty_columns((struct matrix *)job->vectors, &unwanted, error);
    fit_free(&unwanted);
    return ok;
}

bool tune(struct tuning *job, struct plan *plan, struct error *error)
{
    struct scaling cleaning = {0};
    bool ok = drop_unused_columns(job, plan, error) &&
              source_blocks_from_fit(job->vectors && !job->is_code ? job->fit : NULL, &job->blocks, error);
    if (ok && job->vectors && job->blocks.columns != job->vectors->columns)
        job->blocks.count = 0;
    for (int64_t b = 0; ok && b < job->blocks.count; b++) {
        job->has_categories |= job->blocks.at[b].kind == BLOCK_CATEGORY;
        job->has_embeddings |= job->blocks.at[b].kind == BLOCK_EMBEDDING && job->blocks.count > 1;
    }
    ok = ok && (job->keeps_graph || take_sample(job, &cleaning, error));
    if (job->has_copies)
        plan_add(plan, "distinct");
    ok = ok && add_views_and_graph(job, &cleaning, plan, error);
    plan->predicts = job->classes > 0;
    if (ok)
        add_pool_stage(job, plan);
    if (job->has_copies)
        plan_add(plan, "distinct --restore");
    matrix_free(&job->sample);
    free(job->blocks.at);
    return ok && plan_check(plan, error);
}
