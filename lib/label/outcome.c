#include "label/outcome.h"

#include "advise/unlabelled_clusters.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "base/report.h"

enum { MOST_CLASSES_NAMED = 40, MOST_CLUSTERS_NAMED = 3, LONGEST_NAME = 32 };

/* Under this a prediction is called doubtful. */
static const double LOW_CONFIDENCE = 0.5;

struct row_counts {
    int64_t given, inferred, unsure, unreached, doubtful;
    int64_t *rows, *labels; /* of each class */
};

static void count_rows(const struct outcome *outcome, struct row_counts *counts)
{
    counts->given = labels_count(outcome->y, 0, counts->labels);
    for (int64_t i = 0; i < outcome->y->rows; i++) {
        const int32_t known = outcome->y->label[i], best = scores_best(outcome->f, 0, i);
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
    buffer_print(line, "%" PRId64 " rows: %" PRId64 " given, %" PRId64 " inferred", outcome->y->rows, counts->given,
                 counts->inferred);
    if (counts->doubtful)
        buffer_print(line, " (%" PRId64 " with a confidence under %g)", counts->doubtful, LOW_CONFIDENCE);
    if (counts->unsure)
        buffer_print(line, ", %" PRId64 " unsure", counts->unsure);
    if (counts->unreached)
        buffer_print(line, ", %" PRId64 " unreached", counts->unreached);
    notice("%s", buffer_text(line));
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
    for (int64_t c = 0; c < classes->count && counts->inferred >= 5 * counts->given; c++)
        if (counts->rows[c] == counts->labels[c] && idle++ == 0)
            add_class_name(line, names_at(classes, c));
    if (idle > 1)
        buffer_print(line, "' or %" PRId64 " more; audit may show why", idle - 1);
    else
        buffer_print(line, "'; audit may show why");
    if (idle > 0)
        notice("no row was inferred for the class '%s", buffer_text(line));
}

static bool report_remote_clusters(const struct outcome *outcome, struct error *error)
{
    struct network net;
    struct unlabelled_clusters clusters = {0};
    struct row_number room;
    const bool ok =
        network_open(&net, outcome->w, error) && unlabelled_clusters_find(&net, outcome->y, 0, &clusters, error);
    int64_t other_rows = 0;
    for (int64_t k = 0; ok && k < clusters.count; k++) {
        if (k < MOST_CLUSTERS_NAMED)
            notice("no label is near a cluster of %" PRId64 " rows; look at row %s, which lies in it",
                   clusters.at[k].size, row_id(outcome->ids, clusters.at[k].row, &room));
        else
            other_rows += clusters.at[k].size;
    }
    if (other_rows)
        notice("nor near %" PRId64 " more rows in smaller clusters; suggest lists the rows most worth labelling",
               other_rows);
    free(clusters.at);
    network_close(&net);
    return ok;
}

bool outcome_report(const struct outcome *outcome, struct error *error)
{
    const struct names *classes = &outcome->y->classes;
    struct pool pool = {.error = error};
    struct row_counts counts = {.rows = POOL_TAKE(&pool, int64_t, classes->count),
                                .labels = POOL_TAKE(&pool, int64_t, classes->count)};
    struct buffer line = {0};
    if (!pool.failed) {
        count_rows(outcome, &counts);
        report_sources(outcome, &counts, &line);
        report_classes(classes, &counts, &line);
        report_classes_not_inferred(classes, &counts, &line);
    }
    buffer_free(&line);
    return pool_free(&pool) && report_remote_clusters(outcome, error);
}
