#include "estimate/evidence.h"

#include "base/memory.h"
#include "pack/labeller.h"
#include "pool/left_out.h"

#include <string.h>

struct run_records run_records_of(const struct bundle *bundle)
{
    struct error absent;
    return (struct run_records){.f = bundle_get(bundle, "F", &scores_record, &absent),
                                .y = bundle_get(bundle, "y", &labels_record, &absent),
                                .asked = bundle_get(bundle, "asked", &labels_record, &absent),
                                .left_out = bundle_get(bundle, LEFT_OUT_RECORD, &matrix_record, &absent)};
}

static bool add_case(struct evidence *evidence, struct test_case test, struct error *error)
{
    if (!GROW(evidence->at, evidence->capacity, evidence->count + 1, error))
        return false;
    evidence->at[evidence->count++] = test;
    return true;
}

static enum test_origin origin_of(const struct labels *asked, int64_t row)
{
    if (!asked || asked->label[row] == UNKNOWN)
        return TEST_GIVEN;
    return asked_named(cell_of(names_at(&asked->classes, asked->label[row]))) == ASKED_RANDOM ? TEST_RANDOM
                                                                                              : TEST_PICKED;
}

static bool add_left_out(const struct run_records *run, struct evidence *evidence, struct error *error)
{
    if (!run->left_out || !run->y)
        return true;
    bool ok = evidence->is_pooled = left_out_check(run->left_out, run->y, error);
    for (int64_t i = 0; ok && i < run->y->rows; i++) {
        const double *chances = run->y->label[i] == UNKNOWN ? NULL : left_out_row(run->left_out, run->y, 0, i);
        if (!chances)
            continue;
        int32_t best = 0;
        for (int32_t k = 1; k < run->y->classes.count; k++)
            best = chances[k] > chances[best] ? k : best;
        ok = add_case(evidence, (struct test_case){chances[best], best, run->y->label[i], origin_of(run->asked, i)},
                      error);
    }
    return ok;
}

/* `extend` numbers the saved classes as they were, and puts any others after them. */
static bool begins_with(const struct names *classes, const struct names *saved)
{
    bool begins = classes->count >= saved->count;
    for (int64_t k = 0; begins && k < saved->count; k++)
        begins = strcmp(names_at(classes, k), names_at(saved, k)) == 0;
    return begins;
}

static bool add_inherited(const struct run_records *run, struct evidence *evidence, struct error *error)
{
    static const char *const wanted[] = {EVIDENCE_RECORD_NAMES, NULL};
    struct bundle bundle = {0};
    if (!bundle_load(&bundle, run->like, wanted, error))
        return false;
    const struct run_records saved = run_records_of(&bundle);
    const bool ok = saved.y && saved.y->trials == 1 && begins_with(&run->f->classes, &saved.y->classes)
                        ? add_left_out(&saved, evidence, error)
                        : FAIL(error, "%s has other classes, so extend did not label these rows from it", run->like);
    bundle_free(&bundle);
    return ok;
}

bool evidence_gather(const struct run_records *run, struct evidence *evidence, struct error *error)
{
    *evidence = (struct evidence){0};
    if (run->f->trials > 1)
        return FAIL(error,
                    "there are %" PRId64 " trials, and an estimate is of one set of labels; use score, or "
                    "`holdout --trials 1`",
                    run->f->trials);
    if (run->y && !scores_check_labels(run->f, run->y, error))
        return false;
    return (run->like ? add_inherited : add_left_out)(run, evidence, error);
}

bool evidence_add_checks(struct evidence *evidence, const struct run_records *run, const struct labels *answers,
                         struct error *error)
{
    int64_t kept = 0;
    for (int64_t k = 0; k < evidence->count; k++)
        if (evidence->at[k].origin == TEST_RANDOM)
            evidence->at[kept++] = evidence->at[k];
    evidence->count = kept;
    evidence->is_checked = true;

    int32_t *own = classes_match(&answers->classes, &run->f->classes, error);
    bool ok = own;
    for (int64_t i = 0; ok && i < answers->rows; i++) {
        const int32_t predicted = answers->label[i] == UNKNOWN ? UNKNOWN : inferred_class(run, i);
        if (predicted != UNKNOWN)
            ok = add_case(evidence,
                          (struct test_case){run->f->confidence[i], predicted, own[answers->label[i]], TEST_CHECKED},
                          error);
    }
    free(own);
    return ok;
}

bool evidence_require(const struct evidence *evidence, struct error *error)
{
    if (evidence->count > 0)
        return true;
    if (evidence->is_checked)
        return FAIL(error, "no inferred row was checked; fill in the labels of `suggest --random`, and keep that file "
                           "out of --labels");
    if (evidence->is_pooled)
        return FAIL(error, "no label could be left out to test the predictions; label two classes at least, and two "
                           "rows of each");
    return FAIL(error, "the run has no record " LEFT_OUT_RECORD ", which pool writes; label it again with `label RUN "
                       "--save NEW`, or give --like and the saved run if extend made it; estimate also takes --check");
}

bool has_inferred_rows(const struct run_records *run)
{
    for (int64_t i = 0; i < run->f->rows; i++)
        if (inferred_class(run, i) != UNKNOWN)
            return true;
    return false;
}
