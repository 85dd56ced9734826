#include "picture/folder.h"

#include "base/memory.h"
#include "base/report.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_ending(const char *name, const char *const *endings)
{
    const char *dot = strrchr(name, '.');
    while (dot && *endings && strcasecmp(dot + 1, *endings) != 0)
        endings++;
    return dot && *endings;
}

bool folder_is_camera_raw(const char *name)
{
    return has_ending(name, (const char *[]){"dng", "cr2", "cr3", "nef", "arw", "orf", "raf", "rw2", NULL});
}

static bool is_named_like_image(const char *name)
{
    return has_ending(
        name, (const char *[]){"png", "jpg", "jpeg", "jpe", "jfif", "webp", "tif", "tiff", "pgm", "ppm", "pnm", NULL});
}

/* Pictures that cannot be decoded. They are listed all the same, so that no row goes missing unnoticed. */
static bool is_named_like_foreign_image(const char *name)
{
    return has_ending(name, (const char *[]){"heic", "heif", "avif", "gif", "bmp", "jxl", "jp2", "pbm", NULL}) ||
           folder_is_camera_raw(name);
}

/* As when a camera saves 1.JPG beside 1.CR2, or the user has converted 1.heic. */
static bool has_readable_copy(const char *path)
{
    static const char *const endings[] = {"jpg", "JPG", "jpeg", "JPEG", "png", "PNG", "webp", "tif", "tiff"};
    const int stem = (int)(strrchr(path, '.') - path);
    bool found = false;
    for (size_t i = 0; !found && i < sizeof endings / sizeof *endings; i++) {
        char copy[PATH_MAX];
        found = snprintf(copy, sizeof copy, "%.*s.%s", stem, path, endings[i]) < PATH_MAX && access(copy, F_OK) == 0;
    }
    return found;
}

static bool opens_like_image(const char *path)
{
    char opening[INPUT_OPENING];
    FILE *file = fopen(path, "rbe");
    const struct input in = {.bytes = opening, .size = file ? (int64_t)fread(opening, 1, sizeof opening, file) : 0};
    if (file)
        fclose(file);
    return picture_recognise(&in);
}

static bool is_picture(const FTSENT *entry)
{
    if (!strchr(entry->fts_name, '.'))
        return opens_like_image(entry->fts_path);
    return is_named_like_image(entry->fts_name) ||
           (is_named_like_foreign_image(entry->fts_name) && !has_readable_copy(entry->fts_path));
}

static bool is_named_like_text(const char *name)
{
    return has_ending(name, (const char *[]){"txt", NULL});
}

static bool skip_hidden(FTS *walk, FTSENT *entry)
{
    const bool is_hidden = entry->fts_level > 0 && entry->fts_name[0] == '.';
    if (is_hidden)
        fts_set(walk, entry, FTS_SKIP);
    return is_hidden;
}

void folder_count(char *path, struct folder_census *census)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return;
    for (FTSENT *entry; (entry = fts_read(walk));)
        if (!skip_hidden(walk, entry) && entry->fts_info == FTS_F) {
            census->texts += is_named_like_text(entry->fts_name);
            census->pictures += is_picture(entry);
        }
    fts_close(walk);
}

bool folder_judge_faults(int64_t count, int64_t sound, const char *noun, bool skips_bad, struct error *error)
{
    const int64_t bad = count - sound;
    if (sound == 0)
        return FAIL(error, "no %s can be read", noun);
    if (bad > 0 && !skips_bad)
        return FAIL(error, "%" PRId64 " of the %" PRId64 " %ss cannot be read; --skip-bad goes on without %s", bad,
                    count, noun, bad == 1 ? "it" : "them");
    if (bad > 0)
        notice("left out %" PRId64 " of the %" PRId64 " %ss, with any labels that they have", bad, count, noun);
    return true;
}

bool folder_recognise(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (S_ISDIR(status.st_mode) || is_named_like_image(path) || is_named_like_foreign_image(path));
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return compare_naturally((*a)->fts_name, (*b)->fts_name);
}

/* Files that are passed over. */
struct other_files {
    int64_t count;
    char first[256];
};

static bool visit(FTS *walk, FTSENT *entry, struct folder *folder, struct other_files *others, struct error *error)
{
    int kind = entry->fts_info;
    if (skip_hidden(walk, entry))
        return true;
    if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
        return FAIL(error, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
    if (kind == FTS_D || kind == FTS_DP || kind == FTS_DC)
        return true;
    if (kind != FTS_DEFAULT && (folder->of_texts ? is_named_like_text(entry->fts_name) : is_picture(entry)))
        return names_add(&folder->paths, entry->fts_path, error) &&
               names_add(&folder->subfolders, entry->fts_level > 1 ? entry->fts_parent->fts_name : "", error);
    if (others->count++ == 0)
        snprintf(others->first, sizeof others->first, "%s", entry->fts_path);
    return true;
}

static bool walk_tree(char *root, struct folder *folder, struct other_files *others, struct error *error)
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
    struct other_files others = {0};
    int64_t before = folder->paths.count;
    bool ok = root ? walk_tree(root, folder, &others, error) : FAIL(error, "out of memory");
    free(root);
    if (ok && others.count > 0)
        notice("passed over %" PRId64 " file%s not named as %s: %s%s", others.count, plural(others.count),
               folder->of_texts ? ".txt" : PICTURE_FORMATS, others.first, others.count > 1 ? " and more" : "");
    return ok && (folder->paths.count > before ||
                  FAIL(error, "%s holds no %s", path, folder->of_texts ? ".txt files" : PICTURE_FORMATS " images"));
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
    return differ || FAIL(error, "--folder-labels needs a folder for each class, but all the files are in one");
}
