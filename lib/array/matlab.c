/* MATLAB files of versions 4 to 7.3, through libmatio. */
#include "array/archive.h"
#include "array/array_formats.h"
#include "array/entries.h"
#include "array/matlab_framing.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <errno.h>
#include <iconv.h>
#include <matio.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct matlab {
    const struct input *in;
    mat_t *file;
};

/* libmatio's first complaint. Its log function takes no argument that could carry this. */
static _Thread_local struct error complaint;

static void keep_complaint(int level, const char *message)
{
    if (level <= MATIO_LOG_LEVEL_CRITICAL && !complaint.text[0])
        error_set(&complaint, "%.*s", (int)strcspn(message, "\n"), message);
}

static bool fail_in_library(struct error *error)
{
    return FAIL(error, "cut short or corrupt: %s", complaint.text[0] ? complaint.text : "libmatio cannot read it");
}

static bool set_type(enum matio_types type, struct stored_array *out, struct error *error)
{
    static const struct {
        enum matio_types type;
        enum element element;
    } types[] = {{MAT_T_DOUBLE, ELEMENT_F64}, {MAT_T_SINGLE, ELEMENT_F32}, {MAT_T_UINT8, ELEMENT_U8},
                 {MAT_T_INT8, ELEMENT_I8},    {MAT_T_UINT16, ELEMENT_U16}, {MAT_T_INT16, ELEMENT_I16},
                 {MAT_T_UINT32, ELEMENT_U32}, {MAT_T_INT32, ELEMENT_I32},  {MAT_T_UINT64, ELEMENT_F64},
                 {MAT_T_INT64, ELEMENT_F64}};
    out->kind = type == MAT_T_INT64 ? STORED_INT64 : type == MAT_T_UINT64 ? STORED_UINT64 : STORED_NUMBERS;
    for (int64_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].type == type) {
            out->matrix.type = types[i].element;
            return true;
        }
    return fail_in_library(error);
}

static bool take_dense(matvar_t *variable, struct stored_array *out, struct error *error)
{
    if (!set_type(variable->data_type, out, error))
        return false;
    if ((int64_t)variable->nbytes != shape_count(&out->shape) * element_size(out->matrix.type))
        return fail_in_library(error);
    out->matrix.values = variable->data;
    variable->data = NULL;
    return true;
}

/* Compressed columns, which are the compressed rows of the transpose. Only a logical matrix is not of class double. */
static bool take_sparse(const matvar_t *variable, struct stored_array *out, struct error *error)
{
    const mat_sparse_t *sparse = variable->data;
    int64_t rows = out->shape.length[0], columns = out->shape.length[1], entries = min64(sparse->nir, sparse->ndata);
    struct stored_array values = {.shape = {1, {entries}}, .matrix.values = sparse->data};
    struct matrix *m = &out->matrix;
    if (out->shape.axes != 2 || !sparse->jc || sparse->njc != columns + 1 ||
        (entries > 0 && !(sparse->ir && sparse->data)))
        return fail_in_library(error);
    if ((entries > 0 && !set_type(variable->data_type, &values, error)) ||
        !entries_check_shape(rows, columns, entries, error) ||
        !matrix_sparse(m, columns, rows, entries, ELEMENT_F64, error))
        return false;
    stored_narrow(&values);
    if (entries > 0)
        elements_to_f64(values.matrix.type, sparse->data, entries, m->values);
    for (int64_t j = 0; j <= columns; j++)
        m->start[j] = sparse->jc[j];
    for (int64_t e = 0; e < entries; e++)
        m->column[e] = (int32_t)min64(sparse->ir[e], INT32_MAX);
    return entries_tidy(m, entries, error);
}

/* `codes` has room for one for each byte. Returns how many there are, or -1. */
static int64_t decode_characters(const matvar_t *variable, uint32_t *codes)
{
    bool is_wide = variable->data_type == MAT_T_UINT16 || variable->data_type == MAT_T_UTF16;
    iconv_t decoder = iconv_open("WCHAR_T", is_wide                             ? "UTF-16"
                                            : variable->data_type == MAT_T_UTF8 ? "UTF-8"
                                                                                : "LATIN1");
    if ((intptr_t)decoder == -1)
        return -1;
    char *from = variable->data, *to = (char *)codes;
    size_t left = from ? variable->nbytes : 0, room = left * sizeof *codes;
    if (left > 0)
        iconv(decoder, &from, &left, &to, &room);
    iconv_close(decoder);
    return left == 0 ? (to - (char *)codes) / (int64_t)sizeof *codes : -1;
}

/* A matrix of characters has a text in each row, padded with blanks. An empty one is one empty text. */
static bool add_character_rows(const matvar_t *variable, struct stored_array *out, struct error *error)
{
    uint32_t *codes;
    if (!ALLOCATE(codes, (int64_t)variable->nbytes, error))
        return false;
    int64_t count = decode_characters(variable, codes), rows = count > 0 ? max64((int64_t)variable->dims[0], 1) : 1;
    bool ok = (count >= 0 && count % rows == 0) || FAIL(error, "the characters are corrupt");
    for (int64_t i = 0; ok && i < rows; i++) {
        int64_t length = count / rows;
        while (length > 0 && codes[i + (length - 1) * rows] == ' ')
            length--;
        ok = stored_add_text(out, codes + i, length, rows, error);
    }
    free(codes);
    return ok;
}

static bool is_cell_of_texts(const matvar_t *variable, int64_t count)
{
    matvar_t *const *cells = variable->data;
    if (!cells || count > (int64_t)(variable->nbytes / sizeof(void *)))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!cells[i] || cells[i]->rank != 2 || cells[i]->dims[0] > 1 ||
            (cells[i]->class_type != MAT_C_CHAR && cells[i]->dims[0] > 0))
            return false;
    return true;
}

static bool take_text(const matvar_t *variable, struct stored_array *out, struct error *error)
{
    out->kind = STORED_TEXT;
    int64_t count = shape_count(&out->shape);
    bool is_cell = variable->class_type == MAT_C_CELL;
    bool ok = is_cell ? is_cell_of_texts(variable, count) : add_character_rows(variable, out, error);
    if (is_cell && !ok)
        return fail_in_library(error);
    for (int64_t i = 0; ok && is_cell && i < count; i++)
        ok = add_character_rows(((matvar_t *const *)variable->data)[i], out, error);
    return ok && (out->text.count == count || fail_in_library(error));
}

/* MathWorks does not document how these are stored. Of version 7.3, libmatio does not tell the class. */
static struct archive_entry describe_object(const char *class_name)
{
    const char *what =
        strcmp(class_name, "string") == 0 ? "a string array, which only MATLAB can read; save cellstr() of it"
        : strcmp(class_name, "categorical") == 0
            ? "a categorical array, which only MATLAB can read; save cellstr() of it"
        : strcmp(class_name, "table") == 0
            ? "a table, which only MATLAB can read; save it with writetable()"
            : "an object such as a string, a categorical or a table; save cellstr() of it, or a plain matrix";
    return (struct archive_entry){.obstacle = what, .is_object = true};
}

static bool list_objects(const struct input *in, struct archive *archive, struct error *error)
{
    struct matlab_object object;
    bool ok = true;
    for (int64_t offset = 0; ok && matlab_next_object(in, &offset, &object);)
        ok = archive_find(archive, object.name) ||
             archive_add(archive, object.name, (int64_t)strlen(object.name), describe_object(object.class_name), error);
    return ok;
}

static struct archive_entry describe(const matvar_t *variable, int64_t place)
{
    struct archive_entry member = {.shape.axes = (int)min64(variable->rank, MOST_AXES), .place = place};
    for (int a = 0; a < member.shape.axes; a++)
        member.shape.length[a] = variable->dims[a] > INT64_MAX ? INT64_MAX : (int64_t)variable->dims[a];
    enum matio_classes class = variable->class_type;
    member.is_sparse = class == MAT_C_SPARSE;
    if (variable->isComplex)
        member.obstacle = "complex numbers";
    else if (variable->rank > MOST_AXES)
        member.obstacle = "more than four axes";
    else if (class == MAT_C_STRUCT)
        member.obstacle = "a struct; save its fields as variables, with save -struct";
    else if (class == MAT_C_CELL && !is_cell_of_texts(variable, shape_count(&member.shape)))
        member.obstacle = "a cell array of other things than texts";
    else if (class == MAT_C_CELL || (class == MAT_C_CHAR && variable->rank == 2))
        member.is_text = true;
    else if (class < MAT_C_SPARSE || class > MAT_C_UINT64)
        member = describe_object("");
    if (class == MAT_C_CHAR && member.is_text)
        member.shape.axes = 1;
    return member;
}

/* Before version 7.3 a value may be stored in fewer bytes than its class has, but never in less than one. */
static bool check_claim(const struct input *in, const struct archive_entry *member, struct error *error)
{
    int64_t room, count = member->is_sparse ? member->shape.length[1] : shape_count(&member->shape);
    if (!matlab_measure(in, member->place, &room, error))
        return false;
    if (size_product(count, matlab_version(in) == MATLAB_7_3 ? sizeof(double) : 1) > room)
        return FAIL(error, "corrupt, or past the limit on inflation: a file of %s cannot hold an array of %s",
                    size_text((double)in->size).text, shape_text(&member->shape).text);
    return true;
}

static bool matlab_load(const struct archive *archive, const struct archive_entry *member, struct stored_array *out,
                        struct error *error)
{
    const struct matlab *matlab = archive->reader;
    *out = (struct stored_array){.shape = member->shape, .column_major = true};
    if (shape_count(&member->shape) == 0)
        return true;
    if (!check_claim(matlab->in, member, error))
        return false;
    complaint.text[0] = '\0';
    matvar_t *variable = Mat_VarRead(matlab->file, member->name);
    bool ok = (variable && variable->data && !complaint.text[0]) || fail_in_library(error);
    out->is_boolean = ok && variable->isLogical;
    ok = ok && (member->is_text     ? take_text(variable, out, error)
                : member->is_sparse ? take_sparse(variable, out, error)
                                    : take_dense(variable, out, error));
    Mat_VarFree(variable);
    return ok;
}

/* Until it is read, a sparse matrix of version 4 has the shape of its list of entries. */
static matvar_t *with_true_shape(mat_t *file, matvar_t *variable)
{
    bool is_list = Mat_GetVersion(file) == MAT_FT_MAT4 && variable->class_type == MAT_C_SPARSE && variable->name;
    matvar_t *whole = is_list ? Mat_VarRead(file, variable->name) : NULL;
    if (whole)
        Mat_VarFree(variable);
    return whole ? whole : variable;
}

static bool list_variables(mat_t *file, struct archive *archive, struct error *error)
{
    bool ok = true;
    matvar_t *variable;
    for (int64_t place = 0; ok && (variable = Mat_VarReadNextInfo(file)); place++) {
        variable = with_true_shape(file, variable);
        const char *name = variable->name;
        if (name && archive_find(archive, name))
            ok = FAIL(error, "two variables are called %s", name);
        else if (name && *name && variable->dims)
            ok = archive_add(archive, name, (int64_t)strlen(name), describe(variable, place), error);
        else if (name && *name && Mat_GetVersion(file) == MAT_FT_MAT73)
            ok = archive_add(archive, name, (int64_t)strlen(name), describe_object(""), error);
        Mat_VarFree(variable);
    }
    return ok && (!complaint.text[0] || fail_in_library(error));
}

static bool read_file(const char *path, const struct input *in, const struct array_request *request, struct array *out,
                      struct error *error)
{
    complaint.text[0] = '\0';
    /* The cast suits both the older libmatio, whose message is not const, and the newer. */
    Mat_LogInitFunc("seep", (void *)keep_complaint);
    struct matlab matlab = {in, Mat_Open(path, MAT_ACC_RDONLY)};
    if (!matlab.file)
        return fail_in_library(error);
    struct archive archive = {.reader = &matlab, .load = matlab_load};
    bool ok = list_variables(matlab.file, &archive, error) && list_objects(in, &archive, error) &&
              archive_read(&archive, in->name, request, out, error);
    free(archive.members);
    Mat_Close(matlab.file);
    return ok;
}

/* libmatio reads only files that have a name, so what was piped or gzipped becomes one. */
static bool read_copy(const struct input *in, const struct array_request *request, struct array *out,
                      struct error *error)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/seep-XXXXXX", getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    int descriptor = mkstemp(path);
    FILE *copy = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    bool ok = copy && fwrite(in->bytes, 1, (size_t)in->size, copy) == (size_t)in->size;
    if ((copy && fclose(copy) != 0) || !ok)
        ok = FAIL(error, "cannot copy it to %s for libmatio: %s", path, strerror(errno));
    ok = ok && read_file(path, in, request, out, error);
    if (descriptor >= 0)
        unlink(path);
    return ok;
}

static bool matlab_recognise(const struct input *in)
{
    return matlab_version(in) != MATLAB_NONE;
}

static bool matlab_read(struct input *in, const struct array_request *request, struct array *out, struct error *error)
{
    return matlab_check_framing(in, error) &&
           (in->path ? read_file(in->path, in, request, out, error) : read_copy(in, request, out, error));
}

const struct array_format matlab_format = {.recognise = matlab_recognise, .read = matlab_read, .has_names = true};
