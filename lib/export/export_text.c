/* Predictions, and the records that hold text. */
#include "export/export.h"

#include "base/memory.h"
#include "export/export_cells.h"
#include "export/npy_write.h"

#include <math.h>

static const char *class_name(const struct names *classes, int32_t label)
{
    return label == UNKNOWN ? "" : names_at(classes, label);
}

static bool write_npy_labels(FILE *out, const struct labels *y, struct error *error)
{
    struct npy_shape one = {1, {y->rows}}, several = {2, {y->trials, y->rows}};
    return npy_write_texts(out, &y->classes, y->label, y->trials > 1 ? several : one, error);
}

bool export_labels(const struct export *to, const struct labels *y, struct error *error)
{
    if (to->format == EXPORT_NPY)
        return write_npy_labels(to->out, y, error);
    if (!export_is_table(to))
        return export_refuse("csv, tsv or npy", error);
    put_row_header(to, y->trials);
    fputs("label\n", to->out);
    for (int64_t i = 0; i < y->trials * y->rows && !ferror(to->out); i++) {
        put_row_start(to, y->trials, i / y->rows, i % y->rows);
        quote_cell(to->out, class_name(&y->classes, y->label[i]));
        putc_unlocked('\n', to->out);
    }
    return true;
}

bool export_names(const struct export *to, const struct names *names, struct error *error)
{
    if (to->format == EXPORT_NPY)
        return npy_write_texts(to->out, names, NULL, (struct npy_shape){1, {names->count}}, error);
    if (!export_is_table(to))
        return export_refuse("csv, tsv or npy", error);
    for (int64_t i = 0; i < names->count; i++) {
        quote_cell(to->out, names_at(names, i));
        putc_unlocked('\n', to->out);
    }
    return true;
}

bool export_fit(const struct export *to, const struct fit *fit, struct error *error)
{
    if (!export_is_table(to))
        return export_refuse("csv or tsv", error);
    fputs(to->format == EXPORT_CSV ? "step,kind,word,number\n" : "step\tkind\tword\tnumber\n", to->out);
    for (int64_t s = 0; s < fit->count; s++) {
        const struct fit_step *step = &fit->steps[s];
        for (int64_t i = 0; i == 0 || i < step->words.count || i < step->count; i++) {
            fprintf(to->out, "%" PRId64 "%c", s + 1, export_separator(to));
            put_cell(to, step->kind);
            put_cell(to, i < step->words.count ? names_at(&step->words, i) : "");
            if (i < step->count)
                put_number(to->out, step->numbers[i], false);
            putc_unlocked('\n', to->out);
        }
    }
    return true;
}

struct prediction prediction_of(const struct scores *f, const struct labels *y, int64_t i, double min_confidence)
{
    if (y && y->label[i] != UNKNOWN)
        return (struct prediction){y->label[i], 1, "given"};
    int32_t best = scores_best(f, i / f->rows, i % f->rows);
    if (best == UNKNOWN)
        return (struct prediction){UNKNOWN, 0, "unreached"};
    if (f->confidence[i] < min_confidence)
        return (struct prediction){UNKNOWN, f->confidence[i], "unsure"};
    return (struct prediction){best, f->confidence[i], "inferred"};
}

static bool write_npy_predictions(FILE *out, const struct scores *f, const struct labels *y, double min_confidence,
                                  struct error *error)
{
    struct labels predicted;
    if (!labels_create(&predicted, f->rows, f->trials, &f->classes, error))
        return false;
    for (int64_t i = 0; i < f->trials * f->rows; i++)
        predicted.label[i] = prediction_of(f, y, i, min_confidence).label;
    bool ok = write_npy_labels(out, &predicted, error);
    labels_free(&predicted);
    return ok;
}

/* The prefix keeps a class named `label` or `id` from being taken for that column when the file is fed back. */
static bool write_prediction_header(const struct export *to, const struct scores *f, bool with_scores,
                                    struct error *error)
{
    struct buffer name = {0};
    put_row_header(to, f->trials);
    put_cell(to, "label");
    put_cell(to, "confidence");
    fputs("source", to->out);
    for (int64_t c = 0; with_scores && c < f->classes.count; c++) {
        buffer_truncate(&name, 0);
        buffer_print(&name, "score_%s", names_at(&f->classes, c));
        putc_unlocked(export_separator(to), to->out);
        quote_cell(to->out, buffer_text(&name));
    }
    putc_unlocked('\n', to->out);
    bool ok = buffer_check(&name, error);
    buffer_free(&name);
    return ok;
}

/* As "%.6g", which is slow for a million rows, and so is left the values under 0.1 and those near a tie. */
static void put_confidence(FILE *out, double confidence)
{
    const double millionths = confidence * 1e6, whole = rint(millionths);
    if (confidence < 0.1 || whole >= 1e6 || fabs(millionths - whole) > 0.499) {
        fprintf(out, "%.6g", confidence);
        return;
    }
    fputs_unlocked("0.", out);
    for (int32_t left = (int32_t)whole; left > 0; left = left % 100000 * 10)
        putc_unlocked('0' + left / 100000, out);
}

bool export_predictions(const struct export *to, const struct scores *f, const struct labels *y,
                        const struct prediction_options *how, struct error *error)
{
    if (y && !scores_check_labels(f, y, error))
        return false;
    if (to->format == EXPORT_NPY && !how->with_scores)
        return write_npy_predictions(to->out, f, y, how->min_confidence, error);
    if (!export_is_table(to))
        return FAIL(error, "predictions are written as csv, tsv or npy; the scores as an array are the record F");
    if (to->rows_before == 0 && !write_prediction_header(to, f, how->with_scores, error))
        return false;
    for (int64_t i = 0; i < f->trials * f->rows && !ferror(to->out); i++) {
        struct prediction p = prediction_of(f, y, i, how->min_confidence);
        put_row_start(to, f->trials, i / f->rows, i % f->rows);
        put_cell(to, class_name(&f->classes, p.label));
        put_confidence(to->out, p.confidence);
        putc_unlocked(export_separator(to), to->out);
        fputs_unlocked(p.source, to->out);
        for (int64_t c = 0; how->with_scores && c < f->classes.count; c++) {
            putc_unlocked(export_separator(to), to->out);
            put_number(to->out, scores_at(f, i / f->rows, i % f->rows, c), false);
        }
        putc_unlocked('\n', to->out);
    }
    return true;
}
