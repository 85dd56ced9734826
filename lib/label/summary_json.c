#include "label/summary_json.h"

#include "estimate/report.h"
#include "text/quote.h"

static void write_classes(FILE *out, const struct names *classes, const struct row_counts *counts)
{
    fputs(",\n \"classes\": [", out);
    for (int64_t c = 0; c < classes->count; c++) {
        fputs(c ? ",\n  {\"label\": " : "\n  {\"label\": ", out);
        quote_json(out, names_at(classes, c));
        fprintf(out, ", \"given\": %" PRId64 ", \"rows\": %" PRId64 "}", counts->labels[c], counts->rows[c]);
    }
    putc(']', out);
}

static void write_clusters(FILE *out, const struct unlabelled_clusters *clusters, const struct names *ids)
{
    fputs(",\n \"unlabelled_clusters\": [", out);
    for (int64_t k = 0; k < clusters->count; k++) {
        struct row_number room;
        fputs(k ? ",\n  {\"id\": " : "\n  {\"id\": ", out);
        quote_json(out, row_id(ids, clusters->at[k].row, &room));
        fprintf(out, ", \"rows\": %" PRId64 "}", clusters->at[k].size);
    }
    putc(']', out);
}

static void write_estimate(FILE *out, const struct estimate *estimate)
{
    fputs(",\n \"estimate\": {", out);
    accuracy_write_json(out, &estimate->overall);
    fprintf(out, ", \"better_than_chance\": %s}", estimate->tests.beats_chance ? "true" : "false");
}

bool summary_write_json(FILE *out, const struct outcome *outcome, struct error *error)
{
    struct row_counts counts;
    const bool ok = outcome_count(outcome, &counts, error);
    if (ok) {
        fprintf(out,
                "{\"rows\": %" PRId64 ", \"given\": %" PRId64 ", \"inferred\": %" PRId64 ", \"doubtful\": %" PRId64
                ", \"unsure\": %" PRId64 ", \"unreached\": %" PRId64,
                outcome->f->rows, counts.given, counts.inferred, counts.doubtful, counts.unsure, counts.unreached);
        if (outcome->novel)
            fprintf(out, ", \"novel\": %" PRId64, counts.novel);
        if (outcome->trust && outcome->trust->count > 0) {
            fputs(",\n \"trust\": ", out);
            quote_json(out, names_at(outcome->trust, 0));
        }
        if (outcome->estimate.tests.cases > 0)
            write_estimate(out, &outcome->estimate);
        write_classes(out, &outcome->f->classes, &counts);
        write_clusters(out, &counts.clusters, outcome->ids);
        fputs("}\n", out);
    }
    row_counts_free(&counts);
    return ok;
}
