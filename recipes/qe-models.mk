# The part of qe.mk that adds more language models to the records, for the variant "all".

qe.shape.deep = --projection 320 --hidden 1024,1024,1024 --shortlist 32000 --rate 0.001 --dropout 0.1 --epochs 2
qe.shape.rnn = --recurrent 128 --epochs 3
qe.shape.rnn-reverse = $(qe.shape.rnn) --reverse
$(foreach kind,$(MORE_NETWORKS),$(if $(qe.shape.$(kind)),,$(error MORE_NETWORKS has $(kind), which is not deep, rnn or rnn-reverse)))
$(if $(MORE_NETWORKS),$(call recipe.require,qe.mk,VALID_SOURCE VALID_TARGET))
LLM_FLAGS ?= --detokenize

# A file's stem reads rnn.source.
qe.side = $(patsubst .%,%,$(suffix $1))
qe.more-networks := $(foreach kind,$(MORE_NETWORKS),$(QE_DIR)/$(kind).source.nnlm $(QE_DIR)/$(kind).target.nnlm)
$(qe.more-networks): $(QE_DIR)/%.nnlm: $$(addprefix $(QE_DIR)/,$$(addsuffix .$$(call qe.side,$$*),valid corpus more)) \
		$(call qe.stamp,more-networks,$(MORE_NETWORK_FLAGS))
	$(call recipe.train,$(qe.shape.$(basename $*)) $(MORE_NETWORK_FLAGS) --valid $< $(word 2,$^) $(word 3,$^))

qe.more-scorers = $(foreach kind,$(MORE_NETWORKS),\
		| nnlm-score $(SCORE_FLAGS) --model $(QE_DIR)/$(kind).target.nnlm --name LM-$(kind) \
		| nnlm-score $(SCORE_FLAGS) --model $(QE_DIR)/$(kind).source.nnlm --name LM-$(kind)-Source --field source) \
	$(if $(TARGET_LLM),| llm-score $(LLM_FLAGS) --model $(call recipe.literal,$(TARGET_LLM))) \
	$(if $(SOURCE_LLM),| llm-score $(LLM_FLAGS) --model $(call recipe.literal,$(SOURCE_LLM)) --field source)

$(QE_DIR)/train-all.none.jsonl $(QE_DIR)/test-all.none.jsonl: $(QE_DIR)/%-all.none.jsonl: $(QE_DIR)/%.none.jsonl $(qe.more-networks) \
		$(call qe.stamp,more-scorers,$(qe.more-scorers))
	$(call recipe.save,$(call recipe.job,cat $< $(qe.more-scorers)))
