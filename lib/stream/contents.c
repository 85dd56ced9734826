#include "stream/contents.h"

#include "base/numbers.h"

#include <stdio.h>
#include <string.h>

/* In order of rank. Patches precede their pictures so that dense-sift can pass on each as soon as it is made. */
static const struct {
    const char *name, *what, *makers;
} known_records[] = {
    {"history", "the history", "any filter"},
    {"id", "row names", "pack --ids or --id-column"},
    {"file", "the pictures' paths", "pack, from a folder of images"},
    {"columns", "column names", "pack, from a table with a header"},
    {"y", "known labels", "pack --labels, pack --label-column or holdout"},
    {"truth", "labels to score against", "pack --truth or holdout"},
    {"asked", "how the rows were asked", "pack --labels, with a file from suggest"},
    {"text", "texts", "pack, from sentences or with --text-column or --lines"},
    {"codebook", "visual words", "codebook"},
    {"patch", "patch descriptors", "dense-sift"},
    {"image", "pictures", "pack, from a folder or a stack of images"},
    {"X", "features", "pack, normalize, tf-idf, hog, dxdy or bag-of-words"},
    {"Z", "codes", "lowrank-code"},
    {"fit", "the fitted maps", "pack, normalize, lowrank-code or a descriptor"},
    {"W", "a graph", "knn, bmatch, sis-sim, code-graph or pack --graph"},
    {"F", "class scores", "pool, harmonic, lgc or poisson"},
    {"part", "a shard", "a command given --shard"},
};

int record_rank(const char *name)
{
    int rank = 0;
    while (rank < COUNT_OF(known_records) && strcmp(known_records[rank].name, name) != 0)
        rank++;
    return rank;
}

void explain_missing_record(const char *name, struct error *error)
{
    int rank = record_rank(name);
    if (rank == COUNT_OF(known_records))
        error_set(error, "the stream has no record %s; describe lists those it has", name);
    else
        error_set(error, "the stream has no %s (%s); make it with %s", name, known_records[rank].what,
                  known_records[rank].makers);
}

static bool read_entry(struct reader *reader, struct contents *contents, int64_t count, struct error *error)
{
    struct entry *entry = &contents->entries[contents->count];
    int64_t axes;
    if (!get_name(reader, entry->name, error) || !get_name(reader, entry->type, error) ||
        !get_count(reader, &axes, NO_ROW_AXIS, TWO_ROW_AXES, "row axes", error) ||
        !get_bytes(reader, &entry->parents, sizeof entry->parents, error))
        return false;
    entry->axes = (enum row_axes)axes;
    if (!*entry->name || contents_find(contents, entry->name) >= 0)
        return FAIL_CORRUPT(error, "a record's name is empty or repeated");
    if (count < MOST_RECORDS && entry->parents >> count)
        return FAIL_CORRUPT(error, "%s has a parent that is not in the contents", entry->name);
    contents->count++;
    return true;
}

bool contents_read(struct reader *reader, struct contents *contents, struct error *error)
{
    struct {
        char magic[4];
        uint32_t version;
    } start;
    int64_t count;
    *contents = (struct contents){0};
    if (!get_bytes(reader, &start, sizeof start, error))
        return false;
    if (memcmp(start.magic, "seep", sizeof start.magic) != 0 || start.version == 0)
        return FAIL_CORRUPT(error, "it does not begin with its contents");
    if (start.version > STREAM_VERSION)
        return FAIL(error, "the stream has format version %" PRIu32 ", and this seep reads up to %d; use a newer seep",
                    start.version, STREAM_VERSION);
    if (!get_count(reader, &contents->rows, 0, MOST_ROWS, "rows", error) ||
        !get_count(reader, &count, 0, MOST_RECORDS, "records", error))
        return false;
    while (contents->count < count)
        if (!read_entry(reader, contents, count, error))
            return false;
    return reader_end_record(reader, error);
}

void contents_write(struct writer *writer, const struct contents *contents)
{
    const uint32_t version = STREAM_VERSION;
    put_bytes(writer, "seep", 4);
    put_bytes(writer, &version, sizeof version);
    put_count(writer, contents->rows);
    put_count(writer, contents->count);
    for (const struct entry *entry = contents->entries; entry < contents->entries + contents->count; entry++) {
        put_text(writer, entry->name);
        put_text(writer, entry->type);
        put_count(writer, entry->axes);
        put_bytes(writer, &entry->parents, sizeof entry->parents);
    }
    writer_end_record(writer);
}

int64_t contents_find(const struct contents *contents, const char *name)
{
    for (int64_t i = 0; i < contents->count; i++)
        if (strcmp(contents->entries[i].name, name) == 0)
            return i;
    return -1;
}

record_set contents_with_descendants(const struct contents *contents, record_set records)
{
    for (int64_t generation = 0; generation < contents->count; generation++)
        for (int64_t i = 0; i < contents->count; i++)
            if (contents->entries[i].parents & records)
                records |= record_at(i);
    return records;
}

static record_set surviving_parents(const struct contents *contents, record_set parents, record_set gone)
{
    for (int64_t generation = 0; generation < contents->count; generation++)
        for (int64_t i = 0; i < contents->count; i++)
            if (parents & gone & record_at(i))
                parents |= contents->entries[i].parents;
    return parents & ~gone;
}

bool contents_add(struct contents *contents, const char *name, const char *type, enum row_axes axes,
                  struct error *error)
{
    if (contents->count == MOST_RECORDS)
        return FAIL(error, "a stream holds at most %d records", MOST_RECORDS);
    struct entry *entry = &contents->entries[contents->count++];
    *entry = (struct entry){.axes = axes};
    snprintf(entry->name, sizeof entry->name, "%s", name);
    snprintf(entry->type, sizeof entry->type, "%s", type);
    return true;
}

void contents_select(const struct contents *contents, const int64_t *order, int64_t count, struct contents *out)
{
    record_set kept = 0;
    for (int64_t i = 0; i < count; i++)
        kept |= record_at(order[i]);
    *out = (struct contents){.rows = contents->rows, .count = count};
    for (int64_t i = 0; i < count; i++) {
        out->entries[i] = contents->entries[order[i]];
        record_set parents = surviving_parents(contents, out->entries[i].parents, ~kept);
        out->entries[i].parents = 0;
        for (int64_t j = 0; j < count; j++)
            if (parents & record_at(order[j]))
                out->entries[i].parents |= record_at(j);
    }
}

void contents_insert_by_rank(const struct contents *contents, int64_t *order, int64_t count, int64_t least,
                             int64_t place)
{
    int rank = record_rank(contents->entries[place].name);
    int64_t at = least;
    while (at < count && record_rank(contents->entries[order[at]].name) <= rank)
        at++;
    memmove(order + at + 1, order + at, (size_t)(count - at) * sizeof *order);
    order[at] = place;
}

const char *contents_vectors(const struct contents *contents)
{
    static const char *const preferred[] = {"Z", "X", "image"};
    for (int i = 0; i < COUNT_OF(preferred); i++)
        if (contents_find(contents, preferred[i]) >= 0)
            return preferred[i];
    return NULL;
}

const char *contents_graph_source(const struct contents *contents, const char *graph)
{
    const record_set parents = contents->entries[contents_find(contents, graph)].parents;
    const char *source = NULL;
    for (int64_t i = 0; i < contents->count; i++) {
        const struct entry *entry = &contents->entries[i];
        const bool holds_vectors = strcmp(entry->type, "matrix") == 0 || strcmp(entry->name, "image") == 0;
        if (parents & record_at(i) && holds_vectors && entry->axes == ROW_AXIS &&
            (!source || record_rank(entry->name) > record_rank(source)))
            source = entry->name;
    }
    return source;
}

struct metric_name graph_metric_name(const char *graph)
{
    struct metric_name name;
    snprintf(name.text, sizeof name.text, "%s-metric", graph);
    return name;
}
