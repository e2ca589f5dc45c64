# The part of lm.mk that trains joint models, and aligns their text unless JOINT_LINKS does.

$(call recipe.require,$(or $(recipe.name),lm.mk),JOINT_SOURCE JOINT_TARGET)
$(foreach variable,JOINT_SOURCE JOINT_TARGET JOINT_LINKS,$(if $(word 2,$($(variable))),\
	$(error $(variable) must name one file; join the parts with cat)))

lm.aligner := $(LM_DIR)/align.model
joint.links := $(or $(JOINT_LINKS),$(LM_DIR)/joint.links)
joint.source = --source $(call recipe.literal,$(JOINT_SOURCE))
joint.target = $(call recipe.literal,$(JOINT_TARGET))

$(lm.aligner): $(JOINT_SOURCE) $(JOINT_TARGET) $(call recipe.stamp,$(LM_DIR)/stamps/aligner,$(JOINT_SOURCE) $(JOINT_TARGET))
	$(call recipe.run,$(call recipe.job,align-train $(joint.source) --target $(joint.target) -o $@))

$(LM_DIR)/joint.links: $(lm.aligner)
	$(call recipe.save,$(call recipe.job,nbest-read --from text --source-as-is $(joint.source) $(joint.target) | align-score --model $< --to links))

# A model's networks are one job, since they are validated and mixed on pairs that it holds out.
joint.commas = $(subst $() ,$(recipe.comma),$(strip $1))
joint.recurrent = --recurrent $(lastword $(RECURRENT_SIZES)) $(RNN_FLAGS)
joint.feed-forward = --order $(call joint.commas,$(call lm.orders,$*)) --projection $(call joint.commas,$(PROJECTIONS)) $(NNLM_FLAGS)
joint.shape = $(if $(filter jointrnn%,$*),$(joint.recurrent),$(joint.feed-forward)) --shortlist $(call lm.shortlist,$*) $(if $(call lm.reverse,$*),--reverse)
joint.stamp = $(call recipe.stamp,$(LM_DIR)/stamps/$1,$(JOINT_SOURCE) $(JOINT_TARGET) $(joint.links) $2 / $(SHORTLIST_SIZE) $(JOINT_FLAGS))
$(filter $(LM_DIR)/jointrnn%,$(lm.joint-files)): $(call joint.stamp,jointrnn,$(joint.recurrent))
$(filter-out $(LM_DIR)/jointrnn%,$(lm.joint-files)): $(call joint.stamp,joint,$(PROJECTIONS) $(NNLM_FLAGS))
$(lm.joint-files): $(JOINT_SOURCE) $(JOINT_TARGET) $(joint.links) $(if $(lm.linked-lists),,$(lm.aligner)) \
	| $(call recipe.check,$(or $(lm.checks),$(LM_DIR))/stamps/joint-text,$(lm.tests),JOINT_TARGET)
$(lm.joint-files): $(LM_DIR)/%.model:
	$(call recipe.train,$(strip $(joint.shape) $(JOINT_FLAGS)) $(joint.source) --links $(call recipe.literal,$(joint.links)) --log $(@:.model=.log) $(joint.target))
