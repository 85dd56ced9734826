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
    fprintf(out, "; macro-F1 %.2f, calibration gap %.2f, majority %.2f\n", scoring->mean_measures.macro_f1,
            scoring->mean_measures.gap, scoring->mean_measures.majority);
}

#define TALLY_COLUMNS "\taccuracy\thidden\tcorrect\tunreached"

static void print_tally(struct accuracy_counts counts, FILE *out)
{
    fprintf(out, "\t%.4f\t%" PRId64 "\t%" PRId64 "\t%" PRId64, accuracy_percent(counts), counts.hidden, counts.correct,
            counts.unreached);
}

void scoring_print_trials(const struct scoring *scoring, FILE *out)
{
    fputs("trial" TALLY_COLUMNS "\tmacro_f1\tgap\tmajority\n", out);
    for (int64_t t = 0; t < scoring->trials; t++) {
        fprintf(out, "%" PRId64, t + 1);
        print_tally(scoring->per_trial[t], out);
        fprintf(out, "\t%.4f\t%.4f\t%.4f\n", scoring->measures[t].macro_f1, scoring->measures[t].gap,
                scoring->measures[t].majority);
    }
}

static double class_recall(const struct scoring *scoring, int64_t class)
{
    return accuracy_percent(scoring->per_class[class]);
}

void scoring_print_classes(const struct scoring *scoring, FILE *out)
{
    fputs("class" TALLY_COLUMNS "\tprecision\trecall\tf1\n", out);
    for (int64_t c = 0; c < scoring->true_classes->count; c++)
        if (scoring->per_class[c].hidden > 0) {
            quote_cell(out, names_at(scoring->true_classes, c));
            print_tally(scoring->per_class[c], out);
            fprintf(out, "\t%.4f\t%.4f\t%.4f\n", class_precision(scoring, c), class_recall(scoring, c),
                    class_f1(scoring, c));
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

static void print_json_classes(const struct scoring *scoring, const char *key,
                               double (*measure)(const struct scoring *, int64_t), FILE *out)
{
    print_json_key(",\n  ", key, out);
    const char *before = "{";
    for (int64_t c = 0; c < scoring->true_classes->count; c++)
        if (scoring->per_class[c].hidden > 0) {
            print_json_key(before, names_at(scoring->true_classes, c), out);
            fprintf(out, "%.10g", measure(scoring, c));
            before = ", ";
        }
    fputc('}', out);
}

void scoring_print_json(const struct scoring *scoring, FILE *out)
{
    fprintf(out,
            "{\n  \"accuracy\": %.10g,\n  \"stddev\": %.8f,\n  \"trials\": %" PRId64 ",\n  \"hidden\": %" PRId64
            ",\n  \"unreached\": %" PRId64 ",\n  \"per_trial\": [",
            scoring->mean, scoring->deviation, scoring->trials, scoring->total.hidden, scoring->total.unreached);
    for (int64_t t = 0; t < scoring->trials; t++)
        fprintf(out, "%s%.10g", t ? ", " : "", accuracy_percent(scoring->per_trial[t]));
    fprintf(out, "],\n  \"macro_f1\": %.10g,\n  \"gap\": %.10g,\n  \"majority\": %.10g",
            scoring->mean_measures.macro_f1, scoring->mean_measures.gap, scoring->mean_measures.majority);
    print_json_classes(scoring, "per_class", class_recall, out);
    print_json_classes(scoring, "precision", class_precision, out);
    print_json_classes(scoring, "recall", class_recall, out);
    print_json_classes(scoring, "f1", class_f1, out);
    fputs(",\n  \"confusion\": ", out);
    print_json_confusion(scoring, out);
    fputs("\n}\n", out);
}
