/* Fitted maps in a stream: for each step its kind, its two records, its numbers and its words. */
#include "base/numbers.h"
#include "matrix/element.h"
#include "matrix/fit.h"
#include "stream/record.h"

enum { MOST_STEPS = 10000 };

static bool read_step(struct reader *reader, struct fit *fit, struct error *error)
{
    char kind[NAME_SIZE];
    int64_t numbers;
    if (!get_name(reader, kind, error) || !get_count(reader, &numbers, 0, INT64_MAX, "a step's numbers", error))
        return false;
    struct fit_step *step = fit_add(fit, kind, numbers, error);
    return step && get_bytes(reader, step->numbers, numbers * (int64_t)sizeof *step->numbers, error) &&
           get_name(reader, step->from, error) && get_name(reader, step->to, error) &&
           get_names(reader, &step->words, MOST_ROWS, error) &&
           (elements_find_non_finite(ELEMENT_F64, step->numbers, numbers) < 0 ||
            FAIL_CORRUPT(error, "the step %s holds a NaN or an infinity", kind));
}

static bool read_fit(struct reader *reader, void *value, struct error *error)
{
    int64_t steps;
    bool ok = get_count(reader, &steps, 0, MOST_STEPS, "steps", error);
    for (int64_t i = 0; ok && i < steps; i++)
        ok = read_step(reader, value, error);
    return ok;
}

static void write_fit(struct writer *writer, const void *value)
{
    const struct fit *fit = value;
    put_count(writer, fit->count);
    for (int64_t i = 0; i < fit->count; i++) {
        const struct fit_step *step = &fit->steps[i];
        put_text(writer, step->kind);
        put_count(writer, step->count);
        PUT_ARRAY(writer, step->numbers, step->count);
        put_text(writer, step->from);
        put_text(writer, step->to);
        put_names(writer, &step->words);
    }
}

static void free_value(void *value)
{
    fit_free(value);
}

static bool summarise(const void *value, struct buffer *text, struct error *error)
{
    const struct fit *fit = value;
    (void)error;
    buffer_print(text, "%" PRId64 " step%s", fit->count, plural(fit->count));
    for (int64_t i = 0; i < fit->count; i++)
        buffer_print(text, "%s%s", i ? ", " : ": ", fit->steps[i].kind);
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_fit(to, value, error);
}

const struct record_type fit_record = {
    .name = "fit",
    .size = sizeof(struct fit),
    .axes = NO_ROW_AXIS,
    .read = read_fit,
    .write = write_fit,
    .summarise = summarise,
    .export_value = export_value,
    .free = free_value,
};
