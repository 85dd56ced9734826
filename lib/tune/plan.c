#include "tune/plan.h"

static void start_command(struct buffer *line, const char *name)
{
    buffer_print(line, "%sseep %s", line->size ? " | " : "", name);
}

static void spell_hog(const struct hog_options *how, struct buffer *line)
{
    start_command(line, "hog");
    if (how->width)
        buffer_print(line, " --width %" PRId64, how->width);
    buffer_print(line, " --grid %" PRId64 "x%" PRId64 " --bins %" PRId64, how->grid.width, how->grid.height, how->bins);
}

static void spell_scaling(const struct scaling *how, struct buffer *line)
{
    if (!how->log && !how->tf_idf && !how->standardise && !how->range && !how->unit)
        return;
    start_command(line, "normalize");
    buffer_print(line, "%s%s%s%s%s", how->log ? " --log" : "", how->tf_idf ? " --tf-idf" : "",
                 how->standardise ? " --standardise" : "", how->range ? " --range" : "", how->unit ? " --unit" : "");
}

static void spell_graph(const struct plan *plan, struct buffer *line)
{
    const struct knn_options *knn = &plan->knn;
    const struct reweight_options *weights = &plan->weights;
    start_command(line, "knn");
    if (plan->only_bridges)
        buffer_print(line, " --bridge");
    else
        buffer_print(line, " -k %" PRId64 " --connect", knn->k);
    buffer_print(line, " --metric %s", metric_names[knn->metric]);
    if (knn->approximate)
        buffer_print(line, " --approximate --recall %g --seed %" PRId64, knn->recall, knn->seed);
    if (plan->only_bridges)
        return;
    start_command(line, "reweight");
    buffer_print(line, " --kernel local -k %" PRId64 " --metric %s --sharpness %g --shared", weights->k,
                 metric_names[weights->metric], weights->sharpness);
}

void plan_spell(const struct plan *plan, struct buffer *line)
{
    if (plan->describes)
        spell_hog(&plan->hog, line);
    spell_scaling(&plan->scaling, line);
    if (plan->code.rank) {
        start_command(line, "lowrank-code --model spectral");
        buffer_print(line, " --rank %" PRId64 " --taper %" PRId64 " --seed %" PRId64, plan->code.rank, plan->code.taper,
                     plan->code.seed);
    }
    if (plan->builds_graph)
        spell_graph(plan, line);
    if (plan->propagates)
        start_command(line, "poisson --blend 3 --calibrate --tolerance 1e-4");
    if (plan->balances)
        start_command(line, "balance --sizes auto");
}
