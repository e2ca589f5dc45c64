# Rescoring from corpus to report: train language models, score the lists, tune
# each system on the development set, and measure it on the test set.
# Set the variables, then include this file; docs/recipes.md describes them.
#
#   CORPUS VALID         tokenised training and validation text, as for lm.mk
#   DEV_LIST TEST_LIST   N-best lists, or ESPnet's folders
#   DEV_REF TEST_REF     one or more files of references, unless the lists have their own
#
# Optional, beside those of lm.mk:
#   SYSTEMS              each is models joined by +; the first is the baseline
#   DECODER_WEIGHTS      the moses.ini that made the lists
#   DEV_SOURCE TEST_SOURCE DECODER_LM METRICS SHARDS TITLE RESCORE_DIR NAME_SCORER METRIC_SCORER
#   READ_FLAGS METRIC_FLAGS TUNE_FLAGS COMBINE_FLAGS WRITE_FLAGS LLM_MODEL LLM_FLAGS

.PHONY: rescore
rescore:

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

SYSTEMS ?= kn4 kn4+rnn+rnn-reverse
DECODER_LM ?= LM0
METRICS ?= bleu,nist,meteor
SHARDS ?= $(if $(strip $(LAUNCH)),4,1)
TITLE ?= Rescoring $(notdir $(TEST_LIST))
RESCORE_DIR ?= rescore
LLM_MODEL ?= openai-community/gpt2
LLM_FLAGS ?= --detokenize
MODELS ?=

recipe.name ?= rescore.mk
$(call recipe.files,DEV_LIST DEV_REF DEV_SOURCE TEST_LIST TEST_REF TEST_SOURCE DECODER_WEIGHTS)
$(call recipe.parts,SYSTEMS)
$(call recipe.require,$(recipe.name),DEV_LIST TEST_LIST SYSTEMS)
$(call recipe.own,RESCORE_DIR)

rescore.dev := $(RESCORE_DIR)/dev
rescore.test := $(RESCORE_DIR)/test

# The programs find references that are in the lists by themselves. The checks of held-out text need them in a file.
rescore.dev-refs := $(call recipe.flag,--ref,$(DEV_REF))
rescore.test-refs := $(call recipe.flag,--ref,$(TEST_REF))
override DEV_REF := $(or $(DEV_REF),$(RESCORE_DIR)/dev/references.txt)
override TEST_REF := $(or $(TEST_REF),$(RESCORE_DIR)/test/references.txt)

# These take a system's name. Its parts are models, outside scorers, and two words that add no feature.
rescore.parts = $(subst +, ,$1)
rescore.features = $(filter-out retuned nolm,$(call rescore.parts,$1))
rescore.drop = $(if $(filter nolm,$(call rescore.parts,$1)),--drop $(call recipe.quote,$(strip $(DECODER_LM))))

# A pretrained model has read little that is all in capitals.
rescore.capitals = $$(nbest-write --to lines $(rescore.dev)/lists.jsonl | LC_ALL=C awk '/[A-Z]/ { up++ } /[a-z]/ { low++ } END { if (up > 10 * low) print "--lowercase" }')
llm_SCORER ?= llm-score --model $(call recipe.literal,$(LLM_MODEL)) $(rescore.capitals) $(LLM_FLAGS)

rescore.all-features := $(sort $(call rescore.features,$(SYSTEMS)))
lm.wanted := $(foreach name,$(rescore.all-features),$(if $($(name)_SCORER),,$(name)))
lm.tests := DEV_REF TEST_REF
lm.checks := $(RESCORE_DIR)
include $(recipe.home)/lm.mk

$(if $(call rescore.drop,$(SYSTEMS)),$(if $(DECODER_WEIGHTS),,\
	$(error DECODER_WEIGHTS is not set; a system with nolm needs it, because the decoder's total holds its language model)))
$(if $(filter joint%,$(lm.wanted)),$(call recipe.require,$(recipe.name),DEV_SOURCE TEST_SOURCE))
$(call recipe.counts,SHARDS)

rescore.baseline := $(firstword $(SYSTEMS))
rescore.first-metric := $(firstword $(subst $(recipe.comma), ,$(METRICS)))
rescore.shards := $(shell seq $(SHARDS))
rescore.stamp = $(call recipe.stamp,$(RESCORE_DIR)/stamps/$1,$2)

# Takes names and an ending, and gives those files of both sets. The rules for them have stems such as test/kn4.
rescore.both = $(foreach set,$(rescore.dev) $(rescore.test),$(patsubst %,$(set)/%$2,$1))
rescore.lists = $(RESCORE_DIR)/$(dir $1)lists.jsonl
rescore.refs = $(if $(filter dev/%,$1),$(rescore.dev-refs),$(rescore.test-refs))
rescore.columns = $(patsubst %,$(RESCORE_DIR)/$(dir $1)%.scores,$(call rescore.features,$(notdir $1)))
rescore.inputs = $(call rescore.lists,$1) $(call rescore.columns,$1)
rescore.read = nbest-read $(foreach column,$(call rescore.columns,$1),--scores $(column) --name $(basename $(notdir $(column)))) $(call rescore.lists,$1)

rescore: $(addprefix $(RESCORE_DIR)/,results.txt answer.txt best.txt report.html) lm

# The test set may have no say in a model's epoch or a system's weights.
$(lm.all-networks): | $(call recipe.check,$(RESCORE_DIR)/stamps/valid,TEST_REF,VALID)
$(SYSTEMS:%=$(rescore.dev)/%.weights): | $(call recipe.check,$(RESCORE_DIR)/stamps/dev,TEST_REF,DEV_REF)

# Takes a scorer and flags for it. They go last, or before any command that pipe-score or mbr is to run.
rescore.runner = $(if $(filter --,$1),$(firstword $(filter pipe-score mbr %/pipe-score %/mbr,$1)))
rescore.with-flags = $(if $(rescore.runner),$(subst $() $(rescore.runner) , $(rescore.runner) $2 ,$() $1),$1 $2)

# An outside metric is added to the lists.
rescore.measure = $(if $(METRIC_SCORER),| $(call rescore.with-flags,$(METRIC_SCORER),--with-reference $(call rescore.refs,$(if $(filter DEV,$1),dev/))))
$(rescore.dev)/lists.jsonl: $(if $(METRIC_SCORER),$(if $(rescore.dev-refs),$(DEV_REF)) $(wildcard $(METRIC_SCORER)))
$(rescore.test)/lists.jsonl: $(if $(METRIC_SCORER),$(if $(rescore.test-refs),$(TEST_REF)) $(wildcard $(METRIC_SCORER)))

# The lists as records. A folder's own time does not tell that ESPnet has decoded into it again.
rescore.files = $1 $(wildcard $(foreach job,. output.* logdir/output.*,$(addsuffix /$(job)/*best_recog/*,$1)))
rescore.prepare = $(strip nbest-read $(READ_FLAGS) $(call recipe.flag,--decoder-weights,$(DECODER_WEIGHTS)) \
	$(call recipe.flag,--source,$($1_SOURCE)) $(call recipe.literal,$($1_LIST)) $(rescore.measure))
$(rescore.dev)/lists.jsonl: $(call rescore.files,$(DEV_LIST)) $(DEV_SOURCE) $(DECODER_WEIGHTS) $(call rescore.stamp,dev-lists,$(call rescore.prepare,DEV))
	$(call recipe.save,$(call rescore.prepare,DEV))
$(rescore.test)/lists.jsonl: $(call rescore.files,$(TEST_LIST)) $(TEST_SOURCE) $(DECODER_WEIGHTS) $(call rescore.stamp,test-lists,$(call rescore.prepare,TEST))
	$(call recipe.save,$(call rescore.prepare,TEST))

rescore.unreferenced = $(if $(filter $(rescore.dev)/%,$@),DEV_REF,TEST_REF) is not set, and the lists have no references; \
	set it above the line that includes $(recipe.name)
$(call rescore.both,references,.txt): %/references.txt: %/lists.jsonl
	@$(call recipe.write,{ nbest-write --to lines --references $< || { echo '$(rescore.unreferenced)' >&2; false; }; })

# A column of scores for each model, made once for all the systems. A shard's stem reads test/kn4.2-of-4.
rescore.scorer = $(or $($1_SCORER),$(call lm.scorer,$1))
rescore.needs = $(if $($1_SCORER),$(wildcard $($1_SCORER)),$(call lm.files,$1)) $(rescore.scorer-stamp.$1)
$(foreach name,$(rescore.all-features),$(eval rescore.scorer-stamp.$(name) := \
	$$(call rescore.stamp,scorer-$(name)/command,$$(call rescore.scorer,$(name)))))
rescore.model = $(basename $(notdir $1))
rescore.shard = $(subst -of-,/,$(subst .,,$(suffix $1)))
rescore.shard-names = $(foreach number,$(rescore.shards),$(addsuffix .$(number)-of-$(words $(rescore.shards)).shard,$1))
rescore.all-shards := $(call rescore.both,$(call rescore.shard-names,$(rescore.all-features)))

# An outside scorer may sort what it is given, as mbr does.
rescore.read-shard = nbest-read --shard $(call rescore.shard,$*) $<
rescore.order = $(if $($(call rescore.model,$*)_SCORER),--order <($(rescore.read-shard)))

# Finished shards outlive a failed run, and are not missed once they are joined.
$(if $(rescore.all-shards),$(eval .SECONDARY: $$(rescore.all-shards)))
$(rescore.all-shards): $(RESCORE_DIR)/%.shard: $$(call rescore.lists,$$*) $$(call rescore.needs,$$(call rescore.model,$$*))
	$(call recipe.save,$(call recipe.job,$(rescore.read-shard) | $(call rescore.with-flags,$(call rescore.scorer,$(call rescore.model,$*)),--name $(call rescore.model,$*)) | \
		nbest-write --to scores --name $(call rescore.model,$*) $(rescore.order)))

$(call rescore.both,$(call rescore.shard-names,llm)): $(rescore.dev)/lists.jsonl

$(call rescore.both,$(rescore.all-features),.scores): %.scores: $$(call rescore.shard-names,$$*)
	@$(call recipe.write,cat $^); rm $^

# Systems.
rescore.objective = $(if $(findstring --objective,$(TUNE_FLAGS)),,$(addprefix --objective ,$(filter wer cer,$(rescore.first-metric))))
rescore.tune = $(strip tune $(METRIC_FLAGS) $(rescore.objective) $(TUNE_FLAGS) $(call recipe.flag,--init,$(DECODER_WEIGHTS)) $(rescore.dev-refs))
$(SYSTEMS:%=$(rescore.dev)/%.weights): $(DEV_REF)
$(SYSTEMS:%=$(rescore.dev)/%.weights): $(RESCORE_DIR)/%.weights: $$(call rescore.inputs,$$*) $(call rescore.stamp,tune,$(rescore.tune) $(DECODER_LM))
	$(call recipe.save,$(call recipe.job,$(call rescore.read,$*) | $(rescore.tune) $(call rescore.drop,$(notdir $*))))

$(call rescore.both,$(SYSTEMS),.best): $(RESCORE_DIR)/%.best: $(rescore.dev)/$$(notdir $$*).weights $$(call rescore.inputs,$$*) \
		$(call rescore.stamp,combine,$(COMBINE_FLAGS))
	$(call recipe.save,$(call rescore.read,$*) | combine $(COMBINE_FLAGS) --weights $< --top 1)

$(call rescore.both,decoder,.best): %/decoder.best: %/lists.jsonl
	$(call recipe.save,nbest-read --top 1 $<)

rescore.bleu = $(strip bleu $(METRIC_FLAGS) --metrics $(call recipe.quote,$(or $2,$(strip $(METRICS)))) --format json $(call rescore.refs,$1))
rescore.metrics := $(call rescore.both,decoder $(SYSTEMS),.metrics)
rescore.gains := $(rescore.test)/systems.json $(rescore.test)/oracle.json
$(filter $(rescore.dev)/%,$(rescore.metrics)): $(DEV_REF) $(call rescore.stamp,dev-metrics,$(call rescore.bleu,dev/) $(rescore.baseline))
$(filter $(rescore.test)/%,$(rescore.metrics)) $(rescore.gains): $(TEST_REF) \
	$(call rescore.stamp,test-metrics,$(call rescore.bleu,test/) $(rescore.baseline))
$(rescore.metrics): $(RESCORE_DIR)/%.metrics: $(RESCORE_DIR)/%.best $(RESCORE_DIR)/$$(dir $$*)$(rescore.baseline).best
	$(call recipe.save,$(call rescore.bleu,$*) --baseline $(@D)/$(rescore.baseline).best $<)

$(rescore.test)/systems.json: $(patsubst %,$(rescore.test)/%.best,decoder $(SYSTEMS)) $(call rescore.stamp,systems,$(SYSTEMS))
	$(call recipe.save,$(call rescore.bleu,test/) --per-system --baseline $(filter %.best,$^))

$(rescore.test)/oracle.json: $(rescore.test)/lists.jsonl
	$(call recipe.save,$(call rescore.bleu,test/,$(rescore.first-metric)) --oracle $<)

# Results. The test set has no say in which system is chosen.
rescore.choose = bash $(call recipe.literal,$(recipe.home)/choose.sh) $(call recipe.path,$(rescore.dev)) '$(SYSTEMS)' \
	bleu $(METRIC_FLAGS) $(rescore.dev-refs)
$(RESCORE_DIR)/chosen: $(patsubst %,$(rescore.dev)/%.best,decoder $(SYSTEMS)) $(call rescore.stamp,choice,$(SYSTEMS))
	@$(call recipe.write,$(rescore.choose))
rescore.chosen = $$(< $(RESCORE_DIR)/chosen)

$(RESCORE_DIR)/results.txt: $(RESCORE_DIR)/chosen $(rescore.metrics)
	@$(call recipe.write,$(call recipe.awk,results,chosen=$(rescore.chosen) baseline=$(rescore.baseline),\
		$(rescore.metrics) $(SYSTEMS:%=$(rescore.dev)/%.weights))); cat $@

$(RESCORE_DIR)/answer.txt: $(RESCORE_DIR)/chosen $(rescore.gains) | $(RESCORE_DIR)/results.txt
	@$(call recipe.write,$(call recipe.awk,answer,chosen=$(rescore.chosen),$(rescore.gains))); cat $@

# Utterances keep their keys. An including recipe may add to the pipeline in rescore.finish.
rescore.write-flags = $(or $(WRITE_FLAGS),$$(grep -qm 1 '^{"id":"' $(rescore.test)/decoder.best && echo --keys))
$(RESCORE_DIR)/best.txt: $(RESCORE_DIR)/chosen $(patsubst %,$(rescore.test)/%.best,decoder $(SYSTEMS)) $(call rescore.stamp,write,$(WRITE_FLAGS))
	$(call recipe.save,nbest-write --to text $(rescore.write-flags) $(rescore.test)/$(rescore.chosen).best $(rescore.finish))

rescore.chosen-weights = $$([ $(rescore.chosen) = decoder ] || echo $(rescore.dev)/$(rescore.chosen).weights)
rescore.shown := $(rescore.gains) $(if $(lm.measured),$(LM_DIR)/perplexity.json)
$(RESCORE_DIR)/report.html: $(RESCORE_DIR)/chosen $(rescore.shown) $(call rescore.stamp,report,$(TITLE) $(lm.models))
	@$(recipe.begin)
	nbest-report -o $@ --title $(call recipe.quote,$(strip $(TITLE))) --metric $(call recipe.quote,$(rescore.first-metric)) $(METRIC_FLAGS) $(rescore.test-refs) \
		--baseline $(rescore.test)/decoder.best --system $(rescore.test)/$(rescore.chosen).best \
		$(rescore.shown) $(rescore.chosen-weights) $(foreach log,$(patsubst %.model,%.log,$(lm.all-networks) $(lm.joint-files)),$(if $(realpath $(log)),$(log)))
