/* A saved run, with its fit and its model, replayed on new rows of three columns. */
#include "extend/extend.h"
#include "frame.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void make_rows(struct bundle *rows, struct error *error)
{
    static const float values[4][3] = {{0, 0, 0}, {1, 2, 3}, {9, 8, 1}, {-1e30F, 1e30F, 1e-30F}};
    static const char *const texts[] = {"", "red apple", "blue sky and blue sea", "nothing known"};
    struct matrix *x = bundle_add(rows, "X", &matrix_record, ROW_AXIS, error);
    struct names *text = bundle_add(rows, "text", &names_record, ROW_AXIS, error);
    rows->contents.rows = 4;
    if (!x || !text || !matrix_dense(x, 4, 3, ELEMENT_F32, error))
        abort();
    memcpy(x->values, values, sizeof values);
    for (int i = 0; i < 4; i++)
        names_add(text, texts[i], error);
}

/* Whatever it answers must be fit to write. */
static void check_answers(const struct scores *f)
{
    for (int64_t i = 0; i < f->rows; i++)
        if (f->confidence[i] < 0 || f->confidence[i] > 1)
            abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error error;
    struct saved_run run;
    struct extension extension = {0};
    struct bundle rows = {0};
    struct answers answers = {0};
    char path[32];
    const int fd = frame(data, size);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    make_rows(&rows, &error);
    if (saved_run_load(&run, path, &error) && extension_open(&extension, &run, &error) &&
        saved_run_adopt(&run, NULL, NULL, &rows, &error) && extend_labels(&extension, &rows, &answers, &error))
        check_answers(&answers.f);
    answers_free(&answers);
    bundle_free(&rows);
    extension_close(&extension);
    saved_run_free(&run);
    close(fd);
    return 0;
}
