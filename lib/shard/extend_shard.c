#include "shard/extend_shard.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

bool extend_shard_write(const struct extend_job *job, struct part *part, struct writer *writer, struct error *error)
{
    struct contents contents = {.rows = job->input->contents.rows};
    part->first = job->first;
    part->rows = job->rows;
    part->digest = (int64_t)(job->run->bundle.digest >> 1) << 32 | job->input->digest;
    snprintf(part->record, sizeof part->record, "%s", ANSWERS_RECORD);
    if (!contents_add(&contents, "part", part_record.name, NO_ROW_AXIS, error) ||
        !contents_add(&contents, ANSWERS_RECORD, ANSWERS_RECORD, NO_ROW_AXIS, error))
        return false;
    contents_write(writer, &contents);
    record_write(writer, &part_record, part);
    if (!extend_in_batches(job, writer, error))
        return false;
    writer_end_stream(writer);
    return writer_check(writer, error);
}

bool shards_hold_answers(const struct shard_set *set)
{
    struct error reported_later;
    struct contents contents;
    struct reader *reader = shard_file_open(set->file, &contents, &reported_later);
    const int64_t place = reader ? contents_find(&contents, set->file->part.record) : -1;
    shard_file_close(reader);
    return place >= 0 && strcmp(contents.entries[place].type, ANSWERS_RECORD) == 0;
}

static struct reader *open_answers(void *set, int64_t shard, struct error *error)
{
    const struct shard_file *file = &((const struct shard_set *)set)->file[shard];
    struct contents contents;
    struct reader *reader = shard_file_open(file, &contents, error);
    const int64_t place = reader ? contents_find(&contents, ANSWERS_RECORD) : -1;
    bool ok = reader && (place >= 0 || FAIL_CORRUPT(error, "it holds no answers"));
    for (int64_t before = 0; ok && before < place; before++)
        ok = reader_skip_record(reader, error);
    if (ok)
        return reader;
    shard_file_close(reader);
    error_locate(error, "%s", file->path);
    return NULL;
}

struct answer_source shards_as_answers(struct shard_set *set)
{
    return (struct answer_source){set->count, set->file->all_rows, open_answers, shard_file_close, set};
}

bool stitch_answers(struct shard_set *set, struct writer *writer, struct error *error)
{
    struct answer_source source = shards_as_answers(set);
    struct contents contents = {.rows = source.rows};
    struct names history = {0};
    bool has_ids, has_labels;
    bool ok = answers_survey(&source, &has_ids, &has_labels, error) &&
              names_add(&history, buffer_text(&set->file->part.options), error) &&
              contents_add(&contents, "history", names_record.name, NO_ROW_AXIS, error) &&
              (!has_ids || contents_add(&contents, "id", names_record.name, ROW_AXIS, error)) &&
              (!has_labels || contents_add(&contents, "y", labels_record.name, ROW_AXIS, error)) &&
              contents_add(&contents, "F", scores_record.name, ROW_AXIS, error) &&
              contents_add(&contents, NOVEL_RECORD, matrix_record.name, ROW_AXIS, error);
    if (ok) {
        contents.entries[contents_find(&contents, "F")].parents = record_at(contents_find(&contents, "y"));
        contents_write(writer, &contents);
        record_write(writer, &names_record, &history);
    }
    ok = ok && (!has_ids || answers_write_ids(&source, writer, error)) &&
         (!has_labels || answers_write_labels(&source, writer, error)) &&
         answers_write_scores(&source, writer, error) && answers_write_novel(&source, writer, error);
    if (ok)
        writer_end_stream(writer);
    names_free(&history);
    return ok && writer_check(writer, error);
}
