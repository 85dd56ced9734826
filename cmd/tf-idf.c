/* tf-idf - describe texts by their words and groups of letters (Salton and Buckley, 1988) */
#include "base/report.h"
#include "shard/shard.h"
#include "words/tf_idf.h"

#include <string.h>

enum terms { TERMS_BOTH, TERMS_WORDS, TERMS_LETTERS };
static const char *const term_names[] = {"both", "words", "letters", NULL};

static void describe(struct shard *shard, const struct fit_step *step, const struct names *texts, struct matrix *x)
{
    struct error error;
    struct tf_idf model;
    if (!tf_idf_open(&model, step, &error))
        filter_fail(shard->io, &error);
    struct progress progress;
    progress_start(&progress, "describing", shard->rows);
    for (int64_t row = shard->first, end = row + shard->rows; row < end;) {
        if (!tf_idf_block(&model, texts, row, end, x, &error))
            filter_fail(shard->io, &error);
        row += x->rows;
        progress_add(&progress, x->rows);
        filter_put_block(shard->io, x);
    }
    progress_end(&progress);
    tf_idf_free(&model);
}

int main(int argc, char **argv)
{
    struct vocabulary_options how = vocabulary_defaults();
    enum terms terms = TERMS_BOTH;
    const char *from = "text", *to = "X";
    struct shard shard = {0};
    const struct option_spec options[] = {
        OPTION_CHOICE(0, "terms", &terms, term_names, "count words, groups of letters or both"),
        OPTION_INTEGER(0, "shortest", &how.rules.shortest, 1, LONGEST_GROUP, "letters in the shortest group"),
        OPTION_INTEGER(0, "longest", &how.rules.longest, 1, LONGEST_GROUP, "letters in the longest group"),
        OPTION_INTEGER(0, "min-texts", &how.least_texts, 1, MOST_ROWS, "leave out a term that fewer texts hold"),
        OPTION_INTEGER(0, "max-terms", &how.most_terms, 1, 0.5 * MOST_COLUMNS,
                       "keep the N commonest words, and as many groups"),
        OPTION_INTEGER(0, "sample", &how.sample, 1, MOST_ROWS, "choose and weigh the terms on at most N texts"),
        OPTION_SEED(&how.seed),
        OPTION_TEXT(0, "from", &from, "RECORD", "take the texts from this record"),
        OPTION_TO(&to),
        OPTION_SHARD(&shard),
        OPTION_END,
    };
    struct command *command = command_start("tf-idf", argc, argv, options);
    if (how.rules.shortest > how.rules.longest)
        command_usage(command, "--shortest %" PRId64 " is more than --longest %" PRId64, how.rules.shortest,
                      how.rules.longest);
    struct filter *io = shard_open(&shard, command);
    filter_require(io, from);
    if (filter_has(io, "X") && !command_given(command, "to"))
        command_usage(command, "the stream has an X already; give --to another name, or --to X to replace it");
    const struct names *texts = filter_needs_names(io, from);
    struct matrix *x = shard_makes_blocks(&shard, to, &matrix_record);
    struct fit *fit = filter_makes_fit(io, from, to);
    if (strcmp(to, "X") == 0)
        filter_drops(io, "columns");
    filter_read(io);

    struct error error;
    how.rules.has_words = terms != TERMS_LETTERS;
    if (terms == TERMS_WORDS)
        how.rules.shortest = how.rules.longest = 0;
    if (texts->count != filter_rows(io))
        command_usage(command, "%s does not hold a text for each row", from);
    if (!vocabulary_fit(texts, &how, fit, &error))
        filter_fail(io, &error);
    if (fit->steps->words.count == 0)
        notice("no term is in %" PRId64 " text%s, so every row is zero", how.least_texts, plural(how.least_texts));
    describe(&shard, fit->steps, texts, x);
    return shard_finish(&shard);
}
