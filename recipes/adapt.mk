# One n-gram model for a domain, from some of its text and a large pool: select the share of the pool
# that suits the validation text best, and mix its model with the domain's.
# Set the variables, then include this file; docs/recipes.md describes them.
#
#   DOMAIN POOL VALID   tokenised text: the domain's, in one file; general text, in one or several; validation text
#
# Optional:
#   SHARES ADAPT_ORDER ADAPT_DIR PERPLEXITY_TEXT SELECT_FLAGS NGRAM_FLAGS MIX_FLAGS LAUNCH ALLOW_OVERLAP
#   DEV_LIST and the other variables of rescore.mk, whose systems may then have the part "adapted"

.PHONY: adapt
adapt:

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

SHARES ?= 0.03 0.1 0.3 0.6 1
ADAPT_ORDER ?= 4
ADAPT_DIR ?= adapt
PERPLEXITY_TEXT ?= $(VALID)

recipe.name := adapt.mk
$(call recipe.files,DOMAIN POOL VALID PERPLEXITY_TEXT DEV_REF TEST_REF)
$(call recipe.require,adapt.mk,DOMAIN POOL VALID SHARES)
$(call recipe.own,ADAPT_DIR)
$(call recipe.parts,SHARES)
$(call recipe.counts,ADAPT_ORDER)
$(if $(word 2,$(DOMAIN))$(word 2,$(VALID)),$(error DOMAIN and VALID must each name one file; join the parts with cat))

adapt: $(ADAPT_DIR)/adapted.model $(ADAPT_DIR)/perplexity.txt

adapt.stamp = $(call recipe.stamp,$(ADAPT_DIR)/stamps/$1,$2)
adapt.domain = $(call recipe.literal,$(DOMAIN))
adapt.pool = $(call recipe.literal,$(POOL))
adapt.valid = $(call recipe.literal,$(VALID))
adapt.held-out := VALID PERPLEXITY_TEXT DEV_REF TEST_REF

# All the models have the domain's words, and those that the pool has twice or more. Their perplexities then compare.
adapt.words = ngram-train --quiet --order 1 $(filter --keys%,$(NGRAM_FLAGS)) $1 | LC_ALL=C awk -F '\t' 'NF > 1 { print $$2 }'
$(ADAPT_DIR)/vocabulary: $(DOMAIN) $(POOL) $(call adapt.stamp,texts,$(DOMAIN) / $(POOL) $(NGRAM_FLAGS) $(ADAPT_ORDER)) \
		| $(foreach text,DOMAIN POOL,$(call recipe.check,$(ADAPT_DIR)/stamps/$(text),$(adapt.held-out),$(text)))
	$(call recipe.save,{ $(call adapt.words,$(adapt.domain)); $(call adapt.words,--prune 1 $(adapt.pool)); })

adapt.train = $(strip ngram-train --order $(ADAPT_ORDER) $(NGRAM_FLAGS)) --vocab $(ADAPT_DIR)/vocabulary -o $@
$(ADAPT_DIR)/domain.model: $(ADAPT_DIR)/vocabulary
	$(call recipe.run,$(call recipe.job,$(adapt.train) $(adapt.domain)))
$(ADAPT_DIR)/everything.model: $(ADAPT_DIR)/vocabulary
	$(call recipe.run,$(call recipe.job,$(adapt.train) $(adapt.domain) $(adapt.pool)))

$(SHARES:%=$(ADAPT_DIR)/share-%.text): $(ADAPT_DIR)/share-%.text: $(ADAPT_DIR)/vocabulary $(call adapt.stamp,select,$(SELECT_FLAGS))
	$(call recipe.run,$(call recipe.job,$(strip lm-select $(SELECT_FLAGS)) --in-domain $(adapt.domain) --share $* -o $@ $(adapt.pool)))
$(SHARES:%=$(ADAPT_DIR)/share-%.model): %.model: %.text
	$(call recipe.run,$(call recipe.job,$(adapt.train) $<))
.INTERMEDIATE: $(SHARES:%=$(ADAPT_DIR)/share-%.text)

adapt.score = ngram-score $(NGRAM_SCORE_FLAGS) --words --model $(ADAPT_DIR)/$1.model --name $1
$(SHARES:%=$(ADAPT_DIR)/share-%.weights): $(ADAPT_DIR)/%.weights: $(ADAPT_DIR)/%.model $(ADAPT_DIR)/domain.model $(VALID) \
		$(call adapt.stamp,valid,$(VALID) $(NGRAM_SCORE_FLAGS))
	$(call recipe.save,$(call adapt.score,domain) --from text $(adapt.valid) | $(call adapt.score,$*) | lm-mix --quiet --fit)

$(ADAPT_DIR)/chosen: $(SHARES:%=$(ADAPT_DIR)/share-%.weights) $(call adapt.stamp,shares,$(SHARES))
	@$(call recipe.write,$(call recipe.awk,likeliest,,$(filter %.weights,$^)))

$(ADAPT_DIR)/adapted.model: $(ADAPT_DIR)/chosen $(call adapt.stamp,mix,$(MIX_FLAGS))
	$(call recipe.run,$(strip ngram-train $(filter --keys%,$(NGRAM_FLAGS)) $(MIX_FLAGS)) --valid $(adapt.valid) -o $@ \
		--mix $(ADAPT_DIR)/domain.model$(recipe.comma)$(ADAPT_DIR)/$$(< $<).model)

$(ADAPT_DIR)/perplexity.txt: $(patsubst %,$(ADAPT_DIR)/%.model,domain everything adapted) $(PERPLEXITY_TEXT) \
		$(call adapt.stamp,text,$(PERPLEXITY_TEXT))
	@$(call recipe.write,$(call adapt.score,domain) --from text $(call recipe.literal,$(PERPLEXITY_TEXT)) | $(call adapt.score,everything) | \
		$(call adapt.score,adapted) | lm-mix --compare --format json | $(call recipe.awk,perplexity)); cat $@

ifneq ($(strip $(DEV_LIST)),)
SYSTEMS ?= adapted
CORPUS ?= $(DOMAIN)
adapted_SCORER = $(strip ngram-score $(NGRAM_SCORE_FLAGS)) --model $(ADAPT_DIR)/adapted.model
include $(recipe.home)/rescore.mk
$(call rescore.both,$(call rescore.shard-names,adapted)): $(ADAPT_DIR)/adapted.model
adapt: rescore
endif
