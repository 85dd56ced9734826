/* extend's index against brute force. */
#include "extend/row_index.h"
#include "base/random.h"
#include "check.h"

enum { SAVED = 12000, QUERIES = 300, COLUMNS = 9, K = 11 };

static struct error error;

static struct matrix blobs(int64_t rows, enum element type, int64_t seed)
{
    struct matrix m;
    struct random random = random_substream(seed, 0);
    CHECK_OK(matrix_dense(&m, rows, COLUMNS, type, &error));
    for (int64_t e = 0; e < rows * COLUMNS; e++) {
        const int64_t i = e / COLUMNS;
        const double value = i == 7 ? 0 : round(100 + 60 * (e % COLUMNS == i % 5) + 12 * random_normal(&random));
        if (type == ELEMENT_U8)
            ((uint8_t *)m.values)[e] = (uint8_t)value;
        else
            elements_from_f64(type, &value, 1, element_at(type, m.values, e));
    }
    return m;
}

static void check_alone(const struct row_index *index, const struct matrix *queries, const struct neighbours *together)
{
    for (int64_t q = 0; q < QUERIES; q += 7) {
        struct matrix one;
        struct neighbours alone;
        CHECK_OK(matrix_take_rows(queries, &q, 1, &one, &error) && row_index_search(index, &one, K, &alone, &error));
        CHECK(memcmp(alone.index, together->index + q * K, K * sizeof *alone.index) == 0);
        neighbours_free(&alone);
        matrix_free(&one);
    }
}

static void check_index(enum metric metric, enum element saved_type)
{
    struct matrix saved = blobs(SAVED, saved_type, 1), queries = blobs(QUERIES, ELEMENT_F64, 2);
    ((double *)queries.values)[COLUMNS] = 1e100;
    struct space space;
    struct neighbours truth, found;
    CHECK_OK(space_open(&space, &saved, metric, &error));
    struct row_index *index = row_index_build(&space, &error);
    CHECK_OK(index && row_index_search(index, &queries, K, &found, &error) &&
             neighbours_among(&queries, &saved, metric, K, &truth, &error));
    int64_t held = 0;
    for (int64_t k = 0; k < (int64_t)QUERIES * K; k++) {
        held += neighbours_has(&found, k / K, truth.index[k]);
        CHECK(found.index[k] != NO_NEIGHBOUR && found.similarity[k] <= truth.similarity[k]);
        CHECK(found.index[k] != truth.index[k] || found.similarity[k] == truth.similarity[k]);
    }
    CHECK(held > 0.93 * QUERIES * K);
    check_alone(index, &queries, &found);
    neighbours_free(&truth);
    neighbours_free(&found);
    row_index_free(index);
    space_free(&space);
    matrix_free(&saved);
    matrix_free(&queries);
}

int main(void)
{
    check_index(METRIC_COSINE, ELEMENT_F32);
    check_index(METRIC_EUCLIDEAN, ELEMENT_U8);
    passed("the index finds nearly all the true neighbours, and the same ones for a row alone");
    return 0;
}
