#include "estimate/report.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "estimate/threshold.h"
#include "stream/record_summary.h"
#include "text/quote.h"

#include <math.h>

enum { LEVELS = 4, LONGEST_NAME = 60 };

struct report {
    const struct names *names;
    struct estimate estimate;
    struct class_estimate *classes;
    int64_t *given, commonest;
    struct threshold levels[LEVELS];
};

/* Rounded outwards, and with a decimal where whole percents would claim that no row is wrong. */
struct accuracy_text accuracy_text(const struct accuracy *accuracy)
{
    struct accuracy_text words;
    const double steps = accuracy->share > 0.99 ? 10 : 1;
    snprintf(words.text, sizeof words.text, "%g%% (%g%% to %g%%)",
             fmin(99.9, round(100 * steps * accuracy->share) / steps), floor(100 * steps * accuracy->low) / steps,
             ceil(100 * steps * accuracy->high) / steps);
    return words;
}

void accuracy_write_json(FILE *out, const struct accuracy *accuracy)
{
    if (accuracy->rows == 0)
        fputs("\"accuracy\": null, \"low\": null, \"high\": null", out);
    else
        fprintf(out, "\"accuracy\": %.2f, \"low\": %.2f, \"high\": %.2f", 100 * accuracy->share,
                floor(1e4 * accuracy->low) / 100, ceil(1e4 * accuracy->high) / 100);
}

static double majority_percent(const struct report *r)
{
    return 100 * r->classes[r->commonest].members / (double)r->estimate.overall.rows;
}

static void write_json(FILE *out, const struct report *r)
{
    const struct test_result *tests = &r->estimate.tests;
    putc('{', out);
    accuracy_write_json(out, &r->estimate.overall);
    fprintf(out, ", \"rows\": %" PRId64 ",\n \"majority\": %.2f, \"majority_label\": ", r->estimate.overall.rows,
            majority_percent(r));
    quote_json(out, names_at(r->names, r->commonest));
    fprintf(out,
            ",\n \"tested\": %" PRId64 ", \"checked\": %" PRId64 ", \"right\": %" PRId64
            ", \"better_than_chance\": %s,\n \"classes\": [",
            tests->cases, tests->random, tests->right, tests->beats_chance ? "true" : "false");
    for (int64_t k = 0; k < r->names->count; k++) {
        fputs(k ? ",\n  {\"label\": " : "\n  {\"label\": ", out);
        quote_json(out, names_at(r->names, k));
        fprintf(out, ", \"given\": %" PRId64 ", \"rows\": %" PRId64 ", ", r->given[k], r->classes[k].accuracy.rows);
        accuracy_write_json(out, &r->classes[k].accuracy);
        putc('}', out);
    }
    fputs("],\n \"precision\": [", out);
    for (int k = 0; k < LEVELS; k++)
        fprintf(out, "%s\n  {\"target\": %g, \"rows\": %" PRId64 "}", k ? "," : "", 100 * r->levels[k].precision,
                r->levels[k].rows);
    fputs("]}\n", out);
}

static void write_name(FILE *out, const char *name)
{
    struct buffer visible = {0};
    add_visible(&visible, name, LONGEST_NAME);
    fputs(buffer_text(&visible), out);
    buffer_free(&visible);
}

static void write_sentences(FILE *out, const struct report *r, bool is_checked)
{
    const struct test_result *tests = &r->estimate.tests;
    const int64_t rows = r->estimate.overall.rows;
    fprintf(out, "Estimated accuracy, with a 90%% interval: %s of %" PRId64 " inferred row%s.\n",
            accuracy_text(&r->estimate.overall).text, rows, plural(rows));
    fputs("Always giving the commonest class, '", out);
    write_name(out, names_at(r->names, r->commonest));
    fprintf(out, "', would score about %.0f%%.\n", majority_percent(r));
    fprintf(out, "Of %" PRId64 " %s%s, %" PRId64 " came out right", tests->cases,
            is_checked ? "random row" : "left-out label", plural(tests->cases), tests->right);
    if (!tests->beats_chance)
        fprintf(out, ". That is no better than chance, which would get about %.0f", tests->by_chance);
    fputs(".\n", out);
    if (!is_checked && tests->random == 0)
        fputs("For a fair test, label the rows of `suggest --random` and give them to --check.\n", out);
}

static void write_tables(FILE *out, const struct report *r)
{
    fprintf(out, "\n%8s %9s  %-24s %s\n", "given", "inferred", "right", "class");
    for (int64_t k = 0; k < r->names->count; k++) {
        const struct accuracy *accuracy = &r->classes[k].accuracy;
        fprintf(out, "%8" PRId64 " %9" PRId64 "  %-24s ", r->given[k], accuracy->rows,
                accuracy->rows ? accuracy_text(accuracy).text : "-");
        write_name(out, names_at(r->names, k));
        putc('\n', out);
    }
    fputs("\n--precision   inferred\n", out);
    for (int k = 0; k < LEVELS; k++)
        fprintf(out, "%11.2f %10" PRId64 "\n", r->levels[k].precision, r->levels[k].rows);
}

bool estimate_report(FILE *out, bool as_json, const struct run_records *run, const struct evidence *evidence,
                     struct error *error)
{
    if (!has_inferred_rows(run))
        return FAIL(error, "no row was inferred, so there is nothing to estimate; audit checks the given labels");
    struct report r = {.names = &run->f->classes,
                       .levels = {{.precision = 0.8}, {.precision = 0.9}, {.precision = 0.95}, {.precision = 0.99}}};
    const bool ok = estimate_accuracy(run, evidence, 0, &r.estimate, error) &&
                    ALLOCATE(r.classes, r.names->count, error) && ALLOCATE(r.given, r.names->count, error) &&
                    estimate_classes(run, evidence, &r.estimate.line, r.classes, error) &&
                    thresholds_find(run, &r.estimate.line, r.levels, LEVELS, error);
    if (ok && run->y)
        labels_count(run->y, 0, r.given);
    for (int64_t k = 0; ok && k < r.names->count; k++)
        r.commonest = r.classes[k].members > r.classes[r.commonest].members ? k : r.commonest;
    if (ok && as_json) {
        write_json(out, &r);
    } else if (ok) {
        write_sentences(out, &r, evidence->is_checked);
        write_tables(out, &r);
    }
    free(r.classes);
    free(r.given);
    return ok;
}
