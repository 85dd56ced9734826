#include "picture/picture.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "matrix/limits.h"

#include <math.h>
#include <string.h>

void picture_convert(const struct picture *from, const struct picture *to)
{
    const int64_t count = image_size(to->shape), had = from->shape.channels, has = to->shape.channels;
    if (had == has && from->type == to->type) {
        memcpy(to->values, from->values, (size_t)(count * element_size(to->type)));
        return;
    }
    const double scale = (double)picture_white(to) / (double)picture_white(from);
    for (int64_t i = 0; i < count; i++) {
        const double value = had <= has ? (double)picture_get(from, had == has ? i : i / 3)
                                        : luma((double)picture_get(from, 3 * i), (double)picture_get(from, 3 * i + 1),
                                               (double)picture_get(from, 3 * i + 2));
        picture_set(to, i, lrint(scale * value));
    }
}

struct picture_size picture_size_within(struct picture_size size, int64_t pixels)
{
    const double scale = fmin(sqrt((double)pixels / (double)(size.width * size.height)), 1);
    return (struct picture_size){max64(lrint(scale * (double)size.width), 1),
                                 max64(lrint(scale * (double)size.height), 1)};
}

bool picture_size_parse(const char *text, struct picture_size *size, struct error *error)
{
    char *end;
    size->width = strtoll(text, &end, 10);
    size->height = *end == 'x' || *end == 'X' ? strtoll(end + 1, &end, 10) : 0;
    if (*end || min64(size->width, size->height) < 1 || max64(size->width, size->height) > MOST_IMAGE_SIDE)
        return FAIL(error, "\"%s\" is not a size such as 64x48, with sides from 1 to %d", text, MOST_IMAGE_SIDE);
    return true;
}

bool picture_create(struct picture *picture, int64_t width, int64_t height, int channels, enum element type,
                    struct error *error)
{
    if (min64(width, height) < 1 || max64(width, height) > MOST_IMAGE_SIDE ||
        width * height * channels > MOST_IMAGE_VALUES)
        return FAIL(error,
                    "an image of %" PRId64 "x%" PRId64 " is empty, or past the limit of %d pixels a side and %d values",
                    width, height, MOST_IMAGE_SIDE, MOST_IMAGE_VALUES);
    *picture = (struct picture){{(int32_t)height, (int32_t)width, channels}, type, NULL};
    picture->values = allocate(image_size(picture->shape), (size_t)element_size(type), error);
    return picture->values != NULL;
}

/* The old pixels first .. end that make one new pixel. */
struct span {
    int64_t first, end;
    double centre, reach, total;
};

static double span_weight(const struct span *span, int64_t i)
{
    return (1 - fabs((double)i - span->centre) / span->reach) / span->total;
}

static struct span find_span(int64_t pixel, int64_t old_length, int64_t new_length)
{
    double scale = (double)old_length / (double)new_length, total = 0;
    struct span span = {.centre = ((double)pixel + 0.5) * scale - 0.5, .reach = fmax(scale, 1), .total = 1};
    span.first = max64((int64_t)floor(span.centre - span.reach) + 1, 0);
    span.end = min64((int64_t)ceil(span.centre + span.reach), old_length);
    for (int64_t i = span.first; i < span.end; i++)
        total += span_weight(&span, i);
    span.total = total;
    return span;
}

/* Mix the lines of a span into `mixed`; `line` is scratch of the same length. */
static void mix_lines(const struct picture *in, struct span span, double *line, double *mixed)
{
    int64_t length = (int64_t)in->shape.width * in->shape.channels;
    memset(mixed, 0, (size_t)length * sizeof *mixed);
    for (int64_t y = span.first; y < span.end; y++) {
        double weight = span_weight(&span, y);
        elements_to_f64(in->type, element_at(in->type, in->values, y * length), length, line);
        for (int64_t i = 0; i < length; i++)
            mixed[i] += weight * line[i];
    }
}

static void store(const struct picture *out, int64_t i, double value)
{
    if (out->type == ELEMENT_U8)
        ((uint8_t *)out->values)[i] = (uint8_t)lrint(value);
    else if (out->type == ELEMENT_U16)
        ((uint16_t *)out->values)[i] = (uint16_t)lrint(value);
    else
        elements_from_f64(out->type, &value, 1, element_at(out->type, out->values, i));
}

static enum element resampled_type(enum element type)
{
    return type == ELEMENT_U8 || type == ELEMENT_U16 ? type : element_working_type(type);
}

static bool resample_into(const struct picture *in, const struct picture *out, struct error *error)
{
    int64_t channels = in->shape.channels, stored = 0;
    struct arena arena = {.error = error};
    double *line = ARENA_TAKE(&arena, double, in->shape.width *channels);
    double *mixed = ARENA_TAKE(&arena, double, in->shape.width *channels);
    struct span *spans = ARENA_TAKE(&arena, struct span, out->shape.width);
    const int64_t longest = 2 * (in->shape.width / out->shape.width + 2);
    double *weights = ARENA_TAKE(&arena, double, longest * out->shape.width);
    for (int64_t x = 0; !arena.failed && x < out->shape.width; x++) {
        spans[x] = find_span(x, in->shape.width, out->shape.width);
        for (int64_t i = spans[x].first; i < spans[x].end; i++)
            weights[x * longest + i - spans[x].first] = span_weight(&spans[x], i);
    }
    for (int64_t y = 0; !arena.failed && y < out->shape.height; y++) {
        mix_lines(in, find_span(y, in->shape.height, out->shape.height), line, mixed);
        for (int64_t x = 0; x < out->shape.width; x++)
            for (int64_t c = 0; c < channels; c++) {
                double sum = 0;
                for (int64_t i = spans[x].first; i < spans[x].end; i++)
                    sum += weights[x * longest + i - spans[x].first] * mixed[i * channels + c];
                store(out, stored++, sum);
            }
    }
    return arena_free(&arena);
}

bool picture_resample(const struct picture *in, struct picture_size size, struct picture *out, struct error *error)
{
    *out = (struct picture){0};
    return picture_create(out, size.width, size.height, in->shape.channels, resampled_type(in->type), error) &&
           resample_into(in, out, error);
}

bool images_resize(struct images *images, struct picture_size size, struct error *error)
{
    struct images resized = {.type = resampled_type(images->type)};
    bool ok = true;
    for (int64_t i = 0; ok && i < images->count; i++)
        ok = images_add(&resized,
                        (struct image_shape){(int32_t)size.height, (int32_t)size.width, images->at[i].shape.channels},
                        error);
    int64_t count = ok ? images->count : 0;
#pragma omp parallel for schedule(dynamic, 16)
    for (int64_t i = 0; i < count; i++) {
        struct picture from = images_view(images, i), to = images_view(&resized, i);
        struct error own;
        if (!resample_into(&from, &to, &own)) {
#pragma omp critical
            ok = FAIL(error, "%s", own.text);
        }
    }
    images_free(ok ? images : &resized);
    if (ok)
        *images = resized;
    return ok;
}
