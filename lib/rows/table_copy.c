#include "rows/table_copy.h"

#include <string.h>

bool tables_can_be_copied(const struct rows *rows)
{
    const struct source_table *first = rows->tables;
    for (int64_t i = 0; rows->kind == ROWS_TABLE && i < rows->table_count; i++) {
        const struct table_note *note = &first[i].note;
        if (note->origin.flags & (NOTE_ARFF | NOTE_CONVERTED | NOTE_TRANSPOSED) || note->least == 1 ||
            note->separator != first->note.separator || note->width != first->note.width ||
            strcmp(note->origin.encoding, first->note.origin.encoding) != 0 ||
            (note->names > 0 && !names_equal(&first[i].table.header, &first->table.header)))
            return false;
    }
    return rows->kind == ROWS_TABLE;
}

static void copy_to(struct table_copy *copy, const char *end)
{
    if (end > copy->copied)
        fwrite_unlocked(copy->copied, 1, (size_t)(end - copy->copied), copy->out);
    copy->copied = end;
}

static bool ends_line(char c)
{
    return c == '\r' || c == '\n';
}

/* A line may have more or fewer separators after its last filled cell than the table has columns there. */
static void copy_cells(struct table_copy *copy, const char *start, const char *end, int64_t separators)
{
    const char separator = copy->source->table.splitter.separator, *p = end;
    for (; p > start && separator != ' '; p--)
        if (p - start > 2 && p[-1] == '"' && p[-2] == '"' && p[-3] == separator)
            p--;
        else if (p[-1] != separator && !is_blank(p[-1]))
            break;
    for (; p < end && (*p != separator || separators > 0); p++)
        separators -= *p == separator;
    copy_to(copy, p);
    for (; separators > 0 && separator != ' '; separators--)
        putc_unlocked(separator, copy->out);
    copy->copied = end;
    if (*end)
        copy->line_end = end[0] == '\n' ? "\n" : end[1] == '\n' ? "\r\n" : "\r";
}

bool table_copy_header(struct table_copy *copy)
{
    copy->source = copy->rows->tables;
    const struct table *t = &copy->source->table;
    copy->copied = t->start;
    copy->line_end = "\n";
    if (copy->source->note.origin.flags & NOTE_BYTE_ORDER_MARK)
        fputs("\xef\xbb\xbf", copy->out);
    const char *end = t->body.at;
    int64_t used = t->header.count;
    for (const char *p = end; p > t->start && (ends_line(p[-1]) || p[-1] == ' '); p--)
        end = ends_line(p[-1]) ? p - 1 : end;
    while (used > 1 && !*names_at(&t->header, used - 1))
        used--;
    if (used > 0)
        copy_cells(copy, t->start, end, t->width - used);
    return used > 0;
}

/* Of a table that is not the last, or of some rows only, nothing follows the row. */
static void end_line(struct table_copy *copy)
{
    if (copy->copied > copy->source->table.start)
        fputs(copy->line_end, copy->out);
}

bool table_copy_row(struct table_copy *copy, int64_t row, struct error *error)
{
    const struct source_table *source = rows_seek(copy->rows, row, error);
    if (!source)
        return false;
    const struct splitter *s = &source->table.splitter;
    const char *end = s->next.at;
    while (end > s->row.at && ends_line(end[-1]))
        end--;
    if (source != copy->source || copy->rows->records.source_rows) {
        end_line(copy);
        copy->source = source;
        copy->copied = s->row.at;
    }
    const int64_t used = splitter_used(s);
    copy_cells(copy, s->row.at, end, source->table.width - (used > 0 ? used : 1));
    return true;
}

void table_copy_finish(struct table_copy *copy)
{
    if (copy->rows->records.source_rows || copy->rows->table_count > 1 || !*copy->copied)
        end_line(copy);
    else
        copy_to(copy, copy->source->table.end);
}
