/* agree - tell whether two streams agree within a tolerance */
#include "cli/command.h"
#include "stream/agreement.h"
#include "text/cell.h"

#include <stdlib.h>

/* Every record but those that say how the others came about. */
static void list_results(const struct contents *contents, struct names *records)
{
    struct error error;
    for (int64_t i = 0; i < contents->count; i++) {
        const char *name = contents->entries[i].name;
        if (!cell_is_among(cell_of(name), "history|fit|model|source|source-row|source-file|") &&
            names_find(records, name) < 0 && !names_add(records, name, &error))
            command_fail(&error);
    }
}

static bool records_agree(const struct bundle *a, const struct bundle *b, const struct names *records, double tolerance,
                          FILE *out)
{
    if (a->contents.rows != b->contents.rows) {
        fprintf(out, "rows: %" PRId64 " against %" PRId64 "\n", a->contents.rows, b->contents.rows);
        return false;
    }
    bool agree = true;
    for (int64_t i = 0; i < records->count; i++) {
        struct error error;
        struct buffer difference = {0};
        if (!compare_records(a, b, names_at(records, i), tolerance, &difference, &error) ||
            !buffer_check(&difference, &error))
            command_fail(&error);
        if (difference.size > 0)
            fprintf(out, "%s: %s\n", names_at(records, i), buffer_text(&difference));
        agree = agree && difference.size == 0;
        buffer_free(&difference);
    }
    return agree;
}

int main(int argc, char **argv)
{
    double tolerance = 1e-6;
    struct names records = {0};
    const struct option_spec options[] = {
        OPTION_REAL('t', "tolerance", &tolerance, 0, DBL_MAX, "widest gap, as a share of the record's largest number"),
        OPTION_LIST(0, "record", &records, "NAME", "compare only this record; may be repeated"),
        OPTION_END,
    };
    struct command *command = command_start("agree", argc, argv, options);

    struct error error;
    struct bundle streams[2];
    for (int i = 0; i < 2; i++) {
        command_expect_stream(command, command->operands[i]);
        if (!bundle_load(&streams[i], command->operands[i], NULL, &error))
            command_fail(&error);
        if (!command_given(command, "record"))
            list_results(&streams[i].contents, &records);
    }
    bool agree = records_agree(&streams[0], &streams[1], &records, tolerance, command_text_output(command));
    bundle_free(&streams[0]);
    bundle_free(&streams[1]);
    command_finish(command);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
