# The part of qe.mk that learns which words are wrong. The translations are taken as they were tagged.

$(call recipe.require,qe.mk,TRAIN_SOURCE TRAIN_TARGET TEST_SOURCE TEST_TARGET TRAIN_WORD_LABELS TEST_WORD_LABELS)

qe: $(QE_DIR)/words.txt $(QE_DIR)/words.html

qe.tagged = $(call qe.pairs,$1) $(call qe.word-scores,$1) | qe-features $(FEATURE_FLAGS) --resources $(QE_DIR)/qe.resources --glass-box
$(QE_DIR)/train.words.jsonl: $(call qe.texts,TRAIN) $(QE_DIR)/qe.resources $(qe.train)
	$(call recipe.save,$(call qe.tagged,TRAIN))
$(QE_DIR)/test.words.jsonl: $(call qe.texts,TEST) $(QE_DIR)/qe.resources $(qe.test)
	$(call recipe.save,$(call qe.tagged,TEST))

qe.word-labels := $(call qe.stamp,word-labels,$(TRAIN_WORD_LABELS) $(TEST_WORD_LABELS))
$(QE_DIR)/words.model: $(QE_DIR)/train.words.jsonl $(TRAIN_WORD_LABELS) $(qe.word-labels)
	$(call recipe.run,$(call recipe.job,qe-train $(qe.overlap) --word-labels $(call recipe.literal,$(TRAIN_WORD_LABELS)) -o $@ $<))

$(QE_DIR)/words.jsonl: $(QE_DIR)/words.model $(QE_DIR)/test.words.jsonl
	$(call recipe.run,qe-score $(PREDICT_FLAGS) --model $< -o $@ $(word 2,$^))

$(QE_DIR)/words.txt: $(QE_DIR)/words.model $(QE_DIR)/test.words.jsonl $(TEST_WORD_LABELS)
	$(call recipe.run,qe-score $(PREDICT_FLAGS) --model $< --format text --word-labels $(call recipe.literal,$(TEST_WORD_LABELS)) -o $@ $(word 2,$^); cat $@)

$(QE_DIR)/words.html: $(QE_DIR)/words.jsonl
	$(call recipe.run,nbest-report -o $@ $<)
