#include "import/json.h"

#include "import/grid.h"
#include "import/json_record.h"
#include "matrix/name_index.h"
#include "text/text.h"

#include <string.h>

enum row_shape { SHAPE_UNSEEN, SHAPE_OBJECT, SHAPE_ARRAY, SHAPE_VALUE };

struct json_table {
    struct grid grid;
    struct name_index columns;
    struct text_place place;
    enum row_shape shape;
    int64_t array_size;
    struct buffer scratch, path, cell;
};

static const char *past_space(const char *text)
{
    struct text_place place = {text, 1};
    json_skip_space(&place);
    return place.at;
}

static bool opens_object(const char *p)
{
    return *p == '{' && (*past_space(p + 1) == '"' || *past_space(p + 1) == '}');
}

/* Not so "[INFO] ...", "[1] ..." or NumPy's "[0.1 0.2]". */
static bool opens_array_of_values(const char *p)
{
    const char *first = past_space(p + 1), *end = json_bracket_end(p);
    size_t length = strcspn(first, " \t\r\n,]");
    struct cell word = {first, (int64_t)length};
    bool is_word =
        length > 0 && (strspn(first, "-+.0123456789eE") == length || cell_is_among(word, "null|true|false|NaN|"));
    const char after = *past_space(first + length);
    return (*first == '"' || *first == '[' || *first == ']' || (is_word && (after == ',' || after == ']'))) &&
           (!end || !*past_space(end) || (*past_space(end) == '[' && strchr("\r\n", end[strspn(end, " \t")])));
}

/* Comments may stand above the data, as they may above a table. */
static struct text_place past_comments(const char *text)
{
    struct text_place place = {text, 1};
    for (json_skip_space(&place); *place.at == '#' || strncmp(place.at, "//", 2) == 0; json_skip_space(&place))
        place.at = text_line_end(place.at);
    return place;
}

bool json_recognise(const char *text)
{
    const char *p = past_comments(text).at;
    if (strncmp(p, "```", 3) == 0) /* a fence of Markdown's, so that it is refused as bad JSON */
        p = past_space(text_line_end(p));
    return opens_object(p) || (*p == '[' && (opens_object(past_space(p + 1)) || opens_array_of_values(p)));
}

static void spell(json_t *value, struct buffer *out)
{
    const char *key;
    json_t *inner;
    size_t i = 0;
    if (json_is_string(value)) {
        buffer_add(out, json_string_value(value), (int64_t)json_string_length(value));
    } else if (json_is_array(value)) {
        buffer_print(out, "[");
        for (; i < json_array_size(value); i++) {
            buffer_add(out, ", ", i > 0 ? 2 : 0);
            spell(json_array_get(value, i), out);
        }
        buffer_print(out, "]");
    } else if (json_is_object(value)) {
        buffer_print(out, "{");
        json_object_foreach(value, key, inner)
        {
            buffer_print(out, "%s%s: ", i++ > 0 ? ", " : "", key);
            spell(inner, out);
        }
        buffer_print(out, "}");
    } else {
        buffer_print(out, json_is_null(value) ? "nan" : json_is_true(value) ? "true" : "false");
    }
}

static bool put(struct json_table *t, int64_t column, json_t *value, struct error *error)
{
    buffer_truncate(&t->cell, 0);
    if (!json_is_null(value) && !(json_is_array(value) && json_array_size(value) == 0))
        spell(value, &t->cell);
    return buffer_check(&t->cell, error) &&
           grid_put(&t->grid, column, (struct cell){buffer_text(&t->cell), t->cell.size}, error);
}

/* Columns stand in the order in which their names first appear. */
static bool put_fields(struct json_table *t, json_t *object, struct error *error)
{
    const char *key;
    json_t *value;
    int64_t prefix = t->path.size, column;
    json_object_foreach(object, key, value)
    {
        buffer_add(&t->path, key, (int64_t)strlen(key));
        buffer_add(&t->path, ".", json_is_object(value));
        if (!buffer_check(&t->path, error))
            return false;
        if (json_is_object(value) && !put_fields(t, value, error))
            return false;
        if (!json_is_object(value) &&
            !(name_index_intern(&t->columns, &t->grid.header, t->path.bytes, t->path.size, &column, error) &&
              put(t, column, value, error)))
            return FAIL_IN(error, "field '%s'", shown(t->path.bytes).text);
        buffer_truncate(&t->path, prefix);
    }
    return true;
}

static bool put_items(struct json_table *t, json_t *array, struct error *error)
{
    int64_t size = (int64_t)json_array_size(array);
    if (t->grid.count > 0 && size != t->array_size)
        return FAIL(error, "this array has %" PRId64 " value%s, but those before it have %" PRId64, size, plural(size),
                    t->array_size);
    t->array_size = size;
    for (int64_t c = 0; c < size; c++)
        if (!put(t, c, json_array_get(array, (size_t)c), error))
            return false;
    return true;
}

static bool put_row(struct json_table *t, json_t *record, int64_t place, struct error *error)
{
    static const char *const shapes[] = {"", "an object", "an array", "a plain value"};
    enum row_shape shape = json_is_object(record) ? SHAPE_OBJECT : json_is_array(record) ? SHAPE_ARRAY : SHAPE_VALUE;
    if (t->shape != SHAPE_UNSEEN && shape != t->shape)
        return FAIL(error, "this row is %s, but the first is %s", shapes[shape], shapes[t->shape]);
    t->shape = shape;
    return (shape == SHAPE_OBJECT  ? put_fields(t, record, error)
            : shape == SHAPE_ARRAY ? put_items(t, record, error)
                                   : put(t, 0, record, error)) &&
           grid_end_row(&t->grid, place, error);
}

/* A whole table in one object would pass for a single row. */
static bool check_is_row(json_t *object, struct error *error)
{
    const char *key;
    json_t *value;
    size_t columns = 0, cells = 0;
    json_object_foreach(object, key, value)
    {
        json_t *first = json_array_get(value, 0);
        if (json_is_object(first) || json_is_array(first) ||
            (json_is_string(first) && *json_string_value(first) == '['))
            return FAIL(error, "the file is one object, with rows under '%s'; take them out, as jq '.KEY' does",
                        shown(key).text);
        columns += json_is_object(value) || first || (json_is_string(value) && *json_string_value(value) == '[');
        cells += json_object_size(value) + json_array_size(value);
    }
    /* A lone array of numbers, which is a string by now, is one row's embedding. */
    return (columns < 2 && cells < 2) || columns < json_object_size(object) ||
           FAIL(error, "the file is one object of columns or of keyed rows; write a record for each row, as pandas "
                       "does with to_json(orient=\"records\")");
}

static bool is_map(json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (json_is_object(value) || json_is_array(value) || cell_is_among(cell_of(key), "id|label|from|source|"))
            return false;
    }
    return true;
}

static bool put_map(struct json_table *t, json_t *object, struct error *error)
{
    const char *key;
    json_t *value;
    t->shape = SHAPE_VALUE;
    t->array_size = 2;
    json_object_foreach(object, key, value)
    {
        if (!grid_put(&t->grid, 0, cell_of(key), error) || !put(t, 1, value, error) ||
            !grid_end_row(&t->grid, t->grid.count + 1, error))
            return false;
    }
    return true;
}

static bool read_lines(struct json_table *t, bool may_be_map, struct conversion *how, struct error *error)
{
    for (json_skip_space(&t->place); *t->place.at; json_skip_space(&t->place)) {
        int64_t line = t->place.line;
        json_t *record = json_record_read(&t->place, &t->scratch, error);
        if (!record)
            return FAIL_IN(error, "line %" PRId64, t->place.line);
        bool is_alone = t->grid.count == 0 && !*past_space(t->place.at), ok = !is_alone || check_is_row(record, error);
        if (ok && is_alone && may_be_map && is_map(record)) {
            how->unit = "item";
            ok = put_map(t, record, error);
        } else {
            ok = ok && put_row(t, record, line, error);
        }
        json_decref(record);
        if (!ok)
            return FAIL_IN(error, "line %" PRId64, line);
    }
    return true;
}

/* An item at a time, so that jansson never holds the whole. Such a file is often one line, so items are numbered. */
static bool read_array(struct json_table *t, struct error *error)
{
    for (bool goes_on = *past_space(t->place.at + 1) != ']'; goes_on; goes_on = *t->place.at == ',') {
        int64_t item = t->grid.count + 1;
        t->place.at++;
        json_skip_space(&t->place);
        json_t *record = json_record_read(&t->place, &t->scratch, error);
        bool ok = record && put_row(t, record, item, error);
        json_decref(record);
        if (ok)
            json_skip_space(&t->place);
        if (ok && *t->place.at != ',' && *t->place.at != ']')
            ok = FAIL(error, *t->place.at ? "bad JSON: ',' or ']' expected after it" : "the JSON is cut short");
        if (!ok)
            return FAIL_IN(error, "line %" PRId64 ", item %" PRId64, t->place.line, item);
    }
    return true;
}

static bool read_rows(struct json_table *t, bool may_be_map, struct conversion *how, struct error *error)
{
    const char *open = t->place.at, *end = *open == '[' ? json_bracket_end(open) : NULL;
    bool goes_on = end && *past_space(end);
    if (*open != '[' || (goes_on && !opens_object(past_space(open + 1))))
        return read_lines(t, may_be_map, how, error);
    how->unit = "item";
    return read_array(t, error) &&
           (!goes_on || FAIL(error, "line %" PRId64 ": more follows the end of the array", t->place.line));
}

bool json_convert(struct input *in, bool may_be_map, struct error *error)
{
    struct json_table t = {.grid.file_size = in->size, .place = past_comments(in->bytes)};
    struct conversion how = {.unit = "line"};
    bool ok = read_rows(&t, may_be_map, &how, error);
    how.header = t.shape == SHAPE_OBJECT  ? CONVERTED_HEADED
                 : t.shape == SHAPE_ARRAY ? CONVERTED_MAYBE_HEADED
                                          : CONVERTED_BARE;
    if (t.shape != SHAPE_OBJECT)
        t.grid.width = t.array_size > 0 ? t.array_size : 1;
    ok = ok && grid_finish(&t.grid, 0, how, in, error);
    grid_free(&t.grid);
    name_index_free(&t.columns);
    buffer_free(&t.scratch);
    buffer_free(&t.path);
    buffer_free(&t.cell);
    return ok || FAIL_IN(error, "%s", in->name);
}
