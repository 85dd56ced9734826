#include "shard/descriptor_job.h"

#include "base/threads.h"
#include "cli/pixels.h"

#include <string.h>

/* A thread's part of a batch: enough pictures to even out their sizes, and enough values to be worth waking it. */
enum { LEAST_PICTURES = 16, LEAST_VALUES = 1 << 16, MOST_VALUES = 1 << 23 };

static bool makes_vectors(const struct descriptor_job *job)
{
    return strcmp(job->descriptor->to, "X") == 0;
}

void descriptor_job_start(struct descriptor_job *job)
{
    struct filter *io = job->shard.io;
    const char *from = job->from ? job->from : job->width ? "X" : job->descriptor->from;
    const char *to = job->to ? job->to : job->descriptor->to;
    job->ids = filter_wants_names(io, "id");
    if (filter_links_pictures(io, from))
        job->files = filter_needs_names(io, from);
    else
        job->in = filter_needs_blocks(io, from, job->width ? &matrix_record : &images_record);
    job->out = shard_makes_blocks(&job->shard, to, makes_vectors(job) ? &matrix_record : &images_record);
    job->fit = filter_makes_fit(io, from, to);
    if (strcmp(to, "X") == 0)
        filter_drops(io, "columns");
    filter_read(io);
}

static int64_t block_rows(const struct descriptor_job *job)
{
    return job->width ? ((const struct matrix *)job->in)->rows : ((const struct images *)job->in)->count;
}

static bool add_to_batch(const struct descriptor_job *job, int64_t i, struct images *batch, struct error *error)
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

static bool is_full(int64_t pictures, int64_t values)
{
    const int64_t threads = threads_count();
    return (pictures / threads >= LEAST_PICTURES && values / threads >= LEAST_VALUES) ||
           (pictures >= threads && values / threads >= MOST_VALUES);
}

/* Describe and write the batch, which begins with row `first`, and empty it. */
static void put_batch(struct descriptor_job *job, struct images *batch, int64_t first)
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

static void describe_blocks(struct descriptor_job *job, struct progress *progress)
{
    struct filter *io = job->shard.io;
    struct error error;
    struct images batch = {0};
    while (filter_next_block(io))
        for (int64_t i = 0; i < block_rows(job); i++) {
            int64_t row = filter_block_start(io) + i;
            if (!shard_has_row(&job->shard, row))
                continue;
            if (!add_to_batch(job, i, &batch, &error))
                filter_fail(io, &error);
            if (is_full(batch.count, batch.value_count) || !shard_has_row(&job->shard, row + 1)) {
                progress_add(progress, batch.count);
                put_batch(job, &batch, row + 1 - batch.count);
            }
        }
    images_free(&batch);
}

static void describe_files(struct descriptor_job *job, struct progress *progress)
{
    struct error error;
    const bool reduces = descriptor_shrinks(job->descriptor, job->options);
    for (int64_t first = job->shard.first, row = first, values = 0; shard_has_row(&job->shard, row);) {
        struct picture_file file;
        if (!picture_files_at(job->files, row++, &file, &error))
            filter_fail(job->shard.io, &error);
        values += image_size(picture_file_shape(&file, reduces));
        if (!is_full(row - first, values) && shard_has_row(&job->shard, row))
            continue;
        struct images batch;
        if (!picture_files_load(job->files, first, row - first, reduces, &batch, &error))
            filter_fail(job->shard.io, &error);
        progress_add(progress, batch.count);
        put_batch(job, &batch, first);
        images_free(&batch);
        first = row;
        values = 0;
    }
}

int descriptor_job_finish(struct descriptor_job *job)
{
    struct error error;
    struct progress progress;
    progress_start(&progress, "describing", job->shard.rows);
    (job->files ? describe_files : describe_blocks)(job, &progress);
    progress_end(&progress);
    if (!job->descriptor->record(job->options, job->fit, &error))
        filter_fail(job->shard.io, &error);
    return shard_finish(&job->shard);
}
