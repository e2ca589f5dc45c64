# Raw text for translate.mk, which includes this file if it is given SOURCE_LANGUAGE and TARGET_LANGUAGE.
# The system works on tokenised copies in lower case, and its translations get their capitals and spaces back.

$(call recipe.require,translate.mk,SOURCE_LANGUAGE TARGET_LANGUAGE)
$(call recipe.parts,SOURCE_LANGUAGE TARGET_LANGUAGE)
$(foreach variable,SOURCE_LANGUAGE TARGET_LANGUAGE,$(if $(shell grep -xE '[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*' <<< '$($(variable))'),,\
	$(error $(variable) must be a code such as en or pt-BR, not "$($(variable))")))

raw.sources := TRAIN_SOURCE DEV_SOURCE TEST_SOURCE
raw.targets := TRAIN_TARGET DEV_REF TEST_REF CORPUS VALID $(if $(PERPLEXITY_TEXT),PERPLEXITY_TEXT)
$(call recipe.files,$(raw.targets))
$(foreach variable,$(raw.sources) $(raw.targets),$(eval raw.$(variable) := $$($(variable))))

# These take a language. Chinese has no spaces, so it is cut into characters.
raw.chinese = $(filter zh zh-% zh_%,$1)
raw.rules = $(if $(call raw.chinese,$1),--tokenize zh,--tokenize moses --language $1)

# Takes a variable, the number of one of its files, and its language.
define raw.copy-rule
$$(TRANSLATE_DIR)/text/$1.$2: $$(word $2,$$(raw.$1)) $$(call recipe.stamp,$$(TRANSLATE_DIR)/stamps/text-$1-$2,$3 $$(word $2,$$(raw.$1)))
	$$(call recipe.save,tokenize $(call raw.rules,$3) --lowercase $$(recipe.inputs))
endef
raw.numbers = $(shell seq $(words $(raw.$1)))
raw.copy = $(foreach number,$(call raw.numbers,$1),$(eval $(call raw.copy-rule,$1,$(number),$2)))\
	$(eval override $1 := $$(addprefix $$(TRANSLATE_DIR)/text/$1.,$(call raw.numbers,$1)))
$(foreach variable,$(raw.sources),$(call raw.copy,$(variable),$(SOURCE_LANGUAGE)))
$(foreach variable,$(raw.targets),$(call raw.copy,$(variable),$(TARGET_LANGUAGE)))

$(TRANSLATE_DIR)/case.model: $(raw.CORPUS) $(call recipe.stamp,$(TRANSLATE_DIR)/stamps/case,$(TARGET_LANGUAGE) $(raw.CORPUS))
	$(call recipe.run,$(call recipe.job,ngram-train --order 3 $(call raw.rules,$(TARGET_LANGUAGE)) -o $@ $(recipe.inputs)))

# The source tells how to spell the names that passed through.
rescore.finish = | nbest-read --from text --source-as-is --source $(call recipe.literal,$(raw.TEST_SOURCE)) | \
	tokenize --undo --language $(TARGET_LANGUAGE) --recase $(TRANSLATE_DIR)/case.model | nbest-write --to text
$(TRANSLATE_DIR)/dec.txt $(TRANSLATE_DIR)/best.txt: $(TRANSLATE_DIR)/case.model

translate: $(TRANSLATE_DIR)/raw-results.txt
$(TRANSLATE_DIR)/raw-results.txt: $(TRANSLATE_DIR)/best.txt $(TRANSLATE_DIR)/dec.txt $(TEST_REF)
	$(call recipe.save,bleu --format text --metrics bleu$(recipe.comma)chrf --tokenize $(if $(call raw.chinese,$(TARGET_LANGUAGE)),zh,13a) \
		$(call recipe.flag,--ref,$(raw.TEST_REF)) --from text --baseline $(word 2,$^) $<); cat $@
