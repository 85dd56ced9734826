## make                  every command, in build/bin; V=1 prints the whole command lines
## make deps GOAL...     install with apt what those goals need; FOR="GOAL..." does only that
## make demo             label the shipped digits
## make test             the test suite, or some of it: TESTS="tests/knn.bats tests/unit/matrix.c"
## make sanitized-test   the tests of the C code, under AddressSanitizer and UBSan
## make lint             formatting, static analysis and the layers of lib
## make format           run clang-format on the changed files
## make fuzz             fuzz the readers for FUZZ_SECONDS each; ONLY names some
## make bench            speed and accuracy beside the peers; ONLY names some
## make data             fetch the papers' data sets into SEEP_DATA
## make install          with PREFIX and DESTDIR; make uninstall undoes it
## make dist, make deb   a tarball, a Debian package
## make clean            remove the build folder

VERSION := $(shell sed -n 's/.*SEEP_VERSION "\(.*\)"/\1/p' lib/base/version.h)
BUILD = build
CFLAGS ?= -O3
PYTHON = /usr/bin/python3

# clang would warn of each simd loop that it leaves scalar, as it does all of them under a sanitizer.
WARNINGS = -Wall -Wextra -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-pass-failed $(if $(WERROR),-Werror)
# Debian keeps HDF5 in folders of its own. These are worked out when they are used, which is after `deps`.
HDF5 = $(shell pkg-config $(1) hdf5 2>/dev/null)
LANGUAGE = -std=c11 -D_GNU_SOURCE -iquote lib -fopenmp $(patsubst -I%,-isystem %,$(call HDF5,--cflags-only-I))
# Without contraction, sums round alike under every compiler and processor.
SEEP_CFLAGS = $(LANGUAGE) -ffp-contract=off -fno-math-errno $(WARNINGS) $(SANITIZE)
# --as-needed leaves each command with only the libraries that it calls.
SEEP_LIBS = -Wl,--as-needed -lcholmod -llapacke -lopenblas -lmatio $(call HDF5,--libs-only-L) -lhdf5 -lzip -lcsv \
	-ljansson -lexpat -lutf8proc -lpng -ljpeg -lwebp -ltiff -lexif -lmicrohttpd -lsvm -lz -lm
LINK = $(CC) $(SEEP_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(SEEP_LIBS) $(LDLIBS)

# $(call brief,VERB,FILE) before a command prints those two words in its place, or nothing under make -s.
SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
brief = $(if $(filter 1,$(V)),,@$(if $(SILENT),,printf '  %-4s %s\n' $(1) $(2);))

LIBRARY_SOURCES := $(sort $(wildcard lib/*/*.c))
SOURCES := $(LIBRARY_SOURCES) $(wildcard cmd/*.c tests/unit/*.c tests/fuzz/*.c)
LIBRARY = $(BUILD)/libseep.a
COMMANDS := $(patsubst cmd/%.c,$(BUILD)/bin/%,$(wildcard cmd/*.c))
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
FUZZERS := $(patsubst tests/fuzz/%.c,$(BUILD)/fuzz/%,$(wildcard tests/fuzz/*.c))

.PHONY: all help deps demo data units test bench lint format sanitized-build sanitized-test fuzzers fuzz-build fuzz clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(LIBRARY) $(COMMANDS) $(BUILD)/page

# Where review finds its page before it is installed.
$(BUILD)/page:
	@mkdir -p $(@D) && ln -sfnr share/review $@

help:
	@sed -n 's/^## //p' Makefile

$(BUILD)/obj/%.o: %.c | $(filter deps,$(MAKECMDGOALS))
	@mkdir -p $(@D)
	$(call brief,CC,$<)$(CC) $(SEEP_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(LIBRARY): $(LIBRARY_SOURCES:%.c=$(BUILD)/obj/%.o)
	@rm -f $@
	$(call brief,AR,$@)$(AR) qcs $@ $^

$(BUILD)/bin/%: $(BUILD)/obj/cmd/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LD,$@)$(LINK)

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LD,$@)$(LINK)

$(BUILD)/fuzz/%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(call brief,LD,$@)$(LINK) -fsanitize=fuzzer

-include $(SOURCES:%.c=$(BUILD)/obj/%.d)

include share/packaging/install.mk share/packaging/packages.mk
goal = $(filter $(1),$(MAKECMDGOALS) $(FOR))
PACKAGES = $(BUILD_PACKAGES) $(if $(call goal,demo),,$(EXAMPLE_PACKAGES)) \
	$(if $(call goal,test sanitized-test bench),$(TEST_PACKAGES)) $(if $(call goal,lint fuzz),$(CHECK_PACKAGES)) \
	$(if $(call goal,bench),$(BENCH_PACKAGES)) $(if $(call goal,deb),$(DEB_PACKAGES))
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo) env DEBIAN_FRONTEND=noninteractive

deps:
	@dpkg-query -W -f '$${db:Status-Status}\n' $(PACKAGES) 2>&1 | grep -qvx installed || exit 0; \
	$(AS_ROOT) apt-get update -qq && $(AS_ROOT) apt-get install -y -qq --no-install-recommends $(PACKAGES)

demo: all
	$(BUILD)/bin/seep label share/sample/digits.csv --labels share/sample/known.csv \
		--truth share/sample/truth.csv --save $(BUILD)/digits.seep -o $(BUILD)/labelled.csv
	@head -n 5 $(BUILD)/labelled.csv
	$(BUILD)/bin/seep score $(BUILD)/digits.seep

SEEP_DATA ?= data
data:
	@share/fetch-data share/data.tsv '$(SEEP_DATA)' $$(tail -n +2 share/data.tsv | cut -f 1)

units: $(UNIT_TESTS)

test: all units
	@SEEP_BUILD=$(abspath $(BUILD)) PYTHON=$(PYTHON) tests/run $(TESTS)

bench: all
	@SEEP_BUILD=$(abspath $(BUILD)) $(PYTHON) tests/bench/run.py $(ONLY)

SANITIZERS = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# Up to gcc 13 and clang 16, the leak check now and then crashes on a library's thread-local storage without this.
sanitized-test fuzz: export ASAN_OPTIONS = intercept_tls_get_addr=0

SANITIZED = BUILD=$(BUILD)/sanitized SANITIZE='$(SANITIZERS)' CFLAGS='-O1 -g1'
# These test scripts, documents or the page, and ask nothing new of the C code.
PLAIN_ONLY = $(patsubst %,tests/%.bats,bindings cheng-liu-yang cluster embeddings install li-fu manual review-page seep-mk)

sanitized-build:
	@$(MAKE) $(SANITIZED) all units

sanitized-test:
	@$(MAKE) $(SANITIZED) test TESTS='$(or $(TESTS),$(filter-out $(PLAIN_ONLY),$(wildcard tests/*.bats tests/unit/*.c)))'

fuzzers: $(FUZZERS)

FUZZ_LEVEL = -O1
FUZZING = $(BUILD)/fuzzing$(FUZZ_LEVEL)
fuzz-build:
	@$(MAKE) BUILD=$(FUZZING) CC=clang SANITIZE='$(SANITIZERS) -fsanitize=fuzzer-no-link' CFLAGS='$(FUZZ_LEVEL) -g1' fuzzers

FUZZ_SECONDS = 600
fuzz: fuzz-build
	@tests/fuzz/run $(FUZZING) $(FUZZ_SECONDS) $(ONLY)

lint sanitized-build sanitized-test fuzz-build: | $(filter deps,$(MAKECMDGOALS))

lint:
	@tests/lint

format:
	@git ls-files -mo --exclude-standard -z '*.[ch]' '*.cc' | xargs -0 -r clang-format -i 2>/dev/null || true

clean:
	rm -rf $(BUILD)
