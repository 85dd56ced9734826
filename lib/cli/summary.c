#include "cli/summary.h"

#include "base/numbers.h"
#include "stream/record_summary.h"

#include <string.h>

static bool summarise_record(struct reader *reader, const struct contents *contents, int64_t place, void *value,
                             struct buffer *text, struct error *error)
{
    const struct record_type *type = record_type_named(contents->entries[place].type);
    struct block_cursor cursor;
    if (type->summarise_blocks)
        return record_start_blocks(reader, contents, place, value, &cursor, error) &&
               type->summarise_blocks(reader, &cursor, value, text, error);
    if (type->summarise)
        return record_read(reader, contents, place, value, error) && type->summarise(value, text, error);
    buffer_print(text, "of a type that this version only forwards");
    return reader_skip_record(reader, error);
}

static void add_heading(const struct contents *contents, int64_t place, struct buffer *text)
{
    const struct entry *entry = &contents->entries[place];
    struct buffer parents = {0};
    for (int64_t i = 0; i < contents->count; i++)
        if (entry->parents & record_at(i))
            buffer_print(&parents, "%s%s", parents.size ? "," : "", contents->entries[i].name);
    buffer_print(text, "%-8s %-7s %-7s ", entry->name, entry->type, parents.size ? buffer_text(&parents) : "-");
    buffer_free(&parents);
}

bool summarise_stream(struct reader *reader, const struct contents *contents, struct buffer *text, struct error *error)
{
    struct names history = {0};
    bool ok = true;
    buffer_print(text, "%" PRId64 " row%s\n\nrecord   type    from    holds\n", contents->rows, plural(contents->rows));
    for (int64_t place = 0; ok && place < contents->count; place++) {
        const struct record_type *type = record_type_named(contents->entries[place].type);
        if (type == &names_record && strcmp(contents->entries[place].name, "history") == 0) {
            ok = record_read(reader, contents, place, &history, error);
            continue;
        }
        void *value = record_create(type, error);
        add_heading(contents, place, text);
        ok = value && summarise_record(reader, contents, place, value, text, error);
        buffer_print(text, "\n");
        record_destroy(type, value);
    }
    buffer_print(text, "\nhistory\n");
    for (int64_t i = 0; ok && i < history.count; i++) {
        add_visible(text, names_at(&history, i), MOST_TEXT);
        buffer_print(text, "\n");
    }
    names_free(&history);
    return ok && reader_end_stream(reader, error) && buffer_check(text, error);
}
