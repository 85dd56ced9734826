/* Raw text, alone or beside other columns. */
#include "base/numbers.h"
#include "tune/learners.h"
#include "tune/recipe.h"
#include "words/vocabulary.h"

#include <string.h>

enum {
    /* Groups of four letters alone label as well as those of three to five, with 40% of the entries. */
    GROUP_LETTERS = 4,
    MOST_TERMS = 10000,
    /* Past this many bytes the groups would fill 400 MB, and so much text has examples enough of each word. */
    MOST_GROUPED_BYTES = 50000000,
    /* Text has a flat spectrum, so the wider the code the better, as far as the rows and the memory allow. */
    WIDEST_CODE = 256,
    NARROWEST_CODE = 32,
    MOST_CODE_VALUES = 1 << 24,
    ROWS_A_DIRECTION = 4,
    DIRECTIONS_A_RANK = 4,
    /* The graph of so many texts is most of a run's memory, and half the usual edges keep a million under 2 GiB. */
    MANY_ROWS = 100000,
    NEIGHBOURS_AMONG_MANY = 10,
};

/*
 * The weight of other columns beside the text's 1. A text is barely nearer its neighbours than any other text, so at
 * equal weights a few columns choose every edge, be they noise. An embedding is as diffuse as the text, and gets 1.
 */
static const double COLUMNS_WEIGHT = 0.2;

static bool recognises(const struct tuning *job)
{
    return job->text;
}

/* Whether the user has run tf-idf already, so that X is the text and not other columns. */
static bool has_terms_in_x(const struct tuning *job)
{
    for (int64_t k = 0; job->fit && k < job->fit->count; k++)
        if (strcmp(job->fit->steps[k].kind, TF_IDF_STEP) == 0 && strcmp(job->fit->steps[k].to, "X") == 0)
            return true;
    return false;
}

static void add_terms(const struct tuning *job, struct plan *plan)
{
    plan_add(plan, "tf-idf --max-terms %d --to terms", MOST_TERMS);
    if (job->text->text.size > MOST_GROUPED_BYTES)
        plan_extend(plan, "--terms words");
    else
        plan_extend(plan, "--shortest %d --longest %d", GROUP_LETTERS, GROUP_LETTERS);
}

static struct spectral_options code_for(int64_t rows)
{
    int64_t width = min64(WIDEST_CODE, max64(NARROWEST_CODE, MOST_CODE_VALUES / rows));
    width = min64(width, max64(rows / ROWS_A_DIRECTION, DIRECTIONS_A_RANK));
    return (struct spectral_options){.rank = width / DIRECTIONS_A_RANK, .taper = width, .seed = 1};
}

static void add_joined_view(const struct tuning *job, const struct spectral_options *code, struct plan *plan)
{
    bool has_embedding = false;
    for (int64_t b = 0; b < job->blocks.count; b++)
        has_embedding |= job->blocks.at[b].kind == BLOCK_EMBEDDING;
    plan_add(plan, "lowrank-code --model spectral --rank %" PRId64 " --taper %" PRId64 " --from terms --to topics",
             code->rank, code->taper);
    plan_add_word(plan, "--unit-codes");
    plan_add(plan, "normalize --robust --from X --to scaled");
    plan_add(plan, "join-views --from topics,scaled=%g", has_embedding ? 1 : COLUMNS_WEIGHT);
}

static bool add_stages(const struct tuning *job, struct plan *plan, struct error *error)
{
    if (!job->text)
        return FAIL(error, "--kind text needs text, and the rows have none; give --text-column or --lines");
    const bool is_described = job->vectors && has_terms_in_x(job);
    struct recipe recipe = {.finding = "text", .from = is_described ? "X" : "terms", .code = code_for(job->rows)};
    if (!is_described)
        add_terms(job, plan);
    if (job->vectors && !is_described) {
        add_joined_view(job, &recipe.code, plan);
        recipe = (struct recipe){.finding = "text beside other columns", .from = "Z", .metric = METRIC_EUCLIDEAN};
    }
    recipe.neighbours = job->rows > MANY_ROWS ? NEIGHBOURS_AMONG_MANY : 0;
    recipe_add_stages(&recipe, job, false, plan);
    add_learners(LINEAR_LEARNERS, is_described ? "X" : "terms", plan);
    if (job->vectors && !is_described) {
        add_learners(CODE_LEARNERS, "topics", plan);
        add_learners(learners_for_width(job->vectors->columns), "scaled", plan);
    }
    return true;
}

const struct kind text_kind = {recognises, add_stages};
