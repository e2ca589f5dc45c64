# The tables of Khalilov et al. (2013) on the shared tasks, for docs/results.md. "make khalilov" runs this for each TASK.

DATA = $(or $(SHORTLIST_DATA),../shared/data)/$(TASK)
LM_DIR = build/khalilov/$(TASK)/lm
RESCORE_DIR = build/khalilov/$(TASK)
TITLE = $(TASK)

CORPUS = $(DATA)/lm.train.gz
VALID = $(DATA)/lm.valid
DEV_LIST = $(DATA)/dev.nbest.gz
DEV_REF = $(DATA)/dev.ref
TEST_LIST = $(DATA)/test.nbest.gz
TEST_REF = $(DATA)/test.ref
TEST_SOURCE = $(DATA)/test.src
DECODER_WEIGHTS = $(DATA)/moses.ini

# The paper has four networks where this has one.
PROJECTIONS = 256
NNLM_FLAGS = --samples 1024
ifeq ($(TASK),news-en-sw)
SHORTLIST_SIZES = 10000 3000
METRIC_FLAGS = --meteor-stages exact
else ifeq ($(TASK),ted-zh-en)
ORDERS = 4
SHORTLIST_SIZES = 10000
else
$(error TASK must be news-en-sw or ted-zh-en)
endif

include recipes/khalilov.mk
