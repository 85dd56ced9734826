#include "rows/class_folders.h"

#include "base/memory.h"
#include "picture/picture_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Of a name, which leaves room for a number and an ending. */
enum { LONGEST_STEM = 200, LONGEST_ENDING = 16 };

struct name {
    char text[NAME_MAX + 1];
};

bool class_folders_check_target(const char *folder, struct error *error)
{
    char above[PATH_MAX];
    snprintf(above, sizeof above, "%s", folder);
    DIR *listing = opendir(folder);
    if (!listing)
        return (errno == ENOENT && access(dirname(above), W_OK | X_OK) == 0) ||
               FAIL(error, "--folders: %s: %s", folder, strerror(errno));
    bool is_empty = true;
    for (const struct dirent *entry; is_empty && (entry = readdir(listing));)
        is_empty = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0;
    closedir(listing);
    return is_empty || FAIL(error, "--folders: %s is not empty; name a new folder", folder);
}

bool class_folders_check_rows(const struct row_records *records, struct error *error)
{
    for (int64_t i = 0; i < records->count; i++)
        if (!rows_path(records, i, error))
            return false;
    return true;
}

/* One part of a path, which is not hidden. A number above 1 tells it from others. */
static struct name safe_name(const char *stem, int64_t length, int64_t number, const char *ending)
{
    struct name name = {"_"};
    int at = 0;
    for (; at < length && (at < LONGEST_STEM || (at < LONGEST_STEM + 3 && (stem[at] & 0xc0) == 0x80)); at++) {
        const bool is_unsafe = stem[at] == '/' || stem[at] == '\\' || (unsigned char)stem[at] < ' ';
        name.text[at] = is_unsafe || (at == 0 && stem[at] == '.') ? '_' : stem[at];
    }
    at += at == 0;
    if (number > 1)
        at += snprintf(name.text + at, sizeof name.text - (size_t)at, "-%" PRId64, number);
    snprintf(name.text + at, sizeof name.text - (size_t)at, "%s", ending);
    return name;
}

static bool make_folder(int top, const char *class, struct name *name)
{
    for (int64_t number = 1;; number++) {
        *name = safe_name(class, (int64_t)strlen(class), number, "");
        if (mkdirat(top, name->text, 0777) == 0)
            return true;
        if (errno != EEXIST)
            return false;
    }
}

/* A name that is taken gets the row's number, so that many files of one name cost no search. */
static bool make_link(int top, const struct name *folder, const char *path, int64_t row)
{
    const char *file = strrchr(path, '/') + 1, *dot = strrchr(file, '.');
    const char *ending = dot && strlen(dot) <= LONGEST_ENDING ? dot : file + strlen(file);
    char place[2 * sizeof(struct name)];
    for (int64_t number = 1;; number = number <= row ? row + 1 : number + 1) {
        snprintf(place, sizeof place, "%s/%s", folder->text, safe_name(file, ending - file, number, ending).text);
        if (symlinkat(path, top, place) == 0)
            return true;
        if (errno != EEXIST)
            return false;
    }
}

static const char *checked_path(const struct row_records *records, int64_t row)
{
    struct error already_met;
    struct picture_file picture = {.path = "/"};
    if (!records->pictures)
        return names_at(records->documents, row);
    picture_files_at(records->pictures, row, &picture, &already_met);
    return picture.path;
}

bool class_folders_make(const char *folder, const struct row_records *records, const struct scores *f,
                        const struct labels *y, double min_confidence, struct error *error)
{
    struct name *names, rest = {""};
    if (!ALLOCATE(names, f->classes.count, error))
        return false;
    const int top = mkdir(folder, 0777) == 0 || errno == EEXIST ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    bool ok = top >= 0;
    for (int64_t c = 0; ok && c < f->classes.count; c++)
        ok = make_folder(top, names_at(&f->classes, c), &names[c]);
    for (int64_t i = 0; ok && i < f->rows; i++) {
        const int32_t class = prediction_of(f, y, i, min_confidence).label;
        ok = (class != UNKNOWN || *rest.text || make_folder(top, "unsure", &rest)) &&
             make_link(top, class == UNKNOWN ? &rest : &names[class], checked_path(records, i), i);
    }
    ok = ok || FAIL(error, "--folders: cannot make the links in %s: %s", folder, strerror(errno));
    if (top >= 0)
        close(top);
    free(names);
    return ok;
}
