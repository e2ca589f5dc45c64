# Language models from tokenised text, and a table of their perplexities.
# Set the variables, then include this file; docs/recipes.md describes them.
#
#   CORPUS VALID   training text, in one file or several; validation text
#
# Optional:
#   MODELS   names such as kn4, nn4, nn4.5.6, nn4-3000 and backoff4
#   PROJECTIONS SHORTLIST_SIZE PERPLEXITY_TEXT LM_DIR LAUNCH ALLOW_OVERLAP
#   NGRAM_FLAGS NNLM_FLAGS NGRAM_SCORE_FLAGS SCORE_FLAGS PERPLEXITY_FLAGS

.PHONY: lm
lm:

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

MODELS ?= kn4 nn4
PROJECTIONS ?= 256
SHORTLIST_SIZE ?= 10000
PERPLEXITY_TEXT ?= $(VALID)
LM_DIR ?= lm

$(call recipe.own,LM_DIR)
$(call recipe.files,CORPUS VALID PERPLEXITY_TEXT)
$(call recipe.parts,PROJECTIONS SHORTLIST_SIZE)

# The parts of a name such as nn4.5.6-3000.
lm.pattern = (kn[0-9]+|(nn[0-9]+(\.[0-9]+)*|backoff[0-9]+)(-[0-9]+)?)
lm.kind = $(firstword $(foreach kind,kn nn backoff,$(if $(filter $(kind)%,$1),$(kind))))
lm.fields = $(subst -, ,$(patsubst $(call lm.kind,$1)%,%,$1))
lm.orders = $(subst ., ,$(firstword $(call lm.fields,$1)))
lm.shortlist = $(or $(word 2,$(call lm.fields,$1)),$(SHORTLIST_SIZE))

lm.unique = $(if $1,$(firstword $1) $(call lm.unique,$(filter-out $(firstword $1),$1)))
lm.models := $(strip $(call lm.unique,$(strip $(MODELS) $(lm.wanted))))
lm.misnamed := $(shell printf '%s\n' $(foreach name,$(lm.models),$(call recipe.quote,$(name))) | grep -vxE '$(lm.pattern)')
$(if $(lm.misnamed),$(error no model is called $(firstword $(lm.misnamed)); names read kn4, nn4, nn4.5.6, nn4-3000 or backoff4))
$(if $(lm.models),$(call recipe.require,$(or $(recipe.name),lm.mk),CORPUS VALID PROJECTIONS SHORTLIST_SIZE))

# What a model is made of, and how it scores.
lm.networks = $(if $(filter kn%,$1),,$(foreach order,$(call lm.orders,$1),$(foreach projection,$(PROJECTIONS),\
	$(LM_DIR)/networks/order$(order)-shortlist$(call lm.shortlist,$1)-projection$(projection).model)))
lm.files = $(patsubst %,$(LM_DIR)/%.model,$(if $(filter backoff%,$1),$(1:backoff%=nn%) kn$(call lm.orders,$1),$1))
lm.scorer = $(call lm.scorer.$(call lm.kind,$1),$(call lm.files,$1))
lm.scorer.kn = $(strip ngram-score $(NGRAM_SCORE_FLAGS)) --model $1
lm.scorer.nn = $(strip nnlm-score $(SCORE_FLAGS)) --model $1
lm.scorer.backoff = $(call lm.scorer.nn,$(word 1,$1)) --backoff $(word 2,$1)

lm.all-files := $(sort $(foreach model,$(lm.models),$(call lm.files,$(model))))
lm.all-networks := $(sort $(foreach model,$(lm.models),$(call lm.networks,$(model))))

lm: $(if $(lm.models),$(LM_DIR)/perplexity.txt)

# The user's files stay out of the rules with patterns, which would fill in a % in their names.
lm.ngrams := $(filter $(LM_DIR)/kn%,$(lm.all-files))
$(lm.ngrams) $(lm.all-networks): $(CORPUS)
$(lm.all-networks): $(VALID)
lm.corpus = $(call recipe.literal,$(CORPUS))
lm.valid = $(call recipe.literal,$(VALID))

# No training starts on a corpus that holds the text by which it will be judged.
lm.held-out := VALID $(if $(filter-out $(VALID) $(foreach variable,$(lm.tests),$($(variable))),$(PERPLEXITY_TEXT)),PERPLEXITY_TEXT) $(lm.tests)
$(lm.ngrams) $(lm.all-networks): | $(call recipe.check,$(or $(lm.checks),$(LM_DIR))/stamps/corpus,$(lm.held-out),CORPUS)

$(lm.ngrams): $(LM_DIR)/kn%.model: $(call recipe.stamp,$(LM_DIR)/stamps/ngram,$(CORPUS) $(NGRAM_FLAGS))
	$(call recipe.run,$(call recipe.job,$(strip ngram-train --order $* $(NGRAM_FLAGS)) -o $@ $(lm.corpus)))

# Each network is a job of its own, and ensembles share them.
lm.shape = $(subst order,--order ,$(subst -shortlist, --shortlist ,$(subst -projection, --projection ,$*)))
$(lm.all-networks): $(LM_DIR)/networks/%.model: $(call recipe.stamp,$(LM_DIR)/stamps/nnlm,$(CORPUS) / $(VALID) $(NNLM_FLAGS))
	$(call recipe.train,$(strip $(lm.shape) $(NNLM_FLAGS)) --valid $(lm.valid) --log $(@:.model=.log) $(lm.corpus))

$(filter $(LM_DIR)/nn%,$(lm.all-files)): $(LM_DIR)/%.model: $$(call lm.networks,$$*) $(call recipe.stamp,$(LM_DIR)/stamps/members,$(PROJECTIONS) / $(SHORTLIST_SIZE))
	$(call recipe.run,$(call recipe.job,nnlm-train --join --quiet $(filter --keys%,$(NNLM_FLAGS)) --valid $(lm.valid) -o $@ $(recipe.inputs) > /dev/null))

# The models score one stream, to be compared on the words that they all know. That needs the exact normaliser.
lm.measure = $(call lm.scorer,$1) $(if $(filter kn%,$1),,--normalizer exact )$(PERPLEXITY_FLAGS) --words --name $1 \
	$(if $(filter $(firstword $(lm.models)),$1),--from text $(call recipe.literal,$(PERPLEXITY_TEXT))) |
$(LM_DIR)/perplexity.json: $(lm.all-files) $(PERPLEXITY_TEXT) \
		$(call recipe.stamp,$(LM_DIR)/stamps/text,$(foreach model,$(lm.models),$(call lm.measure,$(model))))
	$(call recipe.save,$(call recipe.job,$(foreach model,$(lm.models),$(call lm.measure,$(model))) lm-mix --compare --format json))

$(LM_DIR)/perplexity.txt: $(LM_DIR)/perplexity.json
	@$(call recipe.write,$(call recipe.awk,perplexity,,$<)); cat $@
