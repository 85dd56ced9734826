#include "cli/pooling.h"

#include "cli/pixels.h"
#include "pack/sizes_file.h"
#include "pool/left_out.h"
#include "pool/model.h"
#include "pool/pool.h"
#include "pool/trust.h"
#include "pool/unlabelled_clusters.h"
#include "tune/learners.h"
#include "views/deduplicate.h"

#include <string.h>

struct inputs {
    struct learner learners[MOST_LEARNERS];
    int count;
    bool has_graph;
    struct network networks[MOST_LEARNERS]; /* only for the first learner on each graph */
};

static bool rests_on_a_graph(const struct filter *io, const char *record)
{
    const struct contents *contents = &io->relay.all;
    record_set graphs = 0;
    for (int64_t place = 0; place < io->relay.inputs; place++)
        graphs |= contents->entries[place].axes == TWO_ROW_AXES ? record_at(place) : 0;
    return contents_with_descendants(contents, graphs) & record_at(relay_find(&io->relay, record));
}

static void ask_for_record(struct filter *io, struct inputs *in, int n)
{
    struct learner *learner = &in->learners[n];
    const struct learner *first = in->learners;
    while (strcmp(first->record, learner->record) != 0 || !first->classifier != !learner->classifier)
        first++;
    if (learner->classifier)
        learner->view = first < learner ? first->view : filter_stores_vectors(io, learner->record);
    else if (first == learner)
        learner->graph = filter_needs_graph(io, learner->record);
    in->has_graph |= !learner->classifier;
    learner->net = learner->classifier ? NULL : &in->networks[first - in->learners];
    learner->is_transductive = rests_on_a_graph(io, learner->record);
}

static void ask_for_inputs(struct filter *io, const struct names *texts, struct inputs *in)
{
    struct error error;
    if (texts->count > MOST_LEARNERS)
        command_usage(io->command, "at most %d learners can be pooled", MOST_LEARNERS);
    for (; in->count < texts->count; in->count++) {
        if (!learner_parse(names_at(texts, in->count), &in->learners[in->count], &error))
            command_usage(io->command, "%s", error.text);
        ask_for_record(io, in, in->count);
    }
}

static void clear_result(struct pool_result result)
{
    scores_free(result.f);
    matrix_free(result.left_out);
    names_free(result.trust);
    fit_free(result.model);
    if (result.clusters)
        matrix_free(result.clusters);
}

/* Sizes that the user knows are of all the rows, so the copies are taken off the classes that a first pass gives them.
 */
static bool pool_with_sizes(const struct labels *y, struct pool_options how, const char *sizes,
                            const struct matrix *copies, struct pool_result result, struct error *error)
{
    const enum size_rule rule = size_rule_named(sizes);
    double *counts;
    bool ok = ALLOCATE(counts, y->classes.count, error);
    for (int64_t k = 0; ok && k < y->classes.count; k++)
        counts[k] = 1;
    ok = ok && (rule != SIZES_GIVEN || sizes_read(sizes, &y->classes, counts, error));
    how.size_rule = SIZES_AUTO;
    if (ok && copies && (rule == SIZES_GIVEN || rule == SIZES_EQUAL)) {
        ok = pool_learners(y, &how, result, error) && discount_copies(copies, result.f, counts, error);
        clear_result(result);
    }
    how.size_rule = rule == SIZES_EQUAL ? SIZES_GIVEN : rule;
    how.sizes = counts;
    ok = ok && pool_learners(y, &how, result, error);
    free(counts);
    return ok;
}

static int label_rows(struct filter *io, const struct pooling *how, struct inputs *in, struct names *recorded)
{
    const struct labels *y = filter_needs_labels(io, "y");
    const struct matrix *copies = filter_wants_matrix(io, ALL_COPIES);
    struct pool_result result;
    result.f = filter_makes_scores(io, "F");
    result.left_out = filter_makes_matrix(io, LEFT_OUT_RECORD);
    result.trust = filter_makes_rowless(io, TRUST_RECORD, &names_record);
    result.model = filter_makes_rowless(io, MODEL_RECORD, &fit_record);
    result.clusters = in->has_graph ? filter_makes_matrix(io, UNLABELLED_CLUSTERS_RECORD) : NULL;
    if (result.clusters)
        filter_goes_with(io, result.clusters, result.f);
    filter_goes_with(io, result.left_out, result.f);
    filter_goes_with(io, result.trust, result.f);
    filter_goes_with(io, result.model, result.f);
    if (recorded)
        filter_outlives(io, recorded, "y");
    filter_read(io);

    struct error error;
    const struct pool_options options = {in->learners, in->count, .seed = how->seed,
                                         .keeps_all_scores = how->keeps_all_scores};
    if (!pool_with_sizes(y, options, how->sizes, copies, result, &error))
        filter_fail(io, &error);
    propagation_report(result.f);
    for (int n = 0; n < in->count; n++)
        network_close(&in->networks[n]);
    return filter_finish(io);
}

int pooling_run(struct filter *io, const struct pooling *how)
{
    struct error error;
    struct inputs in = {0};
    ask_for_inputs(io, &how->learners, &in);
    struct names *recorded = how->records_learners ? filter_makes_rowless(io, LEARNERS_RECORD, &names_record) : NULL;
    if (recorded && !names_copy(&how->learners, recorded, &error))
        filter_fail(io, &error);
    if (!how->only_records)
        return label_rows(io, how, &in, recorded);
    filter_read(io);
    return filter_finish(io);
}

int pooling_run_one(struct filter *io, const char *method, const char *from, int64_t seed)
{
    struct error error;
    struct pooling how = {.sizes = "auto", .seed = seed};
    char text[2 * NAME_SIZE];
    snprintf(text, sizeof text, "%s:%s", method, filter_vectors_name(io, from));
    if (!names_add(&how.learners, text, &error))
        filter_fail(io, &error);
    const int status = pooling_run(io, &how);
    names_free(&how.learners);
    return status;
}
