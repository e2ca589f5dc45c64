# Quality estimation from raw text, and the tables of Shah et al. (2015): a model
# for each feature set, with and without networks, measured on the test set.
# Set the variables, then include this file; docs/qe.md describes them.
#
#   CORPUS_SOURCE CORPUS_TARGET   a parallel corpus: the same number of files for each
#   VALID_SOURCE VALID_TARGET     validation text for the networks
#   TRAIN_SOURCE TRAIN_TARGET TRAIN_LABELS   sentences, their translations, and a number for each; or TRAIN_MLQE
#   TEST_SOURCE TEST_TARGET TEST_LABELS      or TEST_MLQE
#
# Optional:
#   TRAIN_WORD_SCORES TRAIN_SUBWORDS TRAIN_WORD_LABELS, and so for TEST
#   MORE_SOURCE MORE_TARGET SOURCE_TREEBANK TARGET_TREEBANK SOURCE_NNLM TARGET_NNLM SOURCE_LLM TARGET_LLM
#   MORE_NETWORKS LABEL_COLUMN TABLES SYSTEMS QE_DIR LAUNCH ALLOW_OVERLAP
#   TOKENIZE_FLAGS PREPARE_FLAGS NNLM_FLAGS MORE_NETWORK_FLAGS SCORE_FLAGS LLM_FLAGS FEATURE_FLAGS QE_FLAGS PREDICT_FLAGS

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

QE_DIR ?= qe
$(call recipe.own,QE_DIR)
NNLM_FLAGS ?= --order 4 --projection 128 --hidden 200 --shortlist 10000 --epochs 3

LABEL_COLUMN ?= z_mean

# The sets: what each tells qe-features. There are also none, and those in TABLES.
qe.sets = BL AF GB GA
qe.features.BL = --glass-box=false
qe.features.AF = --glass-box=false --set all --quiet
qe.features.GB = --glass-box
qe.features.GA = --glass-box --set all --quiet

qe.papers-systems = BL.plain AF.plain BL.both AF.both BL.source BL.target none.both AF.selected AF.selected-both
SYSTEMS ?= $(if $(TRAIN_WORD_SCORES),GB.plain,$(qe.papers-systems)) $(if $(MORE_NETWORKS)$(SOURCE_LLM)$(TARGET_LLM),GB.all) \
	$(foreach set,$(TABLES),$(set).plain $(set).both)

# The variants: what each tells qe-train, and the variant that it is tested against.
qe.flags.plain = --drop 'NNLM*'
qe.flags.source = --drop NNLM
qe.flags.target = --drop NNLMSource
qe.flags.both = --drop=
qe.flags.selected = --select --drop 'NNLM*'
qe.flags.selected-both = --select
qe.flags.all = --drop=
qe.flags.selected-all = --select
qe.against.source = plain
qe.against.target = plain
qe.against.both = plain
qe.against.selected-both = selected
qe.against.all = plain
qe.against.selected-all = all

qe.required = CORPUS_SOURCE CORPUS_TARGET $(foreach set,TRAIN TEST,$(if $($(set)_MLQE),,$(set)_SOURCE $(set)_TARGET $(set)_LABELS)) \
	$(if $(SOURCE_TREEBANK)$(TARGET_TREEBANK),SOURCE_TREEBANK TARGET_TREEBANK) \
	$(if $(SOURCE_NNLM),,VALID_SOURCE) $(if $(TARGET_NNLM),,VALID_TARGET) $(foreach set,$(TABLES),$(set)_TRAIN $(set)_TEST)
$(call recipe.parts,TABLES SYSTEMS MORE_NETWORKS)
$(call recipe.files,$(sort $(qe.required) MORE_SOURCE MORE_TARGET VALID_SOURCE VALID_TARGET SOURCE_NNLM TARGET_NNLM \
	$(foreach part,MLQE SOURCE TARGET LABELS WORD_SCORES SUBWORDS WORD_LABELS,TRAIN_$(part) TEST_$(part))))
$(call recipe.require,qe.mk,$(qe.required))
$(if $(filter $(words $(CORPUS_SOURCE)),$(words $(CORPUS_TARGET))),,$(error CORPUS_SOURCE and CORPUS_TARGET name different numbers of files))

override SOURCE_NNLM := $(or $(SOURCE_NNLM),$(QE_DIR)/source.nnlm)
override TARGET_NNLM := $(or $(TARGET_NNLM),$(QE_DIR)/target.nnlm)

# These take a system's name, and some also TRAIN or TEST.
qe.set = $(basename $1)
qe.variant = $(patsubst .%,%,$(suffix $1))
qe.against = $(if $(filter none.%,$1),,$(addprefix $(call qe.set,$1).,$(qe.against.$(call qe.variant,$1))))
qe.records = $(QE_DIR)/$(qe.folder.$2)$(if $(filter %all,$1),-all).$(or $(filter $(qe.sets),$(call qe.set,$1)),none).jsonl
qe.tables = $(if $(filter $(TABLES),$(call qe.set,$1)),$($(call qe.set,$1)_$2))
qe.input = $(call qe.records,$1,$2) $(call recipe.flag,--table,$(call qe.tables,$1,$2))
qe.folder.TRAIN = train
qe.folder.TEST = test

# These take TRAIN or TEST.
qe.texts = $($1_MLQE) $($1_SOURCE) $($1_TARGET) $($1_WORD_SCORES) $($1_SUBWORDS)
qe.pairs = nbest-read --from text --source $(call recipe.literal,$($1_SOURCE) $($1_TARGET))
qe.word-scores = $(call recipe.flag,--word-scores,$($1_WORD_SCORES)) $(call recipe.flag,--subwords,$($1_SUBWORDS))
qe.read = $(if $($1_MLQE),nbest-read --from mlqe $(call recipe.literal,$($1_MLQE)),$(call qe.pairs,$1)) $(call qe.word-scores,$1)
qe.labels = $(if $($1_LABELS),--labels $(call recipe.literal,$($1_LABELS)),--label-column $(call recipe.quote,$(strip $(LABEL_COLUMN))))
qe.overlap = $(if $(recipe.overlap-allowed),--allow-overlap)

$(foreach system,$(SYSTEMS),\
	$(if $(and $(filter $(qe.sets) none $(TABLES),$(call qe.set,$(system))),$(qe.flags.$(call qe.variant,$(system)))),,\
	$(error SYSTEMS has $(system), which is not SET.VARIANT with a known set and variant)))

.PHONY: qe qe.keep
qe: $(QE_DIR)/results.txt

# Stamps carry the settings, so that changing one remakes what depends on it.
qe.stamp = $(call recipe.stamp,$(QE_DIR)/$1,$2)
qe.corpus := $(call qe.stamp,corpus,$(TOKENIZE_FLAGS) $(foreach text,CORPUS MORE VALID,$($(text)_SOURCE) / $($(text)_TARGET) /))
qe.prepare := $(call qe.stamp,prepare,$(PREPARE_FLAGS) $(SOURCE_TREEBANK) $(TARGET_TREEBANK))
qe.networks := $(call qe.stamp,networks,$(NNLM_FLAGS))
qe.train := $(call qe.stamp,train,$(TOKENIZE_FLAGS) $(SCORE_FLAGS) $(FEATURE_FLAGS) $(SOURCE_NNLM) $(TARGET_NNLM) $(call qe.texts,TRAIN))
qe.test := $(call qe.stamp,test,$(TOKENIZE_FLAGS) $(SCORE_FLAGS) $(FEATURE_FLAGS) $(SOURCE_NNLM) $(TARGET_NNLM) $(call qe.texts,TEST) \
	$(call qe.labels,TEST) $(PREDICT_FLAGS))
qe.learning := $(call qe.stamp,learning,$(QE_FLAGS) $(call qe.labels,TRAIN))
qe.systems := $(call qe.stamp,systems,$(SYSTEMS))

qe.all := $(addprefix $(QE_DIR)/,$(sort $(SYSTEMS) $(foreach system,$(SYSTEMS),$(call qe.against,$(system)))))

# Make deletes the files that only patterns name.
qe.keep: $(qe.learning) $(foreach set,$(qe.sets),$(foreach part,train test train-all test-all,$(QE_DIR)/$(part).$(set).jsonl))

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

qe.taggers := $(if $(TARGET_TREEBANK),$(QE_DIR)/source.pos $(QE_DIR)/target.pos)
qe.tags := $(if $(qe.taggers),$(QE_DIR)/corpus.tags)
$(QE_DIR)/source.pos: $(SOURCE_TREEBANK)
$(QE_DIR)/target.pos: $(TARGET_TREEBANK)
$(QE_DIR)/source.pos $(QE_DIR)/target.pos: $(qe.prepare)
	$(call recipe.run,pos-train -o $@ $(recipe.inputs))
$(QE_DIR)/corpus.tags: $(QE_DIR)/target.pos $(QE_DIR)/corpus.target
	$(call recipe.run,pos-tag --model $< --from text --to tags -o $@ $(word 2,$^))

$(QE_DIR)/qe.resources: $(addprefix $(QE_DIR)/,corpus.source corpus.target more.source more.target) $(qe.prepare) $(qe.tags)
	$(call recipe.run,qe-prepare $(PREPARE_FLAGS) --source $< --target $(word 2,$^) --more-source $(word 3,$^) --more-target $(word 4,$^) \
		$(addprefix --target-tags ,$(qe.tags)) -o $@)

$(QE_DIR)/source.nnlm $(QE_DIR)/target.nnlm: $(QE_DIR)/%.nnlm: $(QE_DIR)/valid.% $(QE_DIR)/corpus.% $(QE_DIR)/more.% $(qe.networks)
	$(call recipe.train,$(NNLM_FLAGS) --valid $< $(word 2,$^) $(word 3,$^))

# Records.
$(QE_DIR)/train.none.jsonl: $(call qe.texts,TRAIN) $(qe.train)
$(QE_DIR)/test.none.jsonl: $(call qe.texts,TEST) $(qe.test)
$(QE_DIR)/train.none.jsonl $(QE_DIR)/test.none.jsonl: $(SOURCE_NNLM) $(TARGET_NNLM)
	$(call recipe.save,$(call qe.read,$(if $(filter train.%,$(@F)),TRAIN,TEST)) | tokenize $(TOKENIZE_FLAGS) | \
		nnlm-score $(SCORE_FLAGS) --model $(call recipe.literal,$(TARGET_NNLM)) | nnlm-score $(SCORE_FLAGS) --model $(call recipe.literal,$(SOURCE_NNLM)) --field source)

include $(recipe.home)/qe-models.mk

qe.tagging = $(if $(qe.taggers),| pos-tag --model $(QE_DIR)/target.pos | pos-tag --model $(QE_DIR)/source.pos --field source)
define qe.set-rule
$$(QE_DIR)/%.$1.jsonl: $$(QE_DIR)/%.none.jsonl $$(QE_DIR)/qe.resources $$(qe.taggers)
	$$(call recipe.save,cat $$< $$(if $$(filter all,$(qe.features.$1)),$$(qe.tagging)) | \
		qe-features $$(FEATURE_FLAGS) --resources $$(QE_DIR)/qe.resources $(qe.features.$1))
endef
$(foreach set,$(qe.sets),$(eval $(call qe.set-rule,$(set))))

# Systems. The user's files stay out of the rules with patterns, which would fill in a % in their names.
$(qe.all:=.model): $(TRAIN_LABELS) $$(call qe.tables,$$(basename $$(@F)),TRAIN)
$(qe.all:=.predictions) $(qe.all:=.score): $$(call qe.tables,$$(basename $$(@F)),TEST)
$(qe.all:=.score): $(TEST_LABELS)

$(QE_DIR)/%.model: $$(call qe.records,$$*,TRAIN) $(qe.learning)
	$(call recipe.run,$(call recipe.job,qe-train $(QE_FLAGS) $(qe.overlap) $(qe.flags.$(call qe.variant,$*)) $(call qe.labels,TRAIN) -o $@ $(call qe.input,$*,TRAIN)))

$(QE_DIR)/%.predictions: $(QE_DIR)/%.model $$(call qe.records,$$*,TEST)
	$(call recipe.run,qe-score $(PREDICT_FLAGS) --model $< --to text -o $@ $(call qe.input,$*,TEST))

qe.baseline = $(patsubst %,$(QE_DIR)/%.predictions,$(call qe.against,$1))
$(QE_DIR)/%.score: $(QE_DIR)/%.model $$(call qe.records,$$*,TEST) $$(call qe.baseline,$$*)
	$(call recipe.run,qe-score $(PREDICT_FLAGS) --model $< --format text $(call qe.labels,TEST) $(addprefix --baseline ,$(call qe.baseline,$*)) -o $@ $(call qe.input,$*,TEST))

$(QE_DIR)/results.txt: $(SYSTEMS:%=$(QE_DIR)/%.score) $(SYSTEMS:%=$(QE_DIR)/%.predictions) $(qe.systems)
	@$(call recipe.write,$(qe.table)); cat $@
qe.table = { printf '%-28s %7s %8s %8s %8s %8s %8s %8s %8s\n' system columns MAE RMSE r p rho coverage CV-MAE; \
	for system in $(SYSTEMS); do \
		qe-score --model $(QE_DIR)/$$system.model --describe --format text | sed -n 1,2p | cat - $(QE_DIR)/$$system.score | \
			$(call recipe.awk,estimates,name=$$system); \
	done; }

include $(if $(TRAIN_WORD_LABELS)$(TEST_WORD_LABELS),$(recipe.home)/qe-words.mk)
