#include "import/foreign.h"

#include "base/buffer.h"
#include "base/numbers.h"

#include <string.h>

#define MAGIC(offset, bytes) offset, sizeof(bytes) - 1, bytes
#define PANDAS(reader)                                                                                                 \
    "python3 -c 'import sys, pandas; pandas." reader "(sys.argv[1]).to_csv(\"data.csv\", index=False)'"
#define R(value) "Rscript -e 'write.csv(" value ", \"data.csv\")'"
#define OFFICE "soffice --headless --convert-to xlsx"

static const struct foreign {
    int64_t offset, size;
    const char *magic, *what, *command;
} formats[] = {
    {MAGIC(0, "BZh91AY"), "bzip2 data; pipe it in through", "bzcat"},
    {MAGIC(0, "\3757zXZ"), "xz data; pipe it in through", "xzcat"},
    {MAGIC(0, "\x28\xb5\x2f\xfd"), "Zstandard data; pipe it in through", "zstdcat"},
    {MAGIC(0, "PAR1\x15"), "a Parquet file; convert it to CSV with", PANDAS("read_parquet")},
    {MAGIC(0, "ARROW1\0\0"), "an Arrow (Feather) file; convert it to CSV with", PANDAS("read_feather")},
    {MAGIC(0, "FEA1\0\0\0\0"), "a Feather file; convert it to CSV with", PANDAS("read_feather")},
    {MAGIC(0, "\xff\xff\xff\xff"), "an Arrow stream; convert it to CSV with",
     "python3 -c 'import sys, pyarrow; pyarrow.ipc.open_stream(sys.argv[1]).read_pandas().to_csv(\"data.csv\", "
     "index=False)'"},
    {MAGIC(0, "X\n\0\0\0"), "an .rds file of R's; convert it to CSV with", R("readRDS(commandArgs(TRUE))")},
    {MAGIC(0, "RDX2\nX\n"), "an .RData file; convert it to CSV with", R("get(load(commandArgs(TRUE)))")},
    {MAGIC(0, "RDX3\nX\n"), "an .RData file; convert it to CSV with", R("get(load(commandArgs(TRUE)))")},
    {MAGIC(0, "\xd0\xcf\x11\xe0"),
     "an Excel workbook of the old kind (.xls), or one with a password; save it as .xlsx or CSV without one, as with",
     OFFICE},
    {MAGIC(30, "mimetypeapplication/vnd.oasis.opendocument.spreadsheet"),
     "an OpenDocument spreadsheet (.ods); save it as .xlsx or CSV, as with", OFFICE},
};

bool foreign_refuse(const struct input *in, struct error *error)
{
    for (const struct foreign *f = formats; f < formats + COUNT_OF(formats); f++) {
        if (in->size < f->offset + f->size || memcmp(in->bytes + f->offset, f->magic, (size_t)f->size) != 0)
            continue;
        struct buffer command = {0};
        buffer_print(&command, "%s", f->command);
        buffer_add_shell_word(&command, strcmp(in->name, "standard input") == 0 ? "FILE" : in->name);
        error_set(error, "%s is %s %s", in->name, f->what, buffer_text(&command));
        buffer_free(&command);
        return false;
    }
    return true;
}
