#include "base/report.h"
#include "pack/suspicion.h"
#include "text/number.h"

#include <iconv.h>
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

/* Append the letter in lower case, and in ASCII if it has a likeness there: an accent on its own has an empty one. */
static void add_letter(struct buffer *key, iconv_t to_ascii, wchar_t letter)
{
    wchar_t lower = (wchar_t)towlower((wint_t)letter);
    char ascii[16], *from = (char *)&lower, *to = ascii;
    size_t left = sizeof lower, room = sizeof ascii;
    if (iconv(to_ascii, &from, &left, &to, &room) != (size_t)-1 && !memchr(ascii, '?', sizeof ascii - room))
        buffer_add(key, ascii, to - ascii);
    else
        buffer_print(key, "?%x;", (unsigned)lower);
}

/* Append a key that twins share. */
static void add_key(struct buffer *key, iconv_t to_ascii, struct cell name)
{
    double value;
    char spelled[NUMBER_SIZE];
    name = cell_trimmed(name);
    if (strchr(name.text, '.') && number_parse(name.text, name.length, '.', &value)) {
        buffer_add(key, spelled, number_spell(value, spelled));
        return;
    }
    name.length -= name.length > 1 && name.text[name.length - 1] == '.';
    for (int64_t at = 0, used; at < name.length; at += used) {
        mbstate_t state = {0};
        wchar_t letter = (unsigned char)name.text[at];
        used = (int64_t)mbrtowc(&letter, name.text + at, (size_t)(name.length - at), &state);
        used = used > 0 ? used : 1;
        add_letter(key, to_ascii, letter);
    }
}

static bool find_twins(const struct names *names, const char *what, iconv_t to_ascii, struct error *error)
{
    struct names keys = {0};
    struct name_index index = {0};
    struct buffer key = {0};
    bool ok = true;
    for (int64_t i = 0, place = 0; ok && i < names->count && keys.count == i; i++) {
        buffer_truncate(&key, 0);
        add_key(&key, to_ascii, cell_of(names_at(names, i)));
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

bool suspect_twins(const struct names *names, const char *what, struct error *error)
{
    iconv_t to_ascii = iconv_open("ASCII//TRANSLIT", "WCHAR_T");
    if ((intptr_t)to_ascii == -1)
        return true;
    /* The user's own locale must not change what is said. */
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), before = uselocale(unicode);
    bool ok = find_twins(names, what, to_ascii, error);
    uselocale(before);
    if (unicode)
        freelocale(unicode);
    iconv_close(to_ascii);
    return ok;
}
