/* A scoring as a sentence, as tables and as JSON. */
#include "experiment/scoring.h"
#include "text/quote.h"

void scoring_print_summary(const struct scoring *scoring, FILE *out)
{
    if (scoring->trials == 1)
        fprintf(out, "accuracy %.2f%% (%" PRId64 " of %" PRId64 " hidden rows)", scoring->mean, scoring->total.correct,
                scoring->total.hidden);
    else
        fprintf(out, "accuracy %.2f%% +/- %.2f (%" PRId64 " trials of %" PRId64 " hidden rows)", scoring->mean,
                scoring->deviation, scoring->trials, scoring->total.hidden / scoring->trials);
    if (scoring->total.unreached > 0)
        fprintf(out, "; %" PRId64 " unreached, counted as wrong", scoring->total.unreached);
    fputc('\n', out);
}

#define TALLY_COLUMNS "\taccuracy\thidden\tcorrect\tunreached\n"

static void print_tally(struct accuracy_counts counts, FILE *out)
{
    fprintf(out, "\t%.4f\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\n", accuracy_percent(counts), counts.hidden,
            counts.correct, counts.unreached);
}

void scoring_print_trials(const struct scoring *scoring, FILE *out)
{
    fputs("trial" TALLY_COLUMNS, out);
    for (int64_t t = 0; t < scoring->trials; t++) {
        fprintf(out, "%" PRId64, t + 1);
        print_tally(scoring->per_trial[t], out);
    }
}

void scoring_print_classes(const struct scoring *scoring, FILE *out)
{
    fputs("class" TALLY_COLUMNS, out);
    for (int64_t c = 0; c < scoring->true_classes->count; c++)
        if (scoring->per_class[c].hidden > 0) {
            quote_cell(out, names_at(scoring->true_classes, c));
            print_tally(scoring->per_class[c], out);
        }
}

void scoring_print_confusion(const struct scoring *scoring, FILE *out)
{
    fputs("truth\tpredicted\tcount\n", out);
    for (int64_t k = 0; k < scoring->cell_count; k++) {
        quote_cell(out, names_at(scoring->true_classes, scoring->cells[k].truth));
        fputc('\t', out);
        quote_cell(out, predicted_name(scoring, scoring->cells[k].predicted));
        fprintf(out, "\t%" PRId64 "\n", scoring->cells[k].count);
    }
}

static void print_json_key(const char *before, const char *key, FILE *out)
{
    fputs(before, out);
    quote_json(out, key);
    fputs(": ", out);
}

static void print_json_confusion(const struct scoring *scoring, FILE *out)
{
    for (int64_t k = 0; k < scoring->cell_count; k++) {
        const struct confusion_cell *cell = &scoring->cells[k];
        bool opens_row = k == 0 || cell->truth != cell[-1].truth;
        if (opens_row)
            print_json_key(k == 0 ? "{\n    " : "},\n    ", names_at(scoring->true_classes, cell->truth), out);
        print_json_key(opens_row ? "{" : ", ", predicted_name(scoring, cell->predicted), out);
        fprintf(out, "%" PRId64, cell->count);
    }
    fputs("}\n  }", out);
}

void scoring_print_json(const struct scoring *scoring, FILE *out)
{
    fprintf(out,
            "{\n  \"accuracy\": %.10g,\n  \"stddev\": %.8f,\n  \"trials\": %" PRId64 ",\n  \"hidden\": %" PRId64
            ",\n  \"unreached\": %" PRId64 ",\n  \"per_trial\": [",
            scoring->mean, scoring->deviation, scoring->trials, scoring->total.hidden, scoring->total.unreached);
    for (int64_t t = 0; t < scoring->trials; t++)
        fprintf(out, "%s%.10g", t ? ", " : "", accuracy_percent(scoring->per_trial[t]));
    fputs("],\n  \"per_class\": {", out);
    const char *before = "";
    for (int64_t c = 0; c < scoring->true_classes->count; c++)
        if (scoring->per_class[c].hidden > 0) {
            print_json_key(before, names_at(scoring->true_classes, c), out);
            fprintf(out, "%.10g", accuracy_percent(scoring->per_class[c]));
            before = ", ";
        }
    fputs("},\n  \"confusion\": ", out);
    print_json_confusion(scoring, out);
    fputs("\n}\n", out);
}
