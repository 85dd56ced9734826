#include "cli/pack_options.h"

#include "base/numbers.h"
#include "picture/picture.h"

#include <string.h>
#include <sys/stat.h>

struct pack_option_table pack_option_table(struct pack_options *how)
{
    static const char *const headers[] = {"auto", "yes", "no", NULL};
    static const char *const marks[] = {"point", "comma", NULL}, *const orders[] = {"dmy", "mdy", NULL};
    static const char *const keeps[] = {"always", "piped", "never", NULL};
    return (struct pack_option_table){{
        OPTION_LIST(0, "labels", &how->labels, "FILE", "the known labels: id,label, one a line, or a vector"),
        OPTION_LIST(0, "truth", &how->truth, "FILE", "labels to score against, in the same forms"),
        OPTION_FILE(0, "ids", &how->ids, "the rows' names, one a line"),
        OPTION_FILE(0, "graph", &how->graph, "an edge list or a square matrix"),
        OPTION_TEXT(0, "label-column", &how->label_column, "COLUMN", "the column of labels, by name or number"),
        OPTION_TEXT(0, "id-column", &how->id_column, "COLUMN", "the column of ids"),
        OPTION_LIST(0, "ignore", &how->ignore, "COLUMNS", "leave these out, as in name,3,5-7"),
        OPTION_LIST(0, "categorical", &how->categorical, "COLUMNS", "one-hot code these"),
        OPTION_LIST(0, "numeric", &how->numeric, "COLUMNS", "keep these as numbers, even if they look like ids"),
        OPTION_LIST(0, "text-column", &how->text_columns, "COLUMNS", "read these as text"),
        OPTION_LIST(0, "unlabelled", &how->unlabelled, "TOKEN", "a label that means unknown"),
        OPTION_LIST(0, "class", &how->classes, "LABEL", "a label that is a class, just as it is typed"),
        OPTION_FLAG(0, "ignore-case", &how->ignore_case, "labels that differ only in case are always one class"),
        OPTION_FLAG(0, "add-labels", &how->add_labels, "add the labels to those of the stream"),
        OPTION_FLAG(0, "clear-skips", &how->clear_skips, "forget which rows of the stream were skipped"),
        OPTION_FLAG(0, "exact-ids", &how->exact_ids, "match the ids of label files only as they are written"),
        OPTION_INTEGER(0, "first-id", &how->first_id, 0, 1, "number the rows from 0 or from 1"),
        OPTION_FLAG(0, "only-given", &how->only_given, "of earlier predictions, pass over the inferred rows"),
        OPTION_FLAG(0, "keep-inferred", &how->keep_inferred, "of earlier predictions, take all rows as known"),
        OPTION_CHOICE(0, "header", &how->header, headers, "whether a table of features has one"),
        OPTION_CHOICE(0, "decimal-mark", &how->decimal_mark, marks, "for numbers such as 1,234"),
        OPTION_CHOICE(0, "date-order", &how->date_order, orders, "for dates such as 01/02/2024"),
        OPTION_TEXT(0, "encoding", &how->encoding, "NAME", "of the text files, if it is not UTF-8"),
        OPTION_FLAG(0, "lines", &how->lines, "each line of the file is a document"),
        OPTION_FLAG(0, "transpose", &how->transpose, "the samples are in columns"),
        OPTION_TEXT(0, "resize", &how->resize, "WxH", "resample images to this size"),
        OPTION_FLAG(0, "folder-labels", &how->folder_labels,
                    "label each image or document by the folder that holds it"),
        OPTION_FLAG(0, "skip-bad", &how->skip_bad, "go on without the pictures that cannot be read"),
        OPTION_INTEGER(0, "embed", &how->embed, 0, 0x1p53,
                       "leave the pixels in their files if a picture has more bytes"),
        OPTION_CHOICE(0, "keep-rows", &how->keep_rows, keeps,
                      "when to hold a copy of the table, to show its rows later"),
        OPTION_FILE(0, "like", &how->like, "treat the columns as those of this stream were"),
        OPTION_FLAG(0, "add", &how->add, "put the rows after those of a saved run: --like's, or one of the FILEs"),
        OPTION_END,
    }};
}

static int count_stdin(const struct names *files)
{
    int count = 0;
    for (int64_t i = 0; i < files->count; i++)
        count += strcmp(names_at(files, i), "-") == 0;
    return count;
}

static int count_stdin_readers(const struct command *command, const struct pack_options *how)
{
    const char *files[] = {how->ids, how->graph, how->like};
    int count = count_stdin(&how->labels) + count_stdin(&how->truth) + (command->operand_count == 0 && !how->graph);
    for (int64_t i = 0; i < COUNT_OF(files); i++)
        count += files[i] && strcmp(files[i], "-") == 0;
    for (int i = 0; i < command->operand_count; i++)
        count += strcmp(command->operands[i], "-") == 0;
    return count;
}

void pack_check_options(const struct command *command, const struct pack_options *how)
{
    struct error error;
    struct picture_size size;
    command_forbid_together(command, "ids", "id-column");
    command_forbid_together(command, "only-given", "keep-inferred");
    command_forbid_together(command, "add", "graph");
    if (how->add && !how->like && command->operand_count < 2)
        command_usage(command, "--add needs the saved run, and then the files of the new rows");
    if (how->add && strcmp(how->like ? how->like : command->operands[0], "-") == 0)
        command_usage(command, "with --add, the saved run must be a file");
    if (how->resize && !picture_size_parse(how->resize, &size, &error))
        command_usage(command, "--resize: %s", error.text);
    if (count_stdin_readers(command, how) > 1)
        command_usage(command, "standard input can stand for only one of the files");
}

static bool is_stream_file(const char *path)
{
    struct stat file;
    struct error left_to_pack;
    struct source source = {0};
    const bool is_stream = stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
                           source_open(path, &source, &left_to_pack) && source.kind == SOURCE_STREAM;
    source_free(&source);
    return is_stream;
}

void pack_put_run_first(struct command *command, const struct pack_options *how)
{
    char **files = command->operands;
    for (int i = 1; how->add && !how->like && i < command->operand_count && !is_stream_file(files[0]); i++)
        if (is_stream_file(files[i])) {
            char *run = files[i];
            memmove(files + 1, files, (size_t)i * sizeof *files);
            files[0] = run;
        }
}

bool pack_may_read_stream(const struct command *command, const struct pack_options *how)
{
    struct stat file;
    if (how->add)
        return false;
    if (command->operand_count != 1)
        return command->operand_count == 0 && !how->graph;
    const char *path = command->operands[0];
    if (stat(path, &file) != 0)
        return strcmp(path, "-") == 0;
    return S_ISREG(file.st_mode) ? is_stream_file(path) : !S_ISDIR(file.st_mode);
}

void pack_forbid_feature_options(const struct command *command, const char *instead)
{
    static const char *const options[] = {
        "label-column", "id-column",  "ignore", "categorical", "numeric", "text-column",
        "decimal-mark", "date-order", "header", "transpose",   "resize",  "folder-labels",
        "like",         "skip-bad",   "embed",  "lines",       "add",
    };
    for (int64_t i = 0; i < COUNT_OF(options); i++)
        if (command_given(command, options[i]))
            command_usage(command, "--%s applies to files of features, not to %s", options[i], instead);
}
