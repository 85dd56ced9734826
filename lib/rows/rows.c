#include "rows/rows.h"

#include "base/memory.h"
#include "pack/source.h"
#include "picture/picture_file.h"

#include <string.h>
#include <sys/stat.h>

static const struct names *find_names(const struct bundle *bundle, const char *name)
{
    struct error absent;
    return bundle_get(bundle, name, &names_record, &absent);
}

struct row_records row_records_of(const struct bundle *bundle)
{
    return (struct row_records){.count = bundle->contents.rows,
                                .ids = find_names(bundle, "id"),
                                .text = find_names(bundle, "text"),
                                .pictures = find_names(bundle, "file"),
                                .source = find_names(bundle, SOURCE_RECORD),
                                .source_rows = find_names(bundle, SOURCE_ROW_RECORD),
                                .documents = find_names(bundle, SOURCE_FILE_RECORD)};
}

static bool is_there(const char *path)
{
    struct stat status;
    return *path == '/' && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool read_linked(const struct table_note *note, struct input *in, struct error *error)
{
    const struct table_origin *origin = &note->origin;
    if (!is_there(origin->path))
        return FAIL(error, "the table %s is needed, and is not there; put it back, or label it again", origin->path);
    struct source source;
    bool ok = source_open(origin->path, &source, error);
    source.member = *origin->member ? origin->member : NULL;
    ok = ok && source_load(&source, *origin->encoding ? origin->encoding : NULL, error) &&
         (!(origin->flags & NOTE_TRANSPOSED) || source.kind != SOURCE_TEXT || table_transpose(&source.in, error)) &&
         ((source.kind == SOURCE_TEXT && table_note_matches(note, &source.in)) ||
          FAIL(error, "the table %s has changed since it was packed; put it back, or label it again", origin->path));
    *in = source.in;
    in->name = origin->path;
    in->path = NULL;
    source.in = (struct input){0};
    source_free(&source);
    return ok;
}

static bool find_offsets(struct source_table *source, struct error *error)
{
    struct table *t = &source->table;
    int64_t count = 0;
    if (!ALLOCATE(source->offset, source->note.rows, error))
        return false;
    for (; count < source->note.rows && table_next(t, error); count++)
        source->offset[count] = t->splitter.row.at - t->start;
    return count == source->note.rows || FAIL(error, "%s does not have the rows that were packed from it", t->name);
}

static bool open_tables(struct rows *rows, struct error *error)
{
    const struct names *record = rows->records.source;
    struct table_note note;
    int64_t count = 0;
    for (int64_t place = 0; place < record->count; count++)
        if (!table_note_read(record, &place, &note, error))
            return false;
    if (!ALLOCATE(rows->tables, count, error))
        return false;
    for (int64_t place = 0; rows->table_count < count;) {
        struct source_table *source = &rows->tables[rows->table_count++];
        if (!table_note_read(record, &place, &source->note, error) ||
            !(source->note.pieces > 0 ? table_note_text(record, &source->note, &source->in, error)
                                      : read_linked(&source->note, &source->in, error)) ||
            !table_note_open(record, &source->note, &source->in, &source->table, error) || !find_offsets(source, error))
            return false;
        source->first_row = rows->table_rows;
        rows->table_rows += source->note.rows;
    }
    return true;
}

/* A last column without a name or a cell comes only from a trailing separator. */
static int64_t real_width(const struct table *t)
{
    return t->header.count > 0 && *names_at(&t->header, t->width - 1) ? t->width : t->least;
}

/* The column of this name that the table does not fill yet, or -1. */
static int64_t find_column(const struct rows *rows, const struct source_table *source, int64_t own, const char *name)
{
    for (int64_t k = 0; k < rows->columns.count; k++) {
        const int64_t c = (own + k) % rows->columns.count;
        if (source->column[c] < 0 && strcasecmp(names_at(&rows->columns, c), name) == 0)
            return c;
    }
    return -1;
}

/* Rows that were added later may have their columns in another order, and more or fewer of them. */
static bool match_columns(struct rows *rows, struct source_table *source, int64_t room, bool by_name,
                          struct error *error)
{
    const struct table *t = &source->table;
    if (!ALLOCATE(source->column, room, error))
        return false;
    for (int64_t c = 0; c < room; c++)
        source->column[c] = -1;
    for (int64_t own = 0, known = rows->columns.count; own < real_width(t); own++) {
        struct row_number number;
        const char *name = t->header.count > 0 ? names_at(&t->header, own) : row_id(NULL, own, &number);
        const int64_t c = by_name && known > 0 ? find_column(rows, source, own, name) : own < known ? own : -1;
        source->column[c >= 0 ? c : rows->columns.count] = own;
        if (c < 0 && !names_add(&rows->columns, name, error))
            return false;
    }
    return true;
}

static bool name_columns(struct rows *rows, struct error *error)
{
    int64_t room = 0;
    for (int64_t i = 0; i < rows->table_count; i++)
        room += rows->tables[i].table.width;
    bool ok = true;
    for (int has_header = 1; has_header >= 0; has_header--)
        for (int64_t i = 0; ok && i < rows->table_count; i++)
            if ((rows->tables[i].table.header.count > 0) == has_header)
                ok = match_columns(rows, &rows->tables[i], room, has_header, error);
    return ok;
}

bool rows_open(struct rows *rows, const struct row_records *records, struct error *error)
{
    *rows = (struct rows){.records = *records};
    if (records->source && !open_tables(rows, error))
        return false;
    if (records->source && (records->source_rows || rows->table_rows == records->count)) {
        rows->kind = ROWS_TABLE;
        return name_columns(rows, error);
    }
    rows->kind = records->pictures ? ROWS_PICTURES : records->text ? ROWS_TEXT : ROWS_UNKNOWN;
    return rows->kind == ROWS_UNKNOWN || names_add(&rows->columns, records->pictures ? "file" : "text", error);
}

struct source_table *rows_seek(struct rows *rows, int64_t row, struct error *error)
{
    const struct names *numbers = rows->records.source_rows;
    const int64_t number = !numbers ? row + 1 : row < numbers->count ? strtoll(names_at(numbers, row), NULL, 10) : 0;
    if (number < 1 || number > rows->table_rows) {
        error_set(error, "the stream's note of row %" PRId64 " is corrupt", row + 1);
        return NULL;
    }
    struct source_table *source = &rows->tables[rows->table_count - 1];
    while (source->first_row >= number)
        source--;
    struct table *t = &source->table;
    t->splitter.next.at = t->start + source->offset[number - 1 - source->first_row];
    return table_next(t, error) ? source : NULL;
}

bool rows_read(struct rows *rows, int64_t row, struct names *cells, struct error *error)
{
    cells->count = 0;
    buffer_truncate(&cells->text, 0);
    if (rows->kind == ROWS_TEXT)
        return names_add(cells, row < rows->records.text->count ? names_at(rows->records.text, row) : "", error);
    if (rows->kind == ROWS_PICTURES) {
        const char *path = rows_path(&rows->records, row, error);
        return path && names_add(cells, path, error);
    }
    const struct source_table *source = rows->kind == ROWS_TABLE ? rows_seek(rows, row, error) : NULL;
    bool ok = source || rows->kind == ROWS_UNKNOWN;
    for (int64_t c = 0; ok && source && c < rows->columns.count; c++) {
        const struct cell cell = source->column[c] < 0 ? cell_of("") : source->table.cells[source->column[c]];
        ok = names_add_bytes(cells, cell.text, cell.length, error);
    }
    return ok;
}

const char *rows_path(const struct row_records *records, int64_t row, struct error *error)
{
    if (records->pictures)
        return picture_files_path(records->pictures, row, error);
    const char *path = records->documents && row < records->documents->count ? names_at(records->documents, row) : NULL;
    if (path && is_there(path))
        return path;
    if (path)
        error_set(error, "the document %s is needed, and is not there; put it back, or label the folder again", path);
    else
        error_set(error, "the rows are not files of their own, as pictures or documents in a folder are");
    return NULL;
}

void rows_free(struct rows *rows)
{
    for (struct source_table *source = rows->tables; source && source < rows->tables + rows->table_count; source++) {
        table_free(&source->table);
        input_free(&source->in);
        free(source->offset);
        free(source->column);
    }
    free(rows->tables);
    names_free(&rows->columns);
    *rows = (struct rows){0};
}
