#include "cli/row_display.h"

#include <string.h>

struct row_records filter_wants_rows(struct filter *io)
{
    return (struct row_records){.count = filter_rows(io),
                                .ids = filter_wants_names(io, "id"),
                                .text = filter_wants_names(io, "text"),
                                .pictures = filter_wants_names(io, "file"),
                                .source = filter_wants_names(io, SOURCE_RECORD),
                                .source_rows = filter_wants_names(io, SOURCE_ROW_RECORD),
                                .documents = filter_wants_names(io, SOURCE_FILE_RECORD)};
}

struct advice_file filter_wants_advice_file(struct filter *io, enum advice_kind kind, const struct names *show)
{
    struct advice_file file = {.kind = kind, .y = filter_wants_labels(io, "y")};
    file.f = file.y ? filter_wants_scores(io, "F") : NULL;
    file.left_out = kind == ADVICE_AUDIT ? filter_wants_matrix(io, "left-out") : NULL;
    if (show->count == 1 && strcmp(names_at(show, 0), "none") == 0) {
        file.records = (struct row_records){.count = filter_rows(io), .ids = filter_wants_names(io, "id")};
    } else {
        file.records = filter_wants_rows(io);
        file.show = show;
    }
    return file;
}

void filter_write_advice(struct filter *io, const struct advice_file *file, const struct advice *advice)
{
    struct error error;
    if (!advice_file_write(command_text_output(io->command), file, advice, &error))
        filter_fail(io, &error);
}
