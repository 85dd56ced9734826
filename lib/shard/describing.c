#include "shard/describing.h"

#include "base/threads.h"

#include <string.h>

/* A thread's part of a batch: enough pictures to even out their sizes, and enough values to be worth waking it. */
enum { LEAST_PICTURES = 16, LEAST_VALUES = 1 << 16, MOST_VALUES = 1 << 23 };

static bool makes_vectors(const struct describing *job)
{
    return strcmp(job->descriptor->to, "X") == 0;
}

void describing_start(struct describing *job)
{
    struct filter *io = job->shard.io;
    const char *from = job->width ? "X" : job->descriptor->from, *to = job->descriptor->to;
    job->ids = filter_wants_names(io, "id");
    job->in = filter_needs_blocks(io, from, job->width ? &matrix_record : &images_record);
    job->out = shard_makes_blocks(&job->shard, to, makes_vectors(job) ? &matrix_record : &images_record);
    job->fit = filter_makes_fit(io, from, to);
    if (makes_vectors(job))
        filter_drops(io, "columns");
    filter_read(io);
}

static int64_t block_rows(const struct describing *job)
{
    return job->width ? ((const struct matrix *)job->in)->rows : ((const struct images *)job->in)->count;
}

static bool add_to_batch(const struct describing *job, int64_t i, struct images *batch, struct error *error)
{
    if (job->width)
        return pictures_from_rows(job->in, i, 1, job->width, batch, error);
    struct picture picture = images_view(job->in, i);
    batch->type = picture.type;
    if (!images_add(batch, picture.shape, error))
        return false;
    memcpy(images_values(batch, batch->count - 1), picture.values,
           (size_t)(image_size(picture.shape) * element_size(picture.type)));
    return true;
}

static bool is_full(const struct images *batch)
{
    int64_t pictures = batch->count / threads_count(), values = batch->value_count / threads_count();
    return (pictures >= LEAST_PICTURES && values >= LEAST_VALUES) || values >= MOST_VALUES;
}

/* Describe and write the batch, which begins with row `first`, and empty it. */
static void put_batch(struct describing *job, struct images *batch, int64_t first)
{
    struct error error;
    struct images described;
    int64_t bad;
    if (!describe_pictures(job->descriptor, job->options, batch, &described, &bad, &error)) {
        struct row_number number;
        error_locate(&error, "row %s", row_id(job->ids, first + bad, &number));
        filter_fail(job->shard.io, &error);
    }
    if (makes_vectors(job))
        descriptions_to_matrix(&described, job->out);
    else
        *(struct images *)job->out = described;
    filter_put_block(job->shard.io, job->out);
    images_clear(batch);
}

int describing_finish(struct describing *job)
{
    struct filter *io = job->shard.io;
    struct error error;
    struct images batch = {0};
    struct progress progress;
    progress_start(&progress, "describing", job->shard.rows);
    while (filter_next_block(io))
        for (int64_t i = 0; i < block_rows(job); i++) {
            int64_t row = filter_block_start(io) + i;
            if (!shard_has_row(&job->shard, row))
                continue;
            if (!add_to_batch(job, i, &batch, &error))
                filter_fail(io, &error);
            if (is_full(&batch) || !shard_has_row(&job->shard, row + 1)) {
                progress_add(&progress, batch.count);
                put_batch(job, &batch, row + 1 - batch.count);
            }
        }
    progress_end(&progress);
    images_free(&batch);
    if (!job->descriptor->record(job->options, job->fit, &error))
        filter_fail(io, &error);
    return shard_finish(&job->shard);
}
