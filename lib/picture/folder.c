#include "picture/folder.h"

#include "base/memory.h"
#include "base/report.h"

#include <errno.h>
#include <fts.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool has_ending(const char *name, const char *const *endings)
{
    const char *dot = strrchr(name, '.');
    while (dot && *endings && strcasecmp(dot + 1, *endings) != 0)
        endings++;
    return dot && *endings;
}

static bool is_named_like_image(const char *name)
{
    return has_ending(name, (const char *[]){"png", "jpg", "jpeg", "jpe", "jfif", "pgm", "ppm", "pnm", NULL});
}

bool folder_recognise(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (S_ISDIR(status.st_mode) || is_named_like_image(path));
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return compare_naturally((*a)->fts_name, (*b)->fts_name);
}

/* Files that are passed over. */
struct others {
    int64_t count;
    char first[256];
};

static bool visit(FTS *walk, FTSENT *entry, struct folder *folder, struct others *others, struct error *error)
{
    int kind = entry->fts_info;
    if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
        return FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
    if (kind == FTS_D || kind == FTS_DP || kind == FTS_DC)
        return true;
    if (kind != FTS_DEFAULT && is_named_like_image(entry->fts_name))
        return names_add(&folder->paths, entry->fts_path, error) &&
               names_add(&folder->subfolders, entry->fts_level > 1 ? entry->fts_parent->fts_name : "", error);
    if (others->count++ == 0)
        snprintf(others->first, sizeof others->first, "%s", entry->fts_path);
    return true;
}

static bool walk_tree(char *root, struct folder *folder, struct others *others, struct error *error)
{
    FTS *walk = fts_open((char *[]){root, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_entries);
    if (!walk)
        return FAIL(error, "%s: %s", root, strerror(errno));
    bool ok = true;
    for (FTSENT *entry; ok && (entry = fts_read(walk));)
        ok = visit(walk, entry, folder, others, error);
    if (ok && errno)
        ok = FAIL(error, "%s: %s", root, strerror(errno));
    fts_close(walk);
    return ok;
}

bool folder_list(struct folder *folder, const char *path, struct error *error)
{
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/')
        length--;
    char *root = strndup(path, length);
    struct others others = {0};
    int64_t before = folder->paths.count;
    bool ok = root ? walk_tree(root, folder, &others, error) : FAIL(error, "out of memory");
    free(root);
    if (ok && others.count > 0)
        notice("passed over %" PRId64 " file%s not named as PNG, JPEG or PGM: %s%s", others.count, plural(others.count),
               others.first, others.count > 1 ? " and more" : "");
    return ok && (folder->paths.count > before || FAIL(error, "%s holds no PNG, JPEG or PGM images", path));
}

/* By content, since a PNG file is often named .jpg. */
bool picture_decode(const struct input *in, struct picture *out, struct error *error)
{
    *out = (struct picture){0};
    if (input_starts_with(in, "\x89PNG", 4))
        return png_decode(in, out, error);
    if (input_starts_with(in, "\xff\xd8", 2))
        return jpeg_decode(in, out, error);
    if (in->size >= 2 && in->bytes[0] == 'P' && in->bytes[1] && strchr("2356", in->bytes[1]))
        return pgm_decode(in, out, error);
    return FAIL(error, "whatever its name, this is not a PNG, JPEG or PGM image");
}

static bool load_picture(const char *path, struct picture_size resize, struct picture *out, struct error *error)
{
    struct input in;
    if (!input_read(path, &in, error))
        return false;
    bool ok = picture_decode(&in, out, error);
    input_free(&in);
    if (ok && resize.width > 0) {
        struct picture full = *out;
        ok = picture_resample(&full, resize, out, error);
        free(full.values);
    }
    return ok || FAIL_IN(error, "%s", path);
}

/* The error is that of the first bad file, however the threads ran. */
static bool load_pictures(const struct names *paths, struct picture_size resize, struct picture *pictures,
                          struct error *error)
{
    _Atomic int64_t first_bad = paths->count, bytes = 0;
    int64_t room = memory_limit() / 2;
    struct progress progress;
    progress_start(&progress, "reading images", paths->count);
#pragma omp parallel for schedule(dynamic, 4)
    for (int64_t i = 0; i < paths->count; i++) {
        struct error own;
        if (i > first_bad)
            continue;
        bool ok = load_picture(names_at(paths, i), resize, &pictures[i], &own);
        if (ok && atomic_fetch_add(&bytes, image_size(pictures[i].shape) * element_size(pictures[i].type)) > room)
            ok = FAIL(&own, "the images fill %s, half of the memory available; make them smaller with --resize WxH",
                      size_text((double)room).text);
#pragma omp critical
        if (!ok && i < first_bad) {
            first_bad = i;
            *error = own;
        }
        progress_add(&progress, 1);
    }
    progress_end(&progress);
    return first_bad == paths->count;
}

/* Grey goes to every channel, and 8 bits stretch to 16. */
static void copy_widening(const struct picture *from, const struct picture *to)
{
    int64_t count = image_size(to->shape), repeats = to->shape.channels / from->shape.channels;
    const uint8_t *narrow = from->values;
    const uint16_t *wide = from->values;
    if (repeats == 1 && from->type == to->type)
        memcpy(to->values, from->values, (size_t)(count * element_size(to->type)));
    else if (to->type == ELEMENT_U8)
        for (int64_t i = 0; i < count; i++)
            ((uint8_t *)to->values)[i] = narrow[i / 3];
    else
        for (int64_t i = 0; i < count; i++)
            ((uint16_t *)to->values)[i] =
                from->type == ELEMENT_U8 ? (uint16_t)(257 * narrow[i / repeats]) : wide[i / repeats];
}

static bool join_pictures(struct picture *pictures, int64_t count, struct images *images, struct error *error)
{
    int32_t channels = 1;
    images->type = ELEMENT_U8;
    for (int64_t i = 0; i < count; i++) {
        channels = pictures[i].shape.channels > 1 ? 3 : channels;
        images->type = pictures[i].type == ELEMENT_U16 ? ELEMENT_U16 : images->type;
    }
    for (int64_t i = 0; i < count; i++) {
        if (!images_add(images, (struct image_shape){pictures[i].shape.height, pictures[i].shape.width, channels},
                        error))
            return false;
        struct picture place = images_view(images, i);
        copy_widening(&pictures[i], &place);
        free(pictures[i].values);
        pictures[i].values = NULL;
    }
    return true;
}

bool folder_load(struct folder *folder, struct picture_size resize, struct error *error)
{
    struct picture *pictures;
    int64_t count = folder->paths.count;
    if (!ALLOCATE(pictures, count, error))
        return false;
    bool ok = load_pictures(&folder->paths, resize, pictures, error) &&
              join_pictures(pictures, count, &folder->images, error);
    for (int64_t i = 0; i < count; i++)
        free(pictures[i].values);
    free(pictures);
    return ok;
}

static bool add_holder(const char *path, struct names *labels, struct error *error)
{
    const char *end = strrchr(path, '/');
    const char *start = end = end ? end : path;
    while (start > path && start[-1] != '/')
        start--;
    return names_add_bytes(labels, start, end - start, error);
}

bool folder_labels(const struct folder *folder, struct names *labels, struct error *error)
{
    for (int64_t i = 0; i < folder->subfolders.count; i++)
        if (*names_at(&folder->subfolders, i))
            return names_copy(&folder->subfolders, labels, error);
    bool differ = false;
    for (int64_t i = 0; i < folder->paths.count; i++) {
        if (!add_holder(names_at(&folder->paths, i), labels, error))
            return false;
        differ |= strcmp(names_at(labels, i), names_at(labels, 0)) != 0;
    }
    return differ || FAIL(error, "--folder-labels needs a folder for each class, but all the images are in one");
}

void folder_free(struct folder *folder)
{
    images_free(&folder->images);
    names_free(&folder->paths);
    names_free(&folder->subfolders);
}
