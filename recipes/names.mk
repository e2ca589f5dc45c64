# Settings that become paths. Each is read as it was meant, or refused before any work starts.

recipe.comma := ,
recipe.open := (
recipe.close := )
recipe.hash := \#
recipe.make-syntax := $$ : ; | * ? [ \ $()
recipe.shell-syntax := $(recipe.open) $(recipe.close) $(recipe.hash) & < > ' " ` ! { }

recipe.quote = '$(subst ','\'',$1)'

# Takes characters and a text, and gives the first of them that the text holds.
recipe.holds = $(firstword $(foreach character,$1,$(findstring $(character),$2)))

# Takes names of files, and spells them for the shell. The second puts a flag before each.
recipe.literal = $(foreach name,$1,$(if $(call recipe.holds,$(recipe.shell-syntax),$(name)),$(call recipe.quote,$(name)),$(name)))
recipe.flag = $(foreach argument,$2,$1 $(call recipe.literal,$(argument)))

# These take names of variables: of the user's files, of folders to make, and of parts of their files' names.
recipe.files = $(foreach variable,$1,$(recipe.check-dollars)$(recipe.check-spaces)$(recipe.resolve)$(recipe.check-file))
recipe.folder = $(call recipe.parts,$1)$(if $(filter 1,$(words $($1))),,$(error $1 must name one folder, with no spaces, not "$($1)"))
recipe.parts = $(call recipe.files,$1)$(foreach variable,$1,$(call recipe.refuse,$(call recipe.holds,$(recipe.shell-syntax) %,$($(variable)))))

# Takes names of variables that hold a whole number from 1.
recipe.counts = $(call recipe.parts,$1)$(foreach variable,$1,$(if $(shell grep -xE '[1-9][0-9]*' <<< $(call recipe.quote,$($(variable)))),,\
	$(error $(variable) must be a number from 1, not "$($(variable))")))

recipe.refuse = $(if $1,$(error $(variable) has "$1" in $(or $2,$($(variable))), which cannot be part of a name here; \
	$(if $(filter * ? [,$1),rename the file$(recipe.comma) or give a pattern that matches one,rename it$(recipe.comma) or use a link)))

# Make has already taken test$1.ref for test.ref, so this looks at what was typed. Loops and commands bind their own names.
recipe.letters := $(foreach letter,A B C D E F G H I J K L M N O P Q R S T U V W X Y Z a b c d e f g h i j k l m n o p q r s t u v w x y z,\
	$(if $(filter file command override,$(origin $(letter))),$(letter)))
recipe.dollars = $(filter-out $(foreach start,$(recipe.open) { $(recipe.letters),$$$(start)%),$(filter $$%,$(subst $$, $$,$1)))
recipe.check-dollars = $(if $(filter %foreach %shell,$(value $(variable))),,\
	$(if $(call recipe.dollars,$(value $(variable))),$(call recipe.refuse,$$,$(value $(variable)))))

recipe.check-spaces = $(if $(and $(word 2,$($(variable))),$(wildcard $(subst $() ,\ ,$(strip $($(variable)))))),\
	$(error $(variable) has a space in $($(variable)), which Make takes for several names; rename it, or use a link))

# This also drops the space before a comment. A pattern is expanded, unless a file has that very name.
recipe.resolve = $(eval override $(variable) := $$(strip $$(foreach name,$$($(variable)),$$(recipe.matches))))
recipe.matches = $(or $(if $(realpath $(name)),,$(if $(call recipe.holds,* ? [ ~,$(name)),$(sort $(wildcard $(name))))),\
	$(patsubst ~/%,$(HOME)/%,$(name)))

# A first hyphen makes a flag, and a last bracket a member of an archive.
recipe.check-file = $(call recipe.refuse,$(or $(call recipe.holds,$(recipe.make-syntax),$($(variable))),\
	$(if $(filter -%,$($(variable))),-),$(if $(filter %$(recipe.close),$($(variable))),$(recipe.close))))
