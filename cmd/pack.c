/* pack - read users' files into a stream, or change the labels, ids or graph of one */
#include "cli/filter.h"
#include "cli/pack_options.h"
#include "extend/add_rows.h"
#include "pack/annotate.h"
#include "pack/batched_features.h"
#include "table/table_note.h"

#include <string.h>
#include <unistd.h>

enum { MOST_MOVES = 15 };

/* Up to this many rows, a stream's features are loaded to check new labels against; more would slow each round. */
enum { MOST_CHECKED_ROWS = 20000 };

/* Records are declared before the data set is whole, and get their values once it is. */
struct moves {
    struct {
        void *from, *to;
        size_t size;
    } at[MOST_MOVES];
    int count;
};

static void plan(struct moves *moves, void *from, void *to, size_t size)
{
    moves->at[moves->count].from = from;
    moves->at[moves->count].to = to;
    moves->at[moves->count++].size = size;
}
#define PLAN(moves, from, to) plan(moves, &(from), to, sizeof(from))

static int finish(struct filter *io, const struct moves *moves, struct dataset *data, struct source *source)
{
    for (int i = 0; i < moves->count; i++) {
        memcpy(moves->at[i].to, moves->at[i].from, moves->at[i].size);
        memset(moves->at[i].from, 0, moves->at[i].size);
    }
    dataset_free(data);
    int status = filter_finish(io);
    source_free(source);
    return status;
}

static void want_saved(struct filter *io, const struct pack_options *how, struct annotations *notes)
{
    if (how->labels.count > 0 && how->add_labels)
        notes->saved_y = filter_wants_labels(io, "y");
    if (how->labels.count > 0 || how->clear_skips)
        notes->saved_asked = filter_wants_labels(io, "asked");
    if (!how->ids)
        notes->saved_skipped = filter_wants_names(io, "skipped");
    if (notes->labels.has_foreign && filter_rows(io) <= MOST_CHECKED_ROWS)
        notes->saved_x = filter_wants_matrix(io, "X");
}

static int amend_stream(struct command *command, struct source *source, const struct pack_options *how)
{
    struct error error;
    pack_forbid_feature_options(command, "a stream");
    struct reader *reader = reader_open(source->fd, source->in.bytes, source->in.size, &error);
    if (!reader)
        command_fail(&error);
    struct filter *io = filter_start_reader(command, reader, source->in.path, 0);
    struct dataset data = {.rows = filter_rows(io), .index_from_zero = filter_has(io, "index")};
    struct annotations notes = {0};
    if (!annotations_open(&notes, how, &error))
        command_fail(&error);
    want_saved(io, how, &notes);
    if (how->ids || how->first_id >= 0)
        filter_drops(io, "index");
    struct moves moves = {0};
    const struct names *ids = filter_wants_names(io, "id");
    const struct names *columns = notes.labels.has_foreign && !ids ? filter_wants_names(io, "columns") : NULL;
    if (how->ids || (how->first_id == 0 && !ids))
        PLAN(&moves, data.ids, filter_makes_names(io, "id"));
    if (how->labels.count > 0)
        PLAN(&moves, data.y, filter_makes_labels(io, "y"));
    if (how->truth.count > 0)
        PLAN(&moves, data.truth, filter_makes_labels(io, "truth"));
    if (annotations_make_asked(&notes, how))
        PLAN(&moves, data.asked, filter_makes_labels(io, "asked"));
    if (how->graph)
        PLAN(&moves, data.w, filter_makes_graph(io, "W"));
    filter_read(io);
    if ((ids && !names_copy(ids, &data.ids, &error)) || (columns && !names_copy(columns, &data.columns, &error)) ||
        !dataset_annotate(&data, &notes, how, &error))
        command_fail(&error);
    annotations_free(&notes);
    return finish(io, &moves, &data, source);
}

static int write_stream(struct command *command, struct dataset *data, struct batched_features *batched,
                        struct source *source)
{
    struct filter *io = filter_start_reader(command, NULL, NULL, data->rows);
    struct moves moves = {0};
    if (data->ids.count > 0)
        PLAN(&moves, data->ids, filter_makes_names(io, "id"));
    if (data->columns.count > 0)
        PLAN(&moves, data->columns, filter_makes_rowless(io, "columns", &names_record));
    if (data->y.label)
        PLAN(&moves, data->y, filter_makes_labels(io, "y"));
    if (data->truth.label)
        PLAN(&moves, data->truth, filter_makes_labels(io, "truth"));
    if (data->asked.label)
        PLAN(&moves, data->asked, filter_makes_labels(io, "asked"));
    if (data->fit.count > 0)
        PLAN(&moves, data->fit,
             filter_makes_fit(io, "",
                              data->x.values || batched->x            ? "X"
                              : data->text.count > 0 || batched->text ? "text"
                                                                      : "image"));
    if (data->x.values)
        PLAN(&moves, data->x, filter_makes_matrix(io, "X"));
    if (data->text.count > 0)
        PLAN(&moves, data->text, filter_makes_names(io, "text"));
    if (batched->x)
        filter_makes_by(io, "X", &matrix_record, batched_features_write_x, batched);
    if (batched->text)
        filter_makes_by(io, "text", &names_record, batched_features_write_text, batched);
    if (data->images.count > 0)
        PLAN(&moves, data->images, filter_makes_images(io, "image"));
    if (data->files.count > 0)
        PLAN(&moves, data->files, filter_makes_names(io, "file"));
    if (data->source.count > 0)
        PLAN(&moves, data->source, filter_makes_rowless(io, SOURCE_RECORD, &names_record));
    if (data->source_rows.count > 0)
        PLAN(&moves, data->source_rows, filter_makes_names(io, SOURCE_ROW_RECORD));
    if (data->documents.count > 0)
        PLAN(&moves, data->documents, filter_makes_names(io, SOURCE_FILE_RECORD));
    if (data->skipped.count > 0)
        PLAN(&moves, data->skipped, filter_makes_rowless(io, "skipped", &names_record));
    struct error error;
    if (data->images.count < data->files.count && !names_copy(&data->files, filter_makes_names(io, "image"), &error))
        command_fail(&error);
    if (data->index_from_zero && data->ids.count == 0 &&
        !names_add(filter_makes_rowless(io, "index", &names_record), "0", &error))
        command_fail(&error);
    if (data->w.start)
        PLAN(&moves, data->w, filter_makes_graph(io, "W"));
    filter_read(io);
    return finish(io, &moves, data, source);
}

int main(int argc, char **argv)
{
    struct pack_options how = pack_defaults();
    const struct pack_option_table table = pack_option_table(&how);
    int64_t batch_rows = 0;
    const struct option_spec options[] = {
        OPTION_GROUP(table.specs),
        OPTION_INTEGER(0, "batch", &batch_rows, 1, MOST_ROWS, "hold only so many rows' features at a time"),
        OPTION_END,
    };
    struct command *command = command_start("pack", argc, argv, options);
    pack_put_run_first(command, &how);
    pack_check_options(command, &how);
    for (const char *const *other = (const char *[]){"add", "transpose", "keep-rows", "graph", NULL}; *other; other++)
        command_forbid_together(command, "batch", *other);

    struct error error;
    struct source source = {0};
    struct dataset data = {0};
    struct batched_features batched = {0};
    char **files = command->operands;
    const char *like = how.like;
    if (how.add && !like)
        how.like = *files++;
    bool has_files = *files;
    if (!has_files && !how.graph && isatty(STDIN_FILENO))
        command_usage(command, "name a file, or pipe one in");
    if (!has_files && how.graph) {
        pack_forbid_feature_options(command, "a graph alone");
    } else if (batch_rows) {
        if (!dataset_read_batches(&data, &batched, has_files ? files : (char *[]){"-", NULL}, batch_rows, &how,
                                  command->is_quiet, &error))
            command_fail(&error);
    } else {
        if (!source_open(has_files ? files[0] : "-", &source, &error))
            command_fail(&error);
        if (source.kind == SOURCE_STREAM && command->operand_count <= 1)
            return amend_stream(command, &source, &how);
        if (!dataset_read_features(&data, &source, files + has_files, &how, &error))
            command_fail(&error);
    }
    struct annotations notes = {0};
    if (how.add ? !dataset_add_to_run(&data, &how, &error)
                : !annotations_open(&notes, &how, &error) || !dataset_annotate(&data, &notes, &how, &error))
        command_fail(&error);
    how.like = like; /* for the history */
    annotations_free(&notes);
    const int status = write_stream(command, &data, &batched, &source);
    batched_features_free(&batched);
    return status;
}
