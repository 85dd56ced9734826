#include "singlecell/tenx.h"

#include "array/matrix_market.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "text/cell.h"
#include "text/text.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* What the three files' paths start with: the folder, and the sample's name if an archive has put one there. */
struct stem {
    char text[PATH_MAX];
};

struct path {
    char text[PATH_MAX + 32];
};

static bool find_file(const struct stem *stem, const char *name, struct path *path)
{
    snprintf(path->text, sizeof path->text, "%s%s", stem->text, name);
    if (access(path->text, F_OK) != 0)
        snprintf(path->text, sizeof path->text, "%s%s.gz", stem->text, name);
    return access(path->text, F_OK) == 0;
}

/* How many matrices the folder has: 0, 1, or 2 for more. Version 2 puts its own in a folder named for the genome. */
static int find_stem(const char *folder, bool may_descend, struct stem *stem)
{
    DIR *listing = opendir(folder);
    int found = 0, visible = 0;
    struct stem last = {""};
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name, *end = strstr(name, "matrix.mtx");
        if (name[0] == '.')
            continue;
        visible++;
        snprintf(last.text, sizeof last.text, "%s/%.*s", folder, (int)(end ? end - name : NAME_MAX), name);
        if (!end || (strcmp(end, "matrix.mtx") != 0 && strcmp(end, "matrix.mtx.gz") != 0))
            continue;
        found = found == 0 ? 1 : strcmp(stem->text, last.text) == 0 ? found : 2;
        *stem = last;
    }
    if (listing)
        closedir(listing);
    return found == 0 && visible == 1 && may_descend ? find_stem(last.text, false, stem) : found;
}

bool tenx_is_folder(const char *path)
{
    struct stem stem;
    return find_stem(path, true, &stem) > 0;
}

/* Append each line's first fields to the lists. A field that a line lacks repeats its first. */
static bool read_fields(const char *path, struct names *const *lists, int64_t count, struct error *error)
{
    struct input in = {0};
    bool ok = input_read(path, &in, error) && text_decode(&in, NULL, error);
    /* Tabs separate them, unless a spreadsheet has saved the file. */
    const char *ends = !ok || count == 1 || strchr(in.bytes, '\t') ? "\t\r\n"
                       : strchr(in.bytes, ';')                     ? ";\r\n"
                                                                   : ",\r\n";
    for (const char *line = in.bytes; ok && *line; line = text_next_line(text_line_end(line))) {
        const char *at = line, *end = text_line_end(line);
        struct cell first = cell_trimmed((struct cell){line, (int64_t)strcspn(line, ends)});
        for (int64_t k = 0; ok && first.length > 0 && k < count; k++) {
            int64_t length = (int64_t)strcspn(at, ends);
            struct cell field = cell_trimmed((struct cell){at, length});
            field = field.length > 0 ? field : first;
            /* R's write.table adds quotes. */
            if (field.length > 1 && field.text[0] == '"' && field.text[field.length - 1] == '"')
                field = (struct cell){field.text + 1, field.length - 2};
            ok = names_add_bytes(lists[k], field.text, field.length, error) || FAIL_IN(error, "%s", path);
            at += length + (at + length < end);
        }
    }
    input_free(&in);
    return ok;
}

bool tenx_read_folder(const char *path, struct assay *out, struct error *error)
{
    struct stem stem;
    struct path matrix, barcodes, features;
    if (find_stem(path, true, &stem) != 1 || !find_file(&stem, "matrix.mtx", &matrix))
        return FAIL(error, "%s holds several matrices; give each sample's three files a folder of their own", path);
    if (!find_file(&stem, "barcodes.tsv", &barcodes))
        return FAIL(error, "%s has no barcodes.tsv beside it, to name the cells", matrix.text);
    if (!find_file(&stem, "features.tsv", &features) && !find_file(&stem, "genes.tsv", &features))
        return FAIL(error, "%s has no features.tsv or genes.tsv beside it, to name the genes", matrix.text);
    struct names types = {0};
    bool ok = read_fields(barcodes.text, (struct names *[]){&out->cells}, 1, error) &&
              read_fields(features.text, (struct names *[]){&out->gene_ids, &out->genes, &types}, 3, error) &&
              matrix_market_read_columns(matrix.text, out->genes.count, out->cells.count, &out->x, error) &&
              tenx_keep_genes(out, &types, error);
    names_free(&types);
    return ok;
}
