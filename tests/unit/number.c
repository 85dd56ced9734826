/* Numbers are read as strtod reads them, bit for bit, and what is written reads back the same. */
#include "text/number.h"
#include "base/random.h"
#include "check.h"

static void check_like_strtod(const char *text)
{
    double ours, theirs = strtod(text, NULL);
    if (!number_parse(text, (int64_t)strlen(text), '.', &ours) || ours != theirs || !signbit(ours) != !signbit(theirs))
        check_failed(__FILE__, __LINE__, text, "is not read as strtod reads it");
}

static void test_edges(void)
{
    static const char *const numbers[] = {"0",
                                          "-0.0",
                                          "+1",
                                          ".28",
                                          "5.",
                                          "007",
                                          "1E3",
                                          "1e-400",
                                          "1e400",
                                          "4.9e-324",
                                          "1e22",
                                          "1e23",
                                          "0e999999999999",
                                          "9007199254740993",
                                          "9007199254740993.0001",
                                          "18446744073709551617",
                                          "1.7976931348623157e308",
                                          "0.000000000000000000000000000000001234"};
    static const char *const words[] = {"", "-", ".", "e5", "1e", "1e+", "1.2.3", "0x10", "inf", "nan", " 1", "1,5"};
    double value;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        check_like_strtod(numbers[i]);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        CHECK(!number_parse(words[i], (int64_t)strlen(words[i]), '.', &value));
    CHECK(number_parse("1,5", 3, ',', &value) && value == 1.5);
    CHECK(number_parse("1,5e300", 7, ',', &value) && value == 1.5e300);
    CHECK(number_parse("123", 2, '.', &value) && value == 12);
    CHECK(strcmp(number_scan("2.5e:", &value), "e:") == 0 && value == 2.5);
}

/* Nineteen digits of a point halfway between two doubles are where rounding twice goes wrong. */
static void test_random(void)
{
    struct random random = random_substream(1, 0);
    for (int i = 0; i < 40000; i++) {
        char text[64];
        double value = random_normal(&random) * pow(10, (double)random_below(&random, 40) - 20), back;
        snprintf(text, sizeof text, "%.*e", (int)random_below(&random, 22), value);
        check_like_strtod(text);
        snprintf(text, sizeof text, "%.18Le", ((long double)value + nextafter(value, 0)) / 2);
        check_like_strtod(text);
        CHECK(number_parse(text, number_spell(value, text), '.', &back) && back == value);
        CHECK(number_parse(text, number_spell_float((float)value, text), '.', &back) && (float)back == (float)value);
    }
}

static void test_spelling(void)
{
    char text[NUMBER_SIZE];
    CHECK(number_spell(0.1, text) == 3 && strcmp(text, "0.1") == 0);
    CHECK(number_spell(-1200, text) == 5 && strcmp(text, "-1200") == 0);
    CHECK(number_spell_float(0.1F, text) == 3 && strcmp(text, "0.1") == 0);
}

int main(void)
{
    test_edges();
    passed("edges");
    test_random();
    passed("random");
    test_spelling();
    passed("spelling");
}
