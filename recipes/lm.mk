# Language models from tokenised text, and a table of their perplexities.
# Set the variables, then include this file; docs/recipes.md describes them.
#
#   CORPUS VALID   training text, in one file or several; validation text
#
# Optional:
#   MODELS   names such as kn4, nn4, nn4.5.6, nn4-3000, backoff4, rnn, rnn-reverse, joint4 and jointrnn
#   JOINT_SOURCE JOINT_TARGET JOINT_LINKS   the parallel text of joint models
#   PROJECTIONS RECURRENT_SIZES SHORTLIST_SIZE PERPLEXITY_TEXT LM_DIR LAUNCH ALLOW_OVERLAP
#   NGRAM_FLAGS NNLM_FLAGS RNN_FLAGS JOINT_FLAGS NGRAM_SCORE_FLAGS SCORE_FLAGS PERPLEXITY_FLAGS

.PHONY: lm
lm:

include $(dir $(lastword $(MAKEFILE_LIST)))common.mk

MODELS ?= kn4 nn4
PROJECTIONS ?= 256
RECURRENT_SIZES ?= $(lastword $(PROJECTIONS))
SHORTLIST_SIZE ?= 10000
RNN_FLAGS ?= $(filter-out --hidden=%,$(subst --hidden ,--hidden=,$(strip $(NNLM_FLAGS))))
JOINT_TARGET ?= $(CORPUS)
PERPLEXITY_TEXT ?= $(VALID)
LM_DIR ?= lm

$(call recipe.own,LM_DIR)
$(call recipe.files,CORPUS VALID PERPLEXITY_TEXT JOINT_SOURCE JOINT_TARGET JOINT_LINKS)
$(call recipe.parts,PROJECTIONS RECURRENT_SIZES SHORTLIST_SIZE)

# The parts of a name such as nn4.5.6-3000-reverse.
lm.pattern = (kn[0-9]+|((nn|joint)[0-9]+(\.[0-9]+)*|backoff[0-9]+|rnn|jointrnn)(-[0-9]+)?)(-reverse)?
lm.kind = $(firstword $(foreach kind,kn nn backoff rnn joint,$(if $(filter $(kind)%,$1),$(kind))))
lm.fields = $(subst -, ,$(1:-reverse=))
lm.orders = $(subst ., ,$(patsubst $(call lm.kind,$1)%,%,$(firstword $(call lm.fields,$1))))
lm.shortlist = $(or $(word 2,$(call lm.fields,$1)),$(SHORTLIST_SIZE))
lm.reverse = $(findstring -reverse,$1)

lm.unique = $(if $1,$(firstword $1) $(call lm.unique,$(filter-out $(firstword $1),$1)))
lm.models := $(strip $(call lm.unique,$(strip $(MODELS) $(lm.wanted))))
lm.misnamed := $(shell printf '%s\n' $(foreach name,$(lm.models),$(call recipe.quote,$(name))) | grep -vxE '$(lm.pattern)')
$(if $(lm.misnamed),$(error no model is called $(firstword $(lm.misnamed)); names read kn4, nn4, nn4.5.6, nn4-3000, backoff4, rnn, rnn-reverse, joint4 or jointrnn))
$(if $(lm.models),$(call recipe.require,$(or $(recipe.name),lm.mk),CORPUS VALID PROJECTIONS SHORTLIST_SIZE))

# What a model is made of, and how it scores.
lm.networks = $(patsubst %,$(LM_DIR)/networks/%$(call lm.reverse,$1).model,$(call lm.networks.$(call lm.kind,$1),$1))
lm.networks.nn = $(foreach order,$(call lm.orders,$1),$(PROJECTIONS:%=order$(order)-shortlist$(call lm.shortlist,$1)-projection%))
lm.networks.backoff = $(lm.networks.nn)
lm.networks.rnn = $(RECURRENT_SIZES:%=recurrent%-shortlist$(call lm.shortlist,$1))
lm.files = $(patsubst %,$(LM_DIR)/%.model,$(if $(filter backoff%,$1),$(1:backoff%=nn%) kn$(call lm.orders,$1)$(call lm.reverse,$1),$1))
lm.scorer = $(call lm.scorer.$(call lm.kind,$1),$(call lm.files,$1))
lm.scorer.kn = $(strip ngram-score $(NGRAM_SCORE_FLAGS)) --model $1
lm.scorer.nn = $(strip nnlm-score $(SCORE_FLAGS)) --model $1
lm.scorer.rnn = $(lm.scorer.nn)
lm.scorer.joint = $(if $(lm.linked-lists),,align-score --quiet --model $(lm.aligner) | )$(lm.scorer.nn)
lm.scorer.backoff = $(call lm.scorer.nn,$(word 1,$1)) --backoff $(word 2,$1)

lm.all-files := $(sort $(foreach model,$(lm.models),$(call lm.files,$(model))))
lm.all-networks := $(sort $(foreach model,$(lm.models),$(call lm.networks,$(model))))

# Joint models cannot score plain text.
lm.measured := $(filter-out joint%,$(lm.models))
lm: $(lm.all-files) $(if $(lm.measured),$(LM_DIR)/perplexity.txt)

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
	$(call recipe.run,$(call recipe.job,$(strip ngram-train --order $(subst -, --,$*) $(NGRAM_FLAGS)) -o $@ $(lm.corpus)))

# Each network is a job of its own, and ensembles share them.
lm.shape = $(subst order,order ,$(subst recurrent,recurrent ,$(subst shortlist,shortlist ,$(subst projection,projection ,--$(subst -, --,$*)))))
$(filter $(LM_DIR)/networks/order%,$(lm.all-networks)): $(call recipe.stamp,$(LM_DIR)/stamps/nnlm,$(CORPUS) / $(VALID) $(NNLM_FLAGS))
$(filter $(LM_DIR)/networks/recurrent%,$(lm.all-networks)): $(call recipe.stamp,$(LM_DIR)/stamps/rnn,$(CORPUS) / $(VALID) $(RNN_FLAGS))
$(lm.all-networks): $(LM_DIR)/networks/%.model:
	$(call recipe.train,$(strip $(lm.shape) $(if $(filter recurrent%,$*),$(RNN_FLAGS),$(NNLM_FLAGS))) --valid $(lm.valid) --log $(@:.model=.log) $(lm.corpus))

$(filter $(LM_DIR)/nn%,$(lm.all-files)): $(call recipe.stamp,$(LM_DIR)/stamps/members,$(PROJECTIONS) / $(SHORTLIST_SIZE))
$(filter $(LM_DIR)/rnn%,$(lm.all-files)): $(call recipe.stamp,$(LM_DIR)/stamps/rnn-members,$(RECURRENT_SIZES) / $(SHORTLIST_SIZE))
$(filter $(LM_DIR)/nn% $(LM_DIR)/rnn%,$(lm.all-files)): $(LM_DIR)/%.model: $$(call lm.networks,$$*)
	$(call recipe.run,$(call recipe.job,nnlm-train --join --quiet $(filter --keys%,$(NNLM_FLAGS)) --valid $(lm.valid) -o $@ $(recipe.inputs) > /dev/null))

lm.joint-files := $(filter $(LM_DIR)/joint%,$(lm.all-files))
include $(if $(lm.joint-files),$(recipe.home)/joint.mk)

# The models score one stream, to be compared on the words that they all know. That needs the exact normaliser.
lm.measure = $(call lm.scorer,$1) $(if $(filter kn%,$1),,--normalizer exact )$(PERPLEXITY_FLAGS) --words --name $1 \
	$(if $(filter $(firstword $(lm.measured)),$1),--from text $(call recipe.literal,$(PERPLEXITY_TEXT))) |
$(LM_DIR)/perplexity.json: $(filter-out $(lm.joint-files),$(lm.all-files)) $(PERPLEXITY_TEXT) \
		$(call recipe.stamp,$(LM_DIR)/stamps/text,$(foreach model,$(lm.measured),$(call lm.measure,$(model))))
	$(call recipe.save,$(call recipe.job,$(foreach model,$(lm.measured),$(call lm.measure,$(model))) lm-mix --compare --format json))

$(LM_DIR)/perplexity.txt: $(LM_DIR)/perplexity.json
	@$(call recipe.write,$(call recipe.awk,perplexity,,$<)); cat $@
