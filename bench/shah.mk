# The tables of Shah et al. (2015) on the shared tasks' data, for docs/results.md. "make shah" runs this for each TASK.

DATA = $(or $(SHORTLIST_DATA),../shared/data)/qe
QE_DIR = build/shah/$(TASK)
NETWORKS = build/shah

CORPUS_SOURCE = $(sort $(wildcard $(DATA)/corpus/*.en $(DATA)/corpus/*.en.gz))
CORPUS_TARGET = $(sort $(wildcard $(DATA)/corpus/*.es $(DATA)/corpus/*.es.gz))
MORE_SOURCE = $(DATA)/corpus/mono/europarl-nltk.tok.en.gz
MORE_TARGET = $(DATA)/corpus/mono/europarl-nltk.tok.es.gz
SOURCE_NNLM = $(NETWORKS)/en.model
TARGET_NNLM = $(NETWORKS)/es.model
SOURCE_TREEBANK = $(DATA)/../tagging/en-ewt/train.conllu.gz
TARGET_TREEBANK = $(DATA)/../tagging/es-ancora/train.conllu.gz
NNLM_FLAGS = --threads 1 --projection 128 --hidden 128 --tied --min-count 2 --epochs 3 --samples 1024

# BL17 and AF79 are the released tables; BL and AF are our own features.
SYSTEMS = BL17.plain BL17.both BL.plain BL.both AF.plain AF.both
TABLES = BL17
FOLDER = $(DATA)/wmt12
BL17_TRAIN = $(FOLDER)/train.bl17.tsv
BL17_TEST = $(FOLDER)/test.bl17.tsv
AF79_TRAIN = $(FOLDER)/train.bb79.tsv.gz
AF79_TEST = $(FOLDER)/test.bb79.tsv
TRAIN_SOURCE = $(FOLDER)/train.src$(TOK).en
TRAIN_TARGET = $(FOLDER)/train.mt$(TOK).es
TEST_SOURCE = $(FOLDER)/test.src$(TOK).en
TEST_TARGET = $(FOLDER)/test.mt$(TOK).es

ifeq ($(TASK),wmt12)
TRAIN_LABELS = $(FOLDER)/train.effort
TEST_LABELS = $(FOLDER)/test.effort
VALID_SOURCE = $(DATA)/corpus/dev/newstest2013.en
VALID_TARGET = $(DATA)/corpus/dev/newstest2013.es
MORE_NETWORKS = rnn rnn-reverse
SOURCE_LLM = openai-community/gpt2
TARGET_LLM = HuggingFaceTB/SmolLM2-135M-Instruct
LLM_FLAGS = --detokenize --precision int8
SYSTEMS += AF.selected-both GB.plain GB.both GB.all GA.all GA.selected-all
TEAMS = sdl uu loria uedin tcd wlsh upc dcu
$(foreach team,$(TEAMS),\
	$(eval $(team)_TRAIN = $(wildcard $(FOLDER)/teams/$(team).train.*))\
	$(eval $(team)_TEST = $(wildcard $(FOLDER)/teams/$(team).test.*)))
pooled_TRAIN = $(foreach set,$(TEAMS) AF79,$($(set)_TRAIN))
pooled_TEST = $(foreach set,$(TEAMS) AF79,$($(set)_TEST))
TABLES += AF79 $(TEAMS) pooled
SYSTEMS += AF79.plain AF79.both BL17.source BL17.target none.both AF79.selected AF79.selected-both \
	$(foreach team,$(TEAMS),$(team).plain $(team).both) pooled.selected pooled.selected-both
else ifeq ($(TASK),wmt13)
# We lack the test labels. The training set is the whole of WMT12, and is split as that was.
TRAIN_LABELS = $(QE_DIR)/train.hter
TEST_LABELS = $(QE_DIR)/test.hter
TABLES += AF79
SYSTEMS += AF79.plain AF79.both
else ifeq ($(TASK),wmt14)
FOLDER = $(DATA)/wmt14-1.3
TOK = .tok
TRAIN_LABELS = $(FOLDER)/train.seconds
TEST_LABELS = $(FOLDER)/test.seconds
else
$(error TASK must be wmt12, wmt13 or wmt14)
endif

include recipes/qe.mk

$(QE_DIR)/train.hter: $(DATA)/wmt13/train.hter
	mkdir -p $(@D); head -n 1832 $< > $@

$(QE_DIR)/test.hter: $(DATA)/wmt13/train.hter
	mkdir -p $(@D); tail -n +1833 $< > $@

# The monolingual text is tokenised already, has several sentences a line, and overlaps the parallel text.
$(NETWORKS)/train.%:
	mkdir -p $(@D)
	{ gzip -cdf $(DATA)/corpus/*.$*.gz $(DATA)/corpus/*.$* | tokenize; \
	  gzip -cd $(DATA)/corpus/mono/*.$*.gz | sed -E 's/ ([.?!]) ([A-Z]|¿|¡)/ \1\n\2/g'; } | \
	  sed -E "s/ ' s\b/ 's/g" | awk 'NF && !seen[$$0]++' > $@

$(NETWORKS)/valid.%: $(DATA)/corpus/dev/newstest2013.%
	mkdir -p $(@D); tokenize -o $@ $<

$(SOURCE_NNLM) $(TARGET_NNLM): $(NETWORKS)/%.model: $(NETWORKS)/valid.% $(NETWORKS)/train.%
	nnlm-train $(NNLM_FLAGS) --valid $< -o $@ $(word 2,$^)
