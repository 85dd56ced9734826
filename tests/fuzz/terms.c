/* The terms of texts, a line each, and their tf-idf. The first byte chooses the options. Each row must be sound. */
#include "pack.h"
#include "words/tf_idf.h"

#include <math.h>
#include <string.h>

static void check_rows(const struct matrix *x, int64_t rows)
{
    struct error error;
    if (x->rows != rows || !matrix_check(x, &error))
        abort();
    for (int64_t i = 0; i < rows; i++) {
        double squares = 0;
        for (int64_t e = x->start[i]; e < x->start[i + 1]; e++)
            squares += pow(((const float *)x->values)[e], 2);
        if (x->start[i] < x->start[i + 1] && fabs(squares - 1) > 1e-5)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    struct vocabulary_options how = vocabulary_defaults();
    how.rules = (struct term_rules){data[0] & 1, 1 + (data[0] >> 1 & 3), data[0] >> 4 & 8 ? LONGEST_GROUP : 4};
    how.least_texts = 1 + (data[0] >> 3 & 1);
    how.sample = data[0] & 16 ? 2 : how.sample;
    how.most_terms = data[0] & 32 ? 3 : how.most_terms;

    struct error error;
    struct names texts = {0};
    for (size_t start = 1, end = 1; start < size; start = ++end) {
        while (end < size && data[end] && data[end] != '\n')
            end++;
        names_add_bytes(&texts, (const char *)data + start, (int64_t)(end - start), &error);
    }
    struct fit fit = {0};
    struct matrix x = {0};
    if (vocabulary_fit(&texts, &how, &fit, &error) && tf_idf_replay(fit.steps, &texts, &x, &error))
        check_rows(&x, texts.count);
    matrix_free(&x);
    fit_free(&fit);
    names_free(&texts);
    return 0;
}
