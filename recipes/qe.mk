# Quality estimation from raw text, and the tables of Shah et al. (2015): a model
# for each feature set, with and without two networks, measured on the test set.
# Set the variables, then include this file; docs/qe.md has an example.
#
#   CORPUS_SOURCE CORPUS_TARGET   a parallel corpus: the same number of files for each
#   VALID_SOURCE VALID_TARGET     validation text for the networks
#   TRAIN_SOURCE TRAIN_TARGET TRAIN_LABELS   sentences, their translations, and a number for each
#   TEST_SOURCE TEST_TARGET TEST_LABELS
#
# Optional:
#   MORE_SOURCE MORE_TARGET       monolingual text
#   SOURCE_NNLM TARGET_NNLM       networks to use instead of training them
#   TABLES                        names of more feature sets; for each name X,
#                                 X_TRAIN and X_TEST list the tables to join
#   SYSTEMS                       what to measure, as SET.VARIANT; see below
#   QE_DIR                        the folder for everything made
#   LAUNCH                        a command to put before each training, such as srun
#   ALLOW_OVERLAP                 yes, to go on though the corpus holds sentences of the other sets
#   TOKENIZE_FLAGS PREPARE_FLAGS NNLM_FLAGS QE_FLAGS   for tokenize, qe-prepare, nnlm-train, qe-train
#   SCORE_FLAGS FEATURE_FLAGS PREDICT_FLAGS            for nnlm-score, qe-features, qe-score

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

QE_DIR ?= qe
$(call recipe.own,QE_DIR)
NNLM_FLAGS ?= --order 4 --projection 128 --hidden 200 --shortlist 10000 --epochs 3

# The sets are BL (the 17 baseline features), AF (all that need no tags), none, and those in TABLES.
SYSTEMS ?= BL.plain AF.plain BL.both AF.both BL.source BL.target none.both AF.selected AF.selected-both \
	$(foreach set,$(TABLES),$(set).plain $(set).both)

# The variants: what each tells qe-train, and the variant that it is tested against.
qe.flags.plain = --drop 'NNLM*'
qe.flags.source = --drop NNLM
qe.flags.target = --drop NNLMSource
qe.flags.both = --drop=
qe.flags.selected = --select --drop 'NNLM*'
qe.flags.selected-both = --select
qe.against.source = plain
qe.against.target = plain
qe.against.both = plain
qe.against.selected-both = selected

qe.required = CORPUS_SOURCE CORPUS_TARGET TRAIN_SOURCE TRAIN_TARGET TRAIN_LABELS TEST_SOURCE TEST_TARGET TEST_LABELS \
	$(if $(SOURCE_NNLM),,VALID_SOURCE) $(if $(TARGET_NNLM),,VALID_TARGET) $(foreach set,$(TABLES),$(set)_TRAIN $(set)_TEST)
$(call recipe.parts,TABLES SYSTEMS)
$(call recipe.files,$(sort $(qe.required) MORE_SOURCE MORE_TARGET VALID_SOURCE VALID_TARGET SOURCE_NNLM TARGET_NNLM))
$(call recipe.require,qe.mk,$(qe.required))
$(if $(filter $(words $(CORPUS_SOURCE)),$(words $(CORPUS_TARGET))),,$(error CORPUS_SOURCE and CORPUS_TARGET name different numbers of files))

override SOURCE_NNLM := $(or $(SOURCE_NNLM),$(QE_DIR)/source.nnlm)
override TARGET_NNLM := $(or $(TARGET_NNLM),$(QE_DIR)/target.nnlm)

# These take a system's name, and some also TRAIN or TEST.
qe.set = $(basename $1)
qe.variant = $(patsubst .%,%,$(suffix $1))
qe.against = $(if $(filter none.%,$1),,$(addprefix $(call qe.set,$1).,$(qe.against.$(call qe.variant,$1))))
qe.records = $(QE_DIR)/$(qe.folder.$2).$(or $(filter BL AF,$(call qe.set,$1)),none).jsonl
qe.tables = $(if $(filter $(TABLES),$(call qe.set,$1)),$($(call qe.set,$1)_$2))
qe.input = $(call qe.records,$1,$2) $(call recipe.flag,--table,$(call qe.tables,$1,$2))
qe.folder.TRAIN = train
qe.folder.TEST = test

$(foreach system,$(SYSTEMS),\
	$(if $(and $(filter BL AF none $(TABLES),$(call qe.set,$(system))),$(qe.flags.$(call qe.variant,$(system)))),,\
	$(error SYSTEMS has $(system), which is not SET.VARIANT with a known set and variant)))

.PHONY: qe qe.keep
qe: $(QE_DIR)/results.txt

# Stamps carry the settings, so that changing one remakes what depends on it.
qe.stamp = $(call recipe.stamp,$(QE_DIR)/$1,$2)
qe.corpus := $(call qe.stamp,corpus,$(TOKENIZE_FLAGS) $(foreach text,CORPUS MORE VALID,$($(text)_SOURCE) / $($(text)_TARGET) /))
qe.prepare := $(call qe.stamp,prepare,$(PREPARE_FLAGS))
qe.networks := $(call qe.stamp,networks,$(NNLM_FLAGS))
qe.train := $(call qe.stamp,train,$(TOKENIZE_FLAGS) $(SCORE_FLAGS) $(FEATURE_FLAGS) $(SOURCE_NNLM) $(TARGET_NNLM) $(TRAIN_SOURCE) $(TRAIN_TARGET))
qe.test := $(call qe.stamp,test,$(TOKENIZE_FLAGS) $(SCORE_FLAGS) $(FEATURE_FLAGS) $(SOURCE_NNLM) $(TARGET_NNLM) $(TEST_SOURCE) $(TEST_TARGET) \
	$(TEST_LABELS) $(PREDICT_FLAGS))
qe.learning := $(call qe.stamp,learning,$(QE_FLAGS) $(TRAIN_LABELS))
qe.systems := $(call qe.stamp,systems,$(SYSTEMS))

qe.all := $(addprefix $(QE_DIR)/,$(sort $(SYSTEMS) $(foreach system,$(SYSTEMS),$(call qe.against,$(system)))))

# Make deletes the files that only patterns name.
qe.keep: $(qe.learning) $(foreach set,BL AF,$(QE_DIR)/train.$(set).jsonl $(QE_DIR)/test.$(set).jsonl)

# Text and resources. Both languages are split by the same rules, as records will be.
$(QE_DIR)/corpus.source: $(CORPUS_SOURCE)
$(QE_DIR)/corpus.target: $(CORPUS_TARGET)
$(QE_DIR)/more.source: $(MORE_SOURCE)
$(QE_DIR)/more.target: $(MORE_TARGET)
$(QE_DIR)/valid.source: $(VALID_SOURCE)
$(QE_DIR)/valid.target: $(VALID_TARGET)
$(foreach text,corpus more valid,$(QE_DIR)/$(text).source $(QE_DIR)/$(text).target): $(qe.corpus)
	$(call recipe.run,tokenize --from text $(TOKENIZE_FLAGS) -o $@ $(or $(recipe.inputs),/dev/null))

# Sentences that the resources and networks have seen get features unlike those of new text.
$(QE_DIR)/corpus.source $(QE_DIR)/corpus.target: | $(foreach text,CORPUS MORE,$(foreach side,SOURCE TARGET,\
	$(call recipe.check,$(QE_DIR)/stamps/$(text)_$(side),TRAIN_$(side) TEST_$(side) VALID_$(side),$(text)_$(side))))

$(QE_DIR)/qe.resources: $(addprefix $(QE_DIR)/,corpus.source corpus.target more.source more.target) $(qe.prepare)
	$(call recipe.run,qe-prepare $(PREPARE_FLAGS) --source $< --target $(word 2,$^) --more-source $(word 3,$^) --more-target $(word 4,$^) -o $@)

$(QE_DIR)/source.nnlm $(QE_DIR)/target.nnlm: $(QE_DIR)/%.nnlm: $(QE_DIR)/valid.% $(QE_DIR)/corpus.% $(QE_DIR)/more.% $(qe.networks)
	$(call recipe.train,$(NNLM_FLAGS) --valid $< $(word 2,$^) $(word 3,$^))

# Records.
$(QE_DIR)/train.none.jsonl: $(TRAIN_SOURCE) $(TRAIN_TARGET) $(qe.train)
$(QE_DIR)/test.none.jsonl: $(TEST_SOURCE) $(TEST_TARGET) $(qe.test)
$(QE_DIR)/train.none.jsonl: qe.pair = --source $(call recipe.literal,$(TRAIN_SOURCE) $(TRAIN_TARGET))
$(QE_DIR)/test.none.jsonl: qe.pair = --source $(call recipe.literal,$(TEST_SOURCE) $(TEST_TARGET))
$(QE_DIR)/train.none.jsonl $(QE_DIR)/test.none.jsonl: $(SOURCE_NNLM) $(TARGET_NNLM)
	$(call recipe.save,nbest-read --from text $(qe.pair) | tokenize $(TOKENIZE_FLAGS) | \
		nnlm-score $(SCORE_FLAGS) --model $(call recipe.literal,$(TARGET_NNLM)) | nnlm-score $(SCORE_FLAGS) --model $(call recipe.literal,$(SOURCE_NNLM)) --field source)

$(QE_DIR)/%.BL.jsonl: $(QE_DIR)/%.none.jsonl $(QE_DIR)/qe.resources
	$(call recipe.run,qe-features $(FEATURE_FLAGS) --resources $(QE_DIR)/qe.resources -o $@ $<)

$(QE_DIR)/%.AF.jsonl: $(QE_DIR)/%.none.jsonl $(QE_DIR)/qe.resources
	$(call recipe.run,qe-features $(FEATURE_FLAGS) --resources $(QE_DIR)/qe.resources --set all --quiet -o $@ $<)

# Systems. The user's files stay out of the rules with patterns, which would fill in a % in their names.
$(qe.all:=.model): $(TRAIN_LABELS) $$(call qe.tables,$$(basename $$(@F)),TRAIN)
$(qe.all:=.predictions) $(qe.all:=.score): $$(call qe.tables,$$(basename $$(@F)),TEST)
$(qe.all:=.score): $(TEST_LABELS)

$(QE_DIR)/%.model: $$(call qe.records,$$*,TRAIN) $(qe.learning)
	$(call recipe.run,$(call recipe.job,qe-train $(QE_FLAGS) $(if $(recipe.overlap-allowed),--allow-overlap) $(qe.flags.$(call qe.variant,$*)) --labels $(call recipe.literal,$(TRAIN_LABELS)) -o $@ $(call qe.input,$*,TRAIN)))

$(QE_DIR)/%.predictions: $(QE_DIR)/%.model $$(call qe.records,$$*,TEST)
	$(call recipe.run,qe-score $(PREDICT_FLAGS) --model $< --to text -o $@ $(call qe.input,$*,TEST))

qe.baseline = $(patsubst %,$(QE_DIR)/%.predictions,$(call qe.against,$1))
$(QE_DIR)/%.score: $(QE_DIR)/%.model $$(call qe.records,$$*,TEST) $$(call qe.baseline,$$*)
	$(call recipe.run,qe-score $(PREDICT_FLAGS) --model $< --format text --labels $(call recipe.literal,$(TEST_LABELS)) $(addprefix --baseline ,$(call qe.baseline,$*)) -o $@ $(call qe.input,$*,TEST))

$(QE_DIR)/results.txt: $(SYSTEMS:%=$(QE_DIR)/%.score) $(SYSTEMS:%=$(QE_DIR)/%.predictions) $(qe.systems)
	@$(recipe.begin); trap 'rm -f $@.part' EXIT; row='%-28s %7s %8s %8s %8s %8s\n'; { \
		printf "$$row" system columns MAE RMSE r p; \
		for system in $(SYSTEMS); do \
			columns=$$(qe-score --model $(QE_DIR)/$$system.model --describe --format text | awk 'NR == 2 { print $$1 }'); \
			read -r mae rmse r _ p < <(tail -n 1 $(QE_DIR)/$$system.score); \
			printf "$$row" $$system $$columns $$mae $$rmse $$r $${p:--}; \
		done; } > $@.part; mv $@.part $@; cat $@
