# Translation from parallel text to report: align, train, tune the decoder, and hand its
# lists to rescore.mk. Set the variables, then include this file; docs/translate.md describes them.
#
#   TRAIN_SOURCE TRAIN_TARGET   parallel text: tokenised, or raw if SOURCE_LANGUAGE and TARGET_LANGUAGE are set
#   DEV_SOURCE DEV_REF          sentences to translate, and one or more files of references
#   TEST_SOURCE TEST_REF
#
# Optional, beside those of rescore.mk:
#   LISTS NBEST ROUNDS DECODER_ORDER TRANSLATE_DIR
#   ALIGN_FLAGS LINK_FLAGS TUPLE_FLAGS DECODE_FLAGS DECODER_TUNE_FLAGS

.PHONY: translate
translate:

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

LISTS ?= dec
NBEST ?= 300
ROUNDS ?= 6
DECODER_ORDER ?= 4
TRANSLATE_DIR ?= translate
LINK_FLAGS ?= --threshold 0.1

recipe.name := translate.mk
$(call recipe.files,TRAIN_SOURCE TRAIN_TARGET DEV_SOURCE DEV_REF TEST_SOURCE TEST_REF)
$(call recipe.require,translate.mk,TRAIN_SOURCE TRAIN_TARGET DEV_SOURCE DEV_REF TEST_SOURCE TEST_REF)
$(call recipe.folder,TRANSLATE_DIR)
$(call recipe.parts,LISTS)
$(call recipe.counts,NBEST ROUNDS DECODER_ORDER)
$(foreach variable,TRAIN_SOURCE TRAIN_TARGET DEV_SOURCE TEST_SOURCE,$(if $(word 2,$($(variable))),\
	$(error $(variable) must name one file; join the parts with cat)))
$(if $(filter-out dec nolm,$(LISTS))$(word 2,$(LISTS)),$(error LISTS must be dec or nolm, not "$(LISTS)"))

# A search is dec, which has the target language's model, or nolm. Each has a folder, and is tuned by itself.
translate.searches := $(addprefix $(TRANSLATE_DIR)/,$(sort dec $(LISTS)))

CORPUS ?= $(TRAIN_TARGET)
VALID ?= $(firstword $(DEV_REF))
SYSTEMS ?= $(if $(filter dec,$(LISTS)),retuned jointrnn+rnn-reverse,kn$(DECODER_ORDER) kn$(DECODER_ORDER)+jointrnn+rnn-reverse)
TITLE ?= Translating $(notdir $(or $(raw.TEST_SOURCE),$(TEST_SOURCE)))
LM_DIR ?= $(TRANSLATE_DIR)/lm
ifneq ($(strip $(SOURCE_LANGUAGE) $(TARGET_LANGUAGE)),)
include $(recipe.home)/raw.mk
endif
JOINT_SOURCE ?= $(TRAIN_SOURCE)
JOINT_TARGET ?= $(TRAIN_TARGET)
JOINT_LINKS ?= $(TRANSLATE_DIR)/train.links
lm.linked-lists := yes
override MODELS += kn$(DECODER_ORDER)
override RESCORE_DIR := $(TRANSLATE_DIR)
override DEV_LIST := $(TRANSLATE_DIR)/$(LISTS)/dev.jsonl
override TEST_LIST := $(TRANSLATE_DIR)/$(LISTS)/test.jsonl
override DECODER_WEIGHTS := $(TRANSLATE_DIR)/$(LISTS)/decoder.weights
DECODER_LM ?= TargetLM
include $(recipe.home)/rescore.mk

translate: $(TRANSLATE_DIR)/dec.txt rescore

# Training.
translate.text = --source $(call recipe.literal,$(TRAIN_SOURCE)) --target $(call recipe.literal,$(TRAIN_TARGET))
$(TRANSLATE_DIR)/align.model: $(TRAIN_SOURCE) $(TRAIN_TARGET) $(call rescore.stamp,align,$(translate.text) $(ALIGN_FLAGS)) \
		| $(call recipe.check,$(TRANSLATE_DIR)/stamps/sources,DEV_SOURCE TEST_SOURCE,TRAIN_SOURCE)
	$(call recipe.run,$(call recipe.job,$(strip align-train $(ALIGN_FLAGS)) $(translate.text) -o $@))

$(TRANSLATE_DIR)/train.links: $(TRANSLATE_DIR)/align.model $(call rescore.stamp,links,$(LINK_FLAGS))
	$(call recipe.save,$(call recipe.job,nbest-read --from text --source-as-is --source $(call recipe.literal,$(TRAIN_SOURCE) $(TRAIN_TARGET)) | \
		align-score --model $< --to links $(LINK_FLAGS)))

$(TRANSLATE_DIR)/tuple.model: $(TRANSLATE_DIR)/train.links $(wildcard $(subst =, ,$(TUPLE_FLAGS))) $(call rescore.stamp,tuple,$(TUPLE_FLAGS))
	$(call recipe.run,$(call recipe.job,$(strip tuple-train $(TUPLE_FLAGS)) $(translate.text) --links $< -o $@))

# Decoding. These take a path in a search's folder. A run is dev, test, or the number of a round of tuning.
translate.lm = $(if $(filter dec,$(notdir $(patsubst %/,%,$(dir $1)))),$(LM_DIR)/kn$(DECODER_ORDER).model)
translate.decoder = $(strip tuple-decode --model $(TRANSLATE_DIR)/tuple.model $(addprefix --lm ,$(call translate.lm,$1)) $(DECODE_FLAGS))
translate.run = $(firstword $(subst ., ,$(notdir $1)))
translate.round = $(filter-out dev test,$(call translate.run,$1))
translate.rounds := $(shell seq $(ROUNDS))
translate.before = $(dir $1)$(word $(call translate.round,$1),0 $(translate.rounds))
translate.weights = $(if $(call translate.round,$1),$(call translate.before,$1),$(dir $1)decoder).weights
translate.source = $(if $(filter test,$(call translate.run,$1)),$(TEST_SOURCE),$(DEV_SOURCE))
translate.each = $(foreach search,$(translate.searches),$(patsubst %,$(search)/%$2,$1))

# A round with the weights of the one before could find nothing new, so its lists are empty.
translate.repeats = $(if $(filter-out 1,$(call translate.round,$1)),\
	cmp -s $(call translate.weights,$1) $(call translate.weights,$(call translate.before,$1)) ||)
translate.runs := $(call translate.each,dev test $(translate.rounds))
translate.shards := $(call rescore.shard-names,$(translate.runs))
translate.size = $(if $(call translate.round,$1),100,$(NBEST))
translate.stamp := $(call rescore.stamp,decode,$(DECODE_FLAGS) $(DECODER_ORDER) $(DEV_SOURCE))
.SECONDARY: $(translate.shards)
$(filter $(call translate.each,dev test,.%),$(translate.shards)): $(call rescore.stamp,nbest,$(NBEST) $(TEST_SOURCE))
$(filter-out $(call translate.each,test,.%),$(translate.shards)): $(DEV_SOURCE)
$(filter $(call translate.each,test,.%),$(translate.shards)): $(TEST_SOURCE)
$(translate.shards): %.shard: $$(call translate.weights,$$*) $$(call translate.lm,$$*) $(TRANSLATE_DIR)/tuple.model $(translate.stamp)
	$(call recipe.save,{ $(call translate.repeats,$*) $(call recipe.job,\
		nbest-read --from text --shard $(call rescore.shard,$*) $(call recipe.literal,$(call translate.source,$*)) | \
		$(call translate.decoder,$*) --weights $(call translate.weights,$*) --nbest $(call translate.size,$*)); })

# These lists are large, and go once they have been merged or rescore.mk has its copy.
.INTERMEDIATE: $(translate.runs:=.jsonl)
$(translate.runs:=.jsonl): %.jsonl: $$(call rescore.shard-names,$$*)
	@$(call recipe.write,cat $^); rm $^

$(TRANSLATE_DIR)/dec.txt: $(TRANSLATE_DIR)/dec/decoder.weights $(TEST_SOURCE) $(call rescore.stamp,dec,$(TEST_SOURCE) $(WRITE_FLAGS))
	$(call recipe.save,$(call recipe.job,$(call translate.decoder,$<) --weights $< --from text $(call recipe.literal,$(TEST_SOURCE)) | \
		nbest-write --to text $(WRITE_FLAGS) $(rescore.finish)))

# Tuning: decode, merge and tune, until the lists stop growing.
translate.tune = $(strip tune --quiet --any-gain $(METRIC_FLAGS) $(DECODER_TUNE_FLAGS) $(call recipe.flag,--ref,$(DEV_REF)))
$(call translate.each,0,.weights): $(DEV_REF) $(call rescore.stamp,decoder-tune,$(translate.tune))
	$(call recipe.save,$(call translate.decoder,$@) --print-weights)
$(call translate.each,0,.lists):
	@$(call recipe.write,true)

$(call translate.each,$(translate.rounds),.lists): %.lists: %.jsonl $$(call translate.before,$$*).lists
	$(call recipe.save,{ test ! -s $< || nbest-read --quiet --merge --unique $^; })

translate.grown = test $$(wc -l < $<) -gt $$(wc -l < $(call translate.before,$*).lists)
$(call translate.each,$(translate.rounds),.weights): %.weights: %.lists $$(call translate.before,$$*).weights
	$(call recipe.save,if $(translate.grown); then $(call recipe.job,$(translate.tune) --init $(word 2,$^) $<); else cat $(word 2,$^); fi)

$(call translate.each,decoder,.weights): %/decoder.weights: %/$(ROUNDS).weights $(call rescore.stamp,rounds,$(ROUNDS))
	@$(call recipe.write,cat $<)
