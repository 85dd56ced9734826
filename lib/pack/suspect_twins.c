#include "base/report.h"
#include "pack/suspicion.h"
#include "text/number.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Append a key that twins share. */
static void add_key(struct buffer *key, struct cell name)
{
    double value;
    char spelled[NUMBER_SIZE];
    name = cell_trimmed(name);
    if (strchr(name.text, '.') && number_parse(name.text, name.length, '.', &value)) {
        buffer_add(key, spelled, number_spell(value, spelled));
        return;
    }
    name.length -= name.length > 1 && name.text[name.length - 1] == '.';
    uint8_t *folded = NULL;
    int64_t length = utf8proc_map((const uint8_t *)name.text, name.length, &folded,
                                  UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    buffer_add(key, length < 0 ? name.text : (const char *)folded, length < 0 ? name.length : length);
    free(folded);
}

bool suspect_twins(const struct names *names, const char *what, struct error *error)
{
    struct names keys = {0};
    struct name_index index = {0};
    struct buffer key = {0};
    bool ok = true;
    for (int64_t i = 0, place = 0; ok && i < names->count && keys.count == i; i++) {
        buffer_truncate(&key, 0);
        add_key(&key, cell_of(names_at(names, i)));
        buffer_truncate(&key, MOST_TEXT);
        ok = buffer_check(&key, error) && name_index_intern(&index, &keys, buffer_text(&key), key.size, &place, error);
        if (ok && place < i)
            notice("warning: the %s '%s' and '%s' differ only in case or spelling, and are kept apart", what,
                   shown(names_at(names, place)).text, shown(names_at(names, i)).text);
    }
    names_free(&keys);
    name_index_free(&index);
    buffer_free(&key);
    return ok;
}
