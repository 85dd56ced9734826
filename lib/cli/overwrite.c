#include "cli/overwrite.h"

#include "stream/member.h"
#include "text/cell.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The files that seep reads from a folder. */
#define FOLDER_ENDINGS "jpg|jpeg|jpe|jfif|png|pgm|ppm|pnm|webp|tif|tiff|txt|mtx|gz|"
#define FOLDER_NAMES "barcodes.tsv|features.tsv|genes.tsv|"

/* Where an output goes. */
struct target {
    const char *path; /* NULL for standard output */
    char option[64];  /* for messages */
    bool is_stream, exists;
    struct stat file; /* or its folder, if it does not exist yet */
};

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static const char *last_part(const char *path, char separator)
{
    return strrchr(path, separator) ? strrchr(path, separator) + 1 : path;
}

/* False for a pipe or a device, which holds nothing to lose. */
static bool find_target(const struct option_spec *spec, const char *path, struct target *target)
{
    char folder[PATH_MAX];
    *target = (struct target){.option = "standard output", .is_stream = spec->writes == WRITES_STREAM, .exists = true};
    if (!path || strcmp(path, "-") == 0)
        return fstat(STDOUT_FILENO, &target->file) == 0 && S_ISREG(target->file.st_mode);
    snprintf(target->option, sizeof target->option, "-%c%s", spec->letter ? spec->letter : '-',
             spec->letter ? "" : spec->name);
    target->path = path;
    target->exists = stat(path, &target->file) == 0;
    snprintf(folder, sizeof folder, "%s", path);
    return target->exists ? S_ISREG(target->file.st_mode) : stat(dirname(folder), &target->file) == 0;
}

static bool holds_stream(const char *path)
{
    char head[STREAM_SIGNATURE];
    FILE *file = fopen(path, "rbe");
    const size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    if (file)
        fclose(file);
    return size > 0 && stream_recognise(head, (int64_t)size);
}

static bool is_read_from(const struct stat *folder, const struct target *target)
{
    char path[PATH_MAX];
    struct stat above;
    if (!target->path || !realpath(target->path, path) || holds_stream(path) ||
        !(cell_is_among(cell_of(last_part(path, '.')), FOLDER_ENDINGS) ||
          cell_is_among(cell_of(last_part(path, '/')), FOLDER_NAMES)))
        return false;
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (stat(path, &above) == 0 && is_same_file(&above, folder))
            return true;
    }
    return false;
}

/* An input is "-", a file, FILE:NAME or a folder. */
static bool reads(const char *input, const struct target *target)
{
    char path[PATH_MAX];
    struct stat file;
    if (snprintf(path, sizeof path, "%s", input) >= PATH_MAX)
        return false;
    while (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &file) != 0 : stat(path, &file) != 0) {
        if (!strchr(path, ':'))
            return false;
        *strrchr(path, ':') = '\0';
    }
    return S_ISDIR(file.st_mode) ? is_read_from(&file, target) : is_same_file(&file, &target->file);
}

static bool is_given(const struct arguments *arguments, const char *option)
{
    int place = options_find(arguments->options, option);
    return place >= 0 && arguments->options->given[place];
}

static bool option_reads(const struct arguments *arguments, const struct option_spec *spec, const struct target *target)
{
    if (spec->writes != WRITES_NOTHING || strcmp(spec->placeholder, "FILE") != 0)
        return false;
    if (strcmp(spec->name, "labels") == 0 && target->path && !target->is_stream &&
        (is_given(arguments, "only-given") || is_given(arguments, "keep-inferred")))
        return false;
    if (strcmp(spec->name, "like") == 0 && target->path && target->is_stream && is_given(arguments, "add"))
        return false;
    for (int64_t i = 0; spec->kind == KIND_LIST && i < spec->list->count; i++)
        if (reads(names_at(spec->list, i), target))
            return true;
    if (spec->kind == KIND_LIST || !*spec->text)
        return false;
    bool is_rule = strcmp(spec->name, "sizes") == 0 && cell_is_among(cell_of(*spec->text), "auto|equal|labelled|");
    return !is_rule && reads(*spec->text, target);
}

static bool would_lose_input(const struct arguments *arguments, const struct target *target)
{
    const struct option_set *options = arguments->options;
    const char *operands = arguments->info->operands;
    bool is_over_stream = target->path && holds_stream(target->path);
    bool continues = target->is_stream && is_over_stream && !is_given(arguments, "shard");
    for (int i = 0; i < options->count; i++)
        if (option_reads(arguments, &options->specs[i], target))
            return true;
    for (int i = 0; i < arguments->operand_count; i++) {
        bool is_record = i == 0 && strstr(operands, "RECORD") && target->path && !is_over_stream;
        bool is_consulted = i == 0 && strstr(operands, "SAVED"); /* the output is about other rows */
        if (!is_record && (!continues || is_consulted) && reads(arguments->operands[i], target))
            return true;
    }
    return !continues && reads("-", target);
}

static bool collide(const struct target *a, const struct target *b)
{
    return a->exists == b->exists && is_same_file(&a->file, &b->file) &&
           (a->exists || strcmp(last_part(a->path, '/'), last_part(b->path, '/')) == 0);
}

bool overwrite_check(const struct arguments *arguments, struct error *error)
{
    struct target targets[MOST_OPTIONS];
    int count = 0;
    for (int i = 0; i < arguments->options->count; i++) {
        const struct option_spec *spec = &arguments->options->specs[i];
        bool is_main = spec->text == arguments->output_path;
        if (spec->writes != WRITES_NOTHING && (*spec->text || is_main) &&
            find_target(spec, *spec->text, &targets[count]))
            count++;
    }
    for (int i = 0; i < count; i++) {
        const struct target *target = &targets[i];
        /* The shell has already emptied the file of a `>`, and the reader will say so. */
        if (target->exists && target->file.st_size > 0 && would_lose_input(arguments, target))
            return FAIL(error, "%s is an input, and would be lost; write to another file",
                        target->path ? target->path : "the file on standard output");
        for (const struct target *other = targets; other < target; other++)
            if (collide(other, target))
                return FAIL(error, "%s and %s name the same file", other->option, target->option);
    }
    return true;
}
