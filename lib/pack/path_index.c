#include "pack/path_index.h"

#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

struct file_identity {
    int64_t device, inode, row;
};

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

bool path_has_extension(struct cell path)
{
    for (int64_t i = path.length - 2; i > 0 && !is_separator(path.text[i]); i--)
        if (path.text[i] == '.')
            return isalpha((unsigned char)path.text[i + 1]);
    return false;
}

/* ./a//b/../c.png becomes "c.png/a/", so that a path's ending is a prefix of its key. */
static void make_key(struct cell path, struct buffer *key)
{
    buffer_truncate(key, 0);
    for (int64_t end = path.length, first, to_skip = 0; end > 0; end = first - 1) {
        for (first = end; first > 0 && !is_separator(path.text[first - 1]);)
            first--;
        struct cell part = {path.text + first, end - first};
        if (part.length == 0 || cell_equals(part, "."))
            continue;
        if (cell_equals(part, ".."))
            to_skip++;
        else if (to_skip > 0)
            to_skip--;
        else
            buffer_print(key, "%.*s/", (int)part.length, part.text);
    }
}

static int compare_keys(const void *a, const void *b, void *keys)
{
    return strcmp(names_at(keys, *(const int64_t *)a), names_at(keys, *(const int64_t *)b));
}

static bool sort_keys(struct path_index *index, struct error *error)
{
    struct buffer key = {0};
    bool ok = ALLOCATE(index->order, index->ids->count, error);
    for (int64_t row = 0; ok && row < index->ids->count; row++) {
        index->order[row] = row;
        make_key(cell_of(names_at(index->ids, row)), &key);
        ok = buffer_check(&key, error) && names_add(&index->keys, buffer_text(&key), error);
    }
    buffer_free(&key);
    if (ok) {
        qsort_r(index->order, (size_t)index->ids->count, sizeof *index->order, compare_keys, &index->keys);
        return true;
    }
    path_index_free(index);
    return false;
}

/* The key at a place in the order, or "" past the end. */
static const char *key_at(const struct path_index *index, int64_t place)
{
    return place < index->keys.count ? names_at(&index->keys, index->order[place]) : "";
}

/* The first place whose key is not before these bytes. */
static int64_t lower_bound(const struct path_index *index, const char *key, int64_t length)
{
    int64_t low = 0, high = index->keys.count;
    while (low < high) {
        int64_t middle = (low + high) / 2;
        if (strncmp(key_at(index, middle), key, (size_t)length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool identify(const char *path, struct file_identity *file)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *file = (struct file_identity){.device = (int64_t)status.st_dev, .inode = (int64_t)status.st_ino};
    return true;
}

static int compare_files(const void *a, const void *b)
{
    const struct file_identity *first = a, *second = b;
    return first->device != second->device ? compare_int64s(&first->device, &second->device)
                                           : compare_int64s(&first->inode, &second->inode);
}

/* The one row that is this file on disk, or -1. */
static bool find_file(struct path_index *index, const struct file_identity *file, int64_t *row, struct error *error)
{
    if (!index->files) {
        if (!ALLOCATE(index->files, index->ids->count, error))
            return false;
        for (int64_t i = 0; i < index->ids->count; i++)
            if (identify(names_at(index->ids, i), &index->files[index->file_count]))
                index->files[index->file_count++].row = i;
        qsort(index->files, (size_t)index->file_count, sizeof *index->files, compare_files);
    }
    const struct file_identity *first = index->files, *end = first + index->file_count;
    const struct file_identity *at = bsearch(file, first, (size_t)index->file_count, sizeof *first, compare_files);
    bool is_alone = at && (at == first || compare_files(at - 1, at)) && (at + 1 == end || compare_files(at + 1, at));
    *row = is_alone ? at->row : -1;
    return true;
}

/* Up to two rows whose paths end in the key's path. One that is equal to it stands alone. */
static int find_longer(const struct path_index *index, struct cell key, int64_t rows[2])
{
    int count = 0;
    int64_t place = lower_bound(index, key.text, key.length);
    for (; count < 2 && strncmp(key_at(index, place + count), key.text, (size_t)key.length) == 0; count++)
        rows[count] = index->order[place + count];
    return count == 2 && cell_equals(key, key_at(index, place)) && !cell_equals(key, key_at(index, place + 1)) ? 1
                                                                                                               : count;
}

/* The row whose path is the longest ending of the key's path, or -1. */
static int64_t find_shorter(const struct path_index *index, struct cell key)
{
    for (key.length--; key.length > 0; key.length--)
        if (key.text[key.length - 1] == '/') {
            int64_t place = lower_bound(index, key.text, key.length);
            if (cell_equals(key, key_at(index, place)))
                return index->order[place];
        }
    return -1;
}

static bool find_path(struct path_index *index, const char *path, struct cell key, int64_t *row, struct error *error)
{
    int64_t rows[2] = {-1, -1};
    int count = find_longer(index, key, rows);
    struct file_identity file = {0}, other;
    /* A bare name is not relative to the working folder, so a file there says nothing about it. */
    bool is_on_disk = strchr(path, '/') && identify(path, &file);
    *row = -1;
    if (is_on_disk && !find_file(index, &file, row, error))
        return false;
    if (*row >= 0)
        return true;
    if (count == 2)
        return FAIL(error, "the id '%s' could be '%s' or '%s'; give more of its path", shown(path).text,
                    shown(names_at(index->ids, rows[0])).text, shown(names_at(index->ids, rows[1])).text);
    *row = count == 1 ? rows[0] : find_shorter(index, key);
    if (count == 0 && *row >= 0 && is_on_disk && identify(names_at(index->ids, *row), &other) &&
        compare_files(&file, &other) != 0)
        *row = -1;
    return true;
}

bool path_index_find(struct path_index *index, struct cell path, int64_t *row, struct error *error)
{
    char text[PATH_MAX];
    *row = -1;
    if (path.length >= PATH_MAX)
        return true;
    snprintf(text, sizeof text, "%.*s", (int)path.length, path.text);
    struct buffer key = {0};
    make_key(path, &key);
    bool ok = buffer_check(&key, error) && (index->order || sort_keys(index, error)) &&
              (key.size == 0 || find_path(index, text, cell_of(buffer_text(&key)), row, error));
    buffer_free(&key);
    return ok;
}

void path_index_free(struct path_index *index)
{
    names_free(&index->keys);
    free(index->order);
    free(index->files);
    *index = (struct path_index){.ids = index->ids};
}
