# The figures of docs/results.md on MLQE's Romanian-English. "make mlqe" runs this; SET=dev measures on the dev set.

DATA = $(or $(SHORTLIST_DATA),../shared/data)/qe/mlqe-ro-en
SET = test
QE_DIR = build/mlqe

CORPUS_SOURCE = $(DATA)/corpus.ro.gz
CORPUS_TARGET = $(DATA)/corpus.en.gz
VALID_SOURCE = $(DATA)/valid.ro
VALID_TARGET = $(DATA)/valid.en

TRAIN_MLQE = $(DATA)/train.tsv.gz
TRAIN_WORD_SCORES = $(DATA)/train.logprobs.gz
TRAIN_SUBWORDS = $(DATA)/train.subwords.gz
TEST_MLQE = $(DATA)/$(SET).tsv.gz
TEST_WORD_SCORES = $(DATA)/$(SET).logprobs.gz
TEST_SUBWORDS = $(DATA)/$(SET).subwords.gz

TRAIN_SOURCE = $(DATA)/train.src.gz
TRAIN_TARGET = $(DATA)/train.mt.gz
TRAIN_WORD_LABELS = $(DATA)/train.tags.gz
TEST_SOURCE = $(DATA)/$(SET).src.gz
TEST_TARGET = $(DATA)/$(SET).mt.gz
TEST_WORD_LABELS = $(DATA)/$(SET).tags.gz

include recipes/qe.mk
