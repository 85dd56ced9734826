/* Class scores in a stream: the shape, the classes, and the arrays. */
#include "base/numbers.h"
#include "matrix/element.h"
#include "matrix/scores.h"
#include "stream/gap.h"
#include "stream/record.h"
#include "stream/record_summary.h"

static bool is_finite(const void *value)
{
    const struct scores *f = value;
    return elements_find_non_finite(ELEMENT_F64, f->score, f->rows * f->trials * scores_width(f)) < 0 &&
           elements_find_non_finite(ELEMENT_F64, f->confidence, f->rows * f->trials) < 0;
}

/* A negative first count is the number of leading scores, and the rows follow it. */
static bool read_shape(struct reader *reader, struct scores *f, struct error *error)
{
    if (!get_count(reader, &f->rows, -MOST_CLASSES, MOST_ROWS, "rows", error))
        return false;
    f->leading = max64(0, -f->rows);
    return (!f->leading || get_count(reader, &f->rows, 0, MOST_ROWS, "rows", error)) &&
           get_count(reader, &f->trials, 1, MOST_TRIALS, "trials", error) &&
           get_names(reader, &f->classes, MOST_CLASSES, error) &&
           (f->leading <= f->classes.count || FAIL_CORRUPT(error, "there are more leading scores than classes"));
}

static bool read_leading_classes(struct reader *reader, struct scores *f, int64_t count, struct error *error)
{
    if (!GET_ARRAY(reader, f->class, count, error))
        return false;
    for (int64_t e = 0; e < count; e++)
        if (f->class[e] >= f->classes.count || f->class[e] <= (e % f->leading ? f->class[e - 1] : -1))
            return FAIL_CORRUPT(error, "the class of a score is out of order or of range");
    return true;
}

static bool read_scores(struct reader *reader, void *value, struct error *error)
{
    struct scores *f = value;
    if (!read_shape(reader, f, error))
        return false;
    int64_t answers = f->rows * f->trials, scores = size_product(answers, scores_width(f));
    if (!GET_ARRAY(reader, f->score, scores, error) || !GET_ARRAY(reader, f->confidence, answers, error) ||
        !GET_ARRAY(reader, f->reached, answers, error) ||
        (f->leading && !read_leading_classes(reader, f, scores, error)))
        return false;
    bool is_valid = is_finite(f);
    for (int64_t i = 0; i < answers; i++)
        is_valid = is_valid && f->confidence[i] >= 0 && f->confidence[i] <= 1 && f->reached[i] <= 1;
    return is_valid || FAIL_CORRUPT(error, "a score is not finite, or a confidence is outside 0 to 1");
}

static void write_scores(struct writer *writer, const void *value)
{
    const struct scores *f = value;
    if (f->leading)
        put_count(writer, -f->leading);
    put_count(writer, f->rows);
    put_count(writer, f->trials);
    put_names(writer, &f->classes);
    PUT_ARRAY(writer, f->score, f->rows * f->trials * scores_width(f));
    PUT_ARRAY(writer, f->confidence, f->rows * f->trials);
    PUT_ARRAY(writer, f->reached, f->rows * f->trials);
    PUT_ARRAY(writer, f->class, f->rows * f->trials * f->leading);
}

static int64_t count_rows(const void *value)
{
    return ((const struct scores *)value)->rows;
}

static bool take_rows(const void *value, const int64_t *rows, int64_t count, void *out, struct error *error)
{
    return scores_take_rows(value, rows, count, out, error);
}

static void free_value(void *value)
{
    scores_free(value);
}

static bool compare(const void *first, const void *second, const struct comparison *how, struct error *error)
{
    const struct scores *a = first, *b = second;
    (void)error;
    if (a->trials != b->trials || !names_equal(&a->classes, &b->classes)) {
        buffer_print(how->difference, "the trials or the classes differ");
        return true;
    }
    struct gap scores = {0}, confidences = {.largest = 1};
    for (int64_t i = 0; i < a->rows * a->trials; i++) {
        for (int64_t c = 0, trial = i / a->rows, row = i % a->rows; c < a->classes.count; c++)
            gap_add(&scores, row, scores_at(a, trial, row, c), scores_at(b, trial, row, c));
        gap_add(&confidences, i % a->rows, a->reached[i] ? a->confidence[i] : -1,
                b->reached[i] ? b->confidence[i] : -1);
    }
    gap_report(&scores, how->tolerance, "scores", how->difference);
    if (how->difference->size == 0)
        gap_report(&confidences, how->tolerance, "confidences (-1 for unreached)", how->difference);
    return true;
}

static bool summarise(const void *value, struct buffer *text, struct error *error)
{
    const struct scores *f = value;
    (void)error;
    int64_t unreached = 0;
    for (int64_t i = 0; i < f->rows * f->trials; i++)
        unreached += !f->reached[i];
    summarise_classes(&f->classes, f->trials, text);
    if (f->leading)
        buffer_print(text, "; the leading %" PRId64 " of each row", f->leading);
    buffer_print(text, "; %" PRId64 " unreached", unreached);
    return true;
}

static bool export_value(const struct export *to, const void *value, struct error *error)
{
    return export_scores(to, value, error);
}

const struct record_type scores_record = {
    .name = "scores",
    .size = sizeof(struct scores),
    .axes = ROW_AXIS,
    .read = read_scores,
    .write = write_scores,
    .rows = count_rows,
    .take_rows = take_rows,
    .is_finite = is_finite,
    .compare = compare,
    .summarise = summarise,
    .export_value = export_value,
    .free = free_value,
};
