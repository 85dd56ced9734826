#include "shard/shard_set.h"

#include "base/memory.h"
#include "base/numbers.h"
#include "stream/relay.h"
#include "stream/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_NAMED = 12 };

/* Takes the descriptor, which may be -1 with errno set. */
static struct reader *open_reader(int fd, struct error *error)
{
    if (fd < 0)
        error_set(error, "%s", strerror(errno));
    struct reader *reader = fd < 0 ? NULL : reader_open(fd, NULL, 0, error);
    if (fd >= 0 && !reader)
        close(fd);
    return reader;
}

void shard_file_close(struct reader *reader)
{
    if (reader)
        close(reader->fd);
    reader_free(reader);
}

struct reader *shard_file_open(const struct shard_file *file, struct contents *contents, struct error *error)
{
    if (file->spool)
        lseek(file->spool->fd, 0, SEEK_SET);
    struct reader *reader = open_reader(file->spool ? dup(file->spool->fd) : open(file->path, O_RDONLY), error);
    if (reader && contents_read(reader, contents, error))
        return reader;
    shard_file_close(reader);
    return NULL;
}

static bool move_edges(struct shard_file *file, struct edge_list *all, struct error *error)
{
    struct part *part = &file->part;
    const int64_t end = shard_first_row(part->index + 1, part->count, file->all_rows);
    if (part->first != shard_first_row(part->index, part->count, file->all_rows) || part->first + part->rows != end)
        return FAIL_CORRUPT(error, "its rows are not those of shard %" PRId64 "/%" PRId64, part->index, part->count);
    if (!GROW(all->edges, all->capacity, all->count + part->edges.count, error))
        return false;
    for (int64_t e = 0; e < part->edges.count; e++) {
        const struct edge edge = part->edges.edges[e];
        if (edge.from < part->first || edge.from >= end || edge.to < 0 || edge.to >= file->all_rows)
            return FAIL_CORRUPT(error, "an edge is out of range");
        all->edges[all->count++] = edge;
    }
    free(part->edges.edges);
    part->edges = (struct edge_list){0};
    return true;
}

static bool read_part(struct shard_file *file, struct reader *reader, struct error *error)
{
    struct bundle bundle;
    if (!bundle_read(&bundle, reader, (const char *[]){"part", NULL}, error))
        return false;
    struct part *part = bundle_get(&bundle, "part", &part_record, error);
    if (part) {
        file->all_rows = bundle.contents.rows;
        file->part = *part;
        *part = (struct part){0};
    }
    bundle_free(&bundle);
    return part;
}

static bool read_file(struct shard_file *file, struct edge_list *edges, struct error *error)
{
    const bool is_stdin = strcmp(file->path, "-") == 0;
    struct reader *reader = open_reader(is_stdin ? dup(STDIN_FILENO) : open(file->path, O_RDONLY), error);
    struct stat status;
    bool ok = reader;
    if (ok && (is_stdin || fstat(reader->fd, &status) != 0 || !S_ISREG(status.st_mode))) {
        reader->copy = file->spool = spool_open(error);
        ok = file->spool;
    }
    if (file->spool)
        file->spool->compression = COMPRESS_AUTO; /* so that deflated members stay so */
    ok = ok && read_part(file, reader, error) && move_edges(file, edges, error);
    shard_file_close(reader);
    return ok || FAIL_IN(error, "%s", file->path);
}

static const char *options_of(const struct shard_file *file)
{
    return buffer_text(&file->part.options);
}

static bool is_same_job(const struct shard_file *a, const struct shard_file *b)
{
    return a->part.count == b->part.count && a->all_rows == b->all_rows && a->part.digest == b->part.digest &&
           strcmp(options_of(a), options_of(b)) == 0 && strcmp(a->part.record, b->part.record) == 0;
}

static bool fail_foreign(const struct shard_file *odd, const struct shard_file *usual, struct error *error)
{
    if (odd->part.count != usual->part.count)
        error_set(error, "it is one of %" PRId64 " shards, not of %" PRId64, odd->part.count, usual->part.count);
    else if (strcmp(options_of(odd), options_of(usual)) != 0)
        error_set(error, "it was made by seep %s, not by seep %s", options_of(odd), options_of(usual));
    else
        error_set(error, "it was made from different input");
    for (char *tab = error->text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    return FAIL_IN(error, "%s is a foreign shard, not of the same job as %s", odd->path, usual->path);
}

/* The job of the majority is taken for the right one (Boyer and Moore's vote), so that the stray is the one named. */
static bool check_one_job(const struct shard_set *set, struct error *error)
{
    const struct shard_file *usual = set->file;
    for (int64_t f = 0, lead = 0; f < set->count; f++) {
        usual = lead == 0 ? &set->file[f] : usual;
        lead += is_same_job(usual, &set->file[f]) ? 1 : -1;
    }
    for (int64_t f = 0; f < set->count; f++)
        if (!is_same_job(usual, &set->file[f]))
            return fail_foreign(&set->file[f], usual, error);
    return true;
}

static int compare_files(const void *a, const void *b)
{
    return compare_int64s(&((const struct shard_file *)a)->part.index, &((const struct shard_file *)b)->part.index);
}

static bool check_each_once(const struct shard_set *set, struct error *error)
{
    const struct shard_file *file = set->file;
    const int64_t shards = file->part.count, missing = shards - set->count;
    for (int64_t f = 1; f < set->count; f++)
        if (file[f].part.index == file[f - 1].part.index)
            return FAIL(error, "shard %" PRId64 "/%" PRId64 " is repeated: it is both %s and %s", file[f].part.index,
                        shards, file[f - 1].path, file[f].path);
    struct buffer list = {0};
    for (int64_t index = 1, f = 0, named = 0; index <= shards && named < MOST_NAMED; index++)
        if (f < set->count && file[f].part.index == index)
            f++;
        else
            buffer_print(&list, "%s%" PRId64 "/%" PRId64, named++ ? ", " : "", index, shards);
    if (missing > MOST_NAMED)
        buffer_print(&list, " and %" PRId64 " more", missing - MOST_NAMED);
    error_set(error, "shard%s %s %s missing", plural(missing), buffer_text(&list), missing == 1 ? "is" : "are");
    buffer_free(&list);
    return missing == 0;
}

bool shard_set_read(struct shard_set *set, char *const *paths, int64_t count, struct error *error)
{
    *set = (struct shard_set){0};
    if (!ALLOCATE(set->file, count, error))
        return false;
    while (set->count < count) {
        struct shard_file *file = &set->file[set->count];
        file->path = paths[set->count++];
        if (!read_file(file, &set->edges, error))
            return false;
    }
    if (!check_one_job(set, error))
        return false;
    qsort(set->file, (size_t)count, sizeof *set->file, compare_files);
    return check_each_once(set, error);
}

void shard_set_free(struct shard_set *set)
{
    for (int64_t f = 0; f < set->count; f++) {
        spool_close(set->file[f].spool);
        part_record.free(&set->file[f].part);
    }
    free(set->file);
    free(set->edges.edges);
    *set = (struct shard_set){0};
}
