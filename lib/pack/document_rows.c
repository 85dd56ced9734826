#include "pack/document_rows.h"

#include "base/memory.h"
#include "base/report.h"
#include "pack/id_lookup.h"
#include "picture/folder.h"
#include "table/column_step.h"
#include "text/prose.h"
#include "text/text.h"

#include <limits.h>
#include <string.h>

static bool chooses_columns(const struct pack_options *how)
{
    return how->id_column || how->label_column || how->ignore.count > 0 || how->categorical.count > 0 ||
           how->text_columns.count > 0 || how->transpose || how->header == HEADER_YES;
}

static bool has_only_text(const struct fit_step *like)
{
    bool has_text = false;
    for (int64_t k = AT_ROLE; k < like->count; k += NUMBERS_A_COLUMN) {
        double role = like->numbers[k];
        if (role != ROLE_TEXT && role != ROLE_IGNORED && role != ROLE_ID && role != ROLE_LABEL)
            return false;
        has_text |= role == ROLE_TEXT;
    }
    return has_text;
}

/* Documents are recorded as a table of one column, so that --like can pass between the two forms. */
static bool record_column(struct dataset *data, const struct document_sources *from, struct error *error)
{
    const char *name = from->at->in.name;
    if (chooses_columns(from->how) || from->how->resize)
        return FAIL(error, "%s holds documents, so the options for columns and images do not apply", name);
    if (from->how->like && !(from->like && has_only_text(from->like)))
        return FAIL(error, "%s holds only text, and the rows behind --like hold something else", name);
    struct fit_step *step = fit_add(&data->fit, COLUMN_STEP, NUMBERS_A_COLUMN, error);
    if (step)
        step->numbers[AT_ROLE] = ROLE_TEXT;
    data->rows = data->text.count;
    return step && names_add(&step->words, "", error);
}

static bool ends_in(const char *name, const char *ending)
{
    const char *found = strcasestr(name, ending);
    return found && (!found[strlen(ending)] || strcasecmp(found + strlen(ending), ".gz") == 0);
}

static bool names_text_column(const struct table *t, const struct fit_step *like)
{
    for (int64_t c = 0; like && c < t->header.count; c++)
        if (names_find(&like->words, names_at(&t->header, c)) >= 0)
            return true;
    return table_column(t, TEXT_WORDS) >= 0;
}

static bool holds_lines(const struct table *t, const struct input *in, const struct fit_step *like)
{
    /* Only in a CSV file do quotes hold a cell together, and is an unknown word above the sentences a header. */
    bool is_csv = ends_in(in->name, ".csv") || ends_in(in->name, ".tsv");
    if (names_text_column(t, like) || (is_csv && (in->bytes[0] == '"' || strstr(in->bytes, "\n\""))))
        return false;
    if (table_is_sentences(t) && (t->header.count == 0 || ends_in(in->name, ".txt")))
        return true;
    /* A few new lines may be too short to look like sentences. */
    return like && has_only_text(like) && !is_csv && (t->width <= 1 || t->splitter.separator != '\t') &&
           (ends_in(in->name, ".txt") || t->width <= 1 || t->splitter.separator == ' ');
}

bool documents_are_lines(const struct document_sources *from)
{
    if (chooses_columns(from->how))
        return false;
    const struct input *in = &from->at->in;
    for (int64_t i = 1; i < from->count; i++)
        in = from->at[i].in.size > in->size ? &from->at[i].in : in;
    struct table t;
    struct error read_again;
    bool are_lines = table_open(&t, in, from->how->header, from->like ? &from->like->words : NULL, &read_again) &&
                     holds_lines(&t, in, from->like);
    table_free(&t);
    return are_lines;
}

static bool add_lines(const struct input *in, struct names *text, struct error *error)
{
    int64_t line = 1;
    for (const char *p = in->bytes, *end; *p; p = text_next_line(end), line++) {
        end = text_line_end(p);
        const struct cell words = cell_trimmed((struct cell){p, end - p});
        if (!names_add_bytes(text, words.text, words.length, error))
            return FAIL_IN(error, "%s: line %" PRId64, in->name, line);
    }
    return true;
}

bool document_lines_read(struct dataset *data, const struct document_sources *from, struct error *error)
{
    for (int64_t i = 0; i < from->count; i++) {
        if (from->at[i].kind != SOURCE_TEXT)
            return FAIL(error, "%s is no text file, for --lines", from->at[i].in.name);
        if (!add_lines(&from->at[i].in, &data->text, error))
            return false;
    }
    const char *name = from->at->in.name;
    if (data->text.count == 0)
        return FAIL(error, "%s is empty", name);
    if (!from->how->lines && from->count > 1)
        notice("each of the %" PRId64 " lines is read as a document; for a document a file, name the files' folder",
               data->text.count);
    else if (!from->how->lines && !from->like)
        notice("%s: each line is read as a document; if the first is a header, give --header yes", name);
    return record_column(data, from, error);
}

bool documents_are_files(const struct document_sources *from)
{
    struct folder_census census = {0};
    for (int64_t i = 0; i < from->count; i++) {
        const struct source *source = &from->at[i];
        if (source->kind != SOURCE_IMAGES && !(from->how->folder_labels && ends_in(source->path, ".txt")))
            return false;
        folder_count(source->path, &census);
    }
    /* Pictures often come with a .txt file each, and with a few more. */
    return !from->how->lines && census.texts > 2 * census.pictures + 2 * (census.pictures > 0);
}

static bool add_file(const char *path, const char *encoding, struct names *text, struct error *error)
{
    struct input in;
    bool ok = input_read(path, &in, error) && text_decode(&in, encoding, error) &&
              (names_add_bytes(text, in.bytes, in.size, error) || FAIL_IN(error, "%s", path));
    input_free(&in);
    return ok;
}

static bool add_path(const char *name, struct names *paths, struct error *error)
{
    char path[PATH_MAX];
    return names_add(paths, realpath(name, path) ? path : name, error);
}

static bool add_files(struct dataset *data, const struct pack_options *how, struct error *error)
{
    const int64_t count = data->ids.count;
    if (!ALLOCATE(data->sound_rows, count, error))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (add_file(names_at(&data->ids, i), how->encoding, &data->text, error))
            data->sound_rows[data->text.count - 1] = i;
        else if (buffer_check(&data->text.text, error))
            notice("%s", error->text);
        else
            return false;
    for (int64_t i = 0; how->keep_rows != KEEP_NEVER && i < count && i < data->text.count; i++)
        if (!add_path(names_at(&data->ids, data->sound_rows[i]), &data->documents, error))
            return false;
    return folder_judge_faults(count, data->text.count, "document", how->skip_bad, error);
}

bool document_files_read(struct dataset *data, const struct document_sources *from, struct error *error)
{
    struct folder folder = {.of_texts = true};
    bool ok = true;
    for (int64_t i = 0; ok && i < from->count; i++)
        ok = folder_list(&folder, from->at[i].path, error);
    ok = ok && ids_check(&folder.paths, error) &&
         (!from->how->folder_labels || folder_labels(&folder, &data->own_labels, error));
    data->ids = folder.paths;
    names_free(&folder.subfolders);
    ok = ok && add_files(data, from->how, error) && record_column(data, from, error);
    data->rows = data->ids.count;
    return ok;
}
