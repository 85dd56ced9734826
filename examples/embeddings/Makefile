# From texts, through llama.cpp's embeddings, to labels.  Without a MODEL, a saved sample of its output stands in.
SAMPLE = ../../share/sample
TEXTS = $(SAMPLE)/tickets.csv
LABELS = $(SAMPLE)/tickets-known.csv
MODEL =
OUT = out
EMBEDDINGS = $(if $(MODEL),$(OUT)/embeddings.txt,tickets-embeddings.txt)

SHELL = bash
.SHELLFLAGS = -o pipefail -c
.DELETE_ON_ERROR:

$(OUT)/labelled.csv: $(EMBEDDINGS) $(OUT)/ids.txt $(LABELS)
	seep label $(EMBEDDINGS) --ids $(OUT)/ids.txt --labels $(LABELS) -o $@

$(OUT)/embeddings.txt: $(OUT)/lines.txt $(MODEL)
	llama-embedding --model $(MODEL) --file $< --no-escape --embd-output-format raw > $@

# llama-embedding takes a text a line, so join the lines of a text that has several. unpack puts it in quotes.
$(OUT)/lines.txt: $(OUT)/texts.seep
	seep unpack text $< | awk '{ quotes += gsub(/["]/, ""); printf "%s %s", $$0, (quotes % 2 ? "" : "\n") }' > $@

$(OUT)/ids.txt: $(OUT)/texts.seep
	seep unpack id $< > $@

$(OUT)/texts.seep: $(TEXTS)
	mkdir -p $(OUT)
	seep pack $< -o $@
