#include "label/outcome.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"
#include "estimate/report.h"
#include "estimate/threshold.h"

enum { MOST_CLASSES_NAMED = 12, MOST_CLUSTERS_NAMED = 3, LONGEST_NAME = 32 };

/* Under this a prediction is called doubtful. */
static const double LOW_CONFIDENCE = 0.5;

static bool meet_precision(struct outcome *outcome, const struct run_records *run, const struct evidence *evidence,
                           double precision, struct error *error)
{
    const struct calibration line = calibration_fit(evidence);
    struct threshold threshold = {.precision = precision};
    if (!thresholds_find(run, &line, &threshold, 1, error))
        return false;
    outcome->min_confidence = threshold.min_confidence;
    if (threshold.rows > 0)
        verbose("accepted the rows with a confidence of at least %g", threshold.min_confidence);
    else if (has_inferred_rows(run))
        notice("no row is sure enough for a precision of %g; give a lower one, or more labels", precision);
    return true;
}

bool outcome_estimate(struct outcome *outcome, const struct run_records *run, double precision, struct error *error)
{
    if (precision == 0 && run->f->trials > 1)
        return true;
    struct evidence evidence;
    bool ok = evidence_gather(run, &evidence, error);
    if (precision > 0 && (!ok || has_inferred_rows(run)))
        ok = (ok && evidence_require(&evidence, error) && meet_precision(outcome, run, &evidence, precision, error)) ||
             FAIL_IN(error, "--precision");
    ok = ok &&
         (evidence.count == 0 || estimate_accuracy(run, &evidence, outcome->min_confidence, &outcome->estimate, error));
    free(evidence.at);
    return ok;
}

static void count_rows(const struct outcome *outcome, struct row_counts *counts)
{
    counts->given = outcome->y ? labels_count(outcome->y, 0, counts->labels) : 0;
    for (int64_t i = 0; i < outcome->f->rows; i++) {
        const int32_t known = outcome->y ? outcome->y->label[i] : UNKNOWN, best = scores_best(outcome->f, 0, i);
        if (known != UNKNOWN) {
            counts->rows[known]++;
        } else if (best == UNKNOWN) {
            counts->unreached++;
        } else if (outcome->f->confidence[i] < outcome->min_confidence) {
            counts->unsure++;
        } else {
            counts->rows[best]++;
            counts->inferred++;
            counts->doubtful += outcome->f->confidence[i] < LOW_CONFIDENCE;
        }
    }
}

static void count_novel(const struct matrix *novel, struct row_counts *counts)
{
    for (int64_t i = 0; novel && novel->columns == 1 && i < novel->rows; i++) {
        double is_novel;
        matrix_rows_f64(novel, i, 1, &is_novel);
        counts->novel += is_novel != 0;
    }
}

bool outcome_count(const struct outcome *outcome, struct row_counts *counts, struct error *error)
{
    *counts = (struct row_counts){0};
    if (!ALLOCATE(counts->rows, outcome->f->classes.count, error) ||
        !ALLOCATE(counts->labels, outcome->f->classes.count, error))
        return false;
    count_rows(outcome, counts);
    if (outcome->novel && outcome->novel->rows == outcome->f->rows)
        count_novel(outcome->novel, counts);
    return !outcome->clusters || outcome->clusters->rows != outcome->f->rows ||
           unlabelled_clusters_list(outcome->clusters, &counts->clusters, error);
}

void row_counts_free(struct row_counts *counts)
{
    free(counts->rows);
    free(counts->labels);
    free(counts->clusters.at);
    *counts = (struct row_counts){0};
}

static void add_class_name(struct buffer *line, const char *name)
{
    int length = 0;
    /* The cut falls between two characters of UTF-8. */
    while (name[length] && (length < LONGEST_NAME || (name[length] & 0xc0) == 0x80))
        length++;
    buffer_print(line, "%.*s%s", length, name, name[length] ? "..." : "");
}

static void report_sources(const struct outcome *outcome, const struct row_counts *counts, struct buffer *line)
{
    buffer_print(line, "%" PRId64 " row%s: %" PRId64 " given, %" PRId64 " inferred", outcome->f->rows,
                 plural(outcome->f->rows), counts->given, counts->inferred);
    if (counts->doubtful)
        buffer_print(line, " (%" PRId64 " with a confidence under %g)", counts->doubtful, LOW_CONFIDENCE);
    if (counts->unsure)
        buffer_print(line, ", %" PRId64 " unsure", counts->unsure);
    if (counts->unreached)
        buffer_print(line, ", %" PRId64 " unreached", counts->unreached);
    notice("%s", buffer_text(line));
}

static void report_estimate(const struct estimate *estimate)
{
    const struct test_result *tests = &estimate->tests;
    if (estimate->overall.rows > 0)
        notice("an estimated %s of the inferred rows are right", accuracy_text(&estimate->overall).text);
    if (tests->cases > 0 && !tests->beats_chance)
        notice("the labels fit no better than chance: of %" PRId64 " left out in turn, %" PRId64 " came out right, and "
               "guessing would get %.0f; label more rows, or check that the labels go with this data",
               tests->cases, tests->right, tests->by_chance);
}

static void report_classes(const struct names *classes, const struct row_counts *counts, struct buffer *line)
{
    buffer_truncate(line, 0);
    for (int64_t c = 0; c < min64(classes->count, MOST_CLASSES_NAMED); c++) {
        buffer_print(line, "%s", c ? ", " : "");
        add_class_name(line, names_at(classes, c));
        buffer_print(line, ": %" PRId64, counts->rows[c]);
    }
    if (classes->count > MOST_CLASSES_NAMED)
        buffer_print(line, ", and %" PRId64 " more classes", classes->count - MOST_CLASSES_NAMED);
    notice("rows in each class: %s", buffer_text(line));
}

/* Worth a word only where the other classes spread well. */
static void report_classes_not_inferred(const struct names *classes, const struct row_counts *counts,
                                        struct buffer *line)
{
    int64_t idle = 0;
    buffer_truncate(line, 0);
    for (int64_t c = 0; c < classes->count && counts->given > 0 && counts->inferred >= 5 * counts->given; c++)
        if (counts->rows[c] == counts->labels[c] && idle++ == 0)
            add_class_name(line, names_at(classes, c));
    if (idle > 1)
        buffer_print(line, "' or %" PRId64 " more; audit may show why", idle - 1);
    else
        buffer_print(line, "'; audit may show why");
    if (idle > 0)
        notice("no row was inferred for the class '%s", buffer_text(line));
}

static void report_strangers(const struct outcome *outcome, const struct row_counts *counts)
{
    struct row_number room;
    int64_t other_rows = 0;
    for (int64_t k = 0; k < counts->clusters.count; k++) {
        if (k < MOST_CLUSTERS_NAMED)
            notice("no label is near a cluster of %" PRId64 " rows; look at row %s, which lies in it",
                   counts->clusters.at[k].size, row_id(outcome->ids, counts->clusters.at[k].row, &room));
        else
            other_rows += counts->clusters.at[k].size;
    }
    if (other_rows)
        notice("nor near %" PRId64 " more rows in smaller clusters; suggest lists the rows most worth labelling",
               other_rows);
}

bool outcome_report(const struct outcome *outcome, struct error *error)
{
    struct row_counts counts;
    struct buffer line = {0};
    const bool ok = outcome_count(outcome, &counts, error);
    if (ok) {
        if (outcome->trust && outcome->trust->count > 0)
            notice("trusted %s", names_at(outcome->trust, 0));
        report_sources(outcome, &counts, &line);
        report_estimate(&outcome->estimate);
        report_classes(&outcome->f->classes, &counts, &line);
        report_classes_not_inferred(&outcome->f->classes, &counts, &line);
        report_strangers(outcome, &counts);
    }
    buffer_free(&line);
    row_counts_free(&counts);
    return ok;
}
