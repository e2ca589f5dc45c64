# The whole experiment of Khalilov et al. (2013), Tables 3 and 5, from parallel text. "make khalilov" runs this.

DATA = $(or $(SHORTLIST_DATA),../shared/data)/translation/multi30k-de-en
TRANSLATE_DIR = build/khalilov/multi30k-de-en
TITLE = multi30k-de-en

TRAIN_SOURCE = $(DATA)/train.src.gz
TRAIN_TARGET = $(DATA)/train.tgt.gz
DEV_SOURCE = $(DATA)/dev.src.gz
DEV_REF = $(DATA)/dev.ref.gz
TEST_SOURCE = $(DATA)/test.src.gz
TEST_REF = $(DATA)/test.ref.gz

# The shortlists hold the words seen at least 2, 3 and 4 times.
shortlists := $(shell gzip -dc $(TRAIN_TARGET) | awk '{ for (i = 1; i <= NF; i++) reached[++count[$$i]]++ } END { print reached[2], reached[3], reached[4] }')
PROJECTIONS = 128 160 192 224
NNLM_FLAGS = --samples 1024

# Baselines 1 and 2, then the networks. Each is the only language model on lists that were made without one.
LISTS = nolm
NBEST = 1000
SYSTEMS = kn4 backoff4-$(firstword $(shortlists)) $(foreach size,$(shortlists),nn3-$(size) nn4-$(size))
MODELS = kn3
PERPLEXITY_TEXT = $(TEST_REF)
DECODER_TUNE_FLAGS = --objective 'bleu+4*nist'
TUNE_FLAGS = --objective 'bleu+4*nist' --method simplex --starts 10

include recipes/translate.mk

# The row of Dec.
translate: $(TRANSLATE_DIR)/dec.metrics
$(TRANSLATE_DIR)/dec.metrics: $(TRANSLATE_DIR)/dec.txt $(rescore.test)/kn4.best
	$(call recipe.save,{ $(call translate.decoder,$(@D)/dec/) --weights $(@D)/dec/decoder.weights $(DEV_SOURCE) | \
		$(call rescore.bleu,dev/); $(call rescore.bleu,test/) --baseline $(word 2,$^) $<; }); cat $@
