# What the recipes share. They include this file; docs/recipes.md describes them.
#
#   LAUNCH          a command to put before each long job, such as srun
#   ALLOW_OVERLAP   yes, to go on though held-out sentences are in the training text
ifndef recipe.home
recipe.home := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))

SHELL := bash -e -o pipefail
.DELETE_ON_ERROR:
.SECONDEXPANSION:

include $(recipe.home)/names.mk

# Takes a recipe's name, and the variables that it cannot do without.
recipe.require = $(foreach name,$2,$(if $(strip $($(name))),,\
	$(error $(name) is not set; set it above the line that includes $1)))

# Takes the variable that names a recipe's folder. The rules for its files use the programs
# that came with this file, installed or in a checkout. The user's own rules keep their PATH.
recipe.programs := $(realpath $(dir $(firstword $(wildcard $(recipe.home)/../bin/nnlm-score $(recipe.home)/../../bin/nnlm-score))))
recipe.own = $(call recipe.folder,$1)$(eval $$($1)/%: recipe.claimed := $$($1))\
	$(if $(recipe.programs),$(eval $$($1)/%: export PATH := $$(recipe.programs):$$(PATH)))

# Starts every rule, so that two runs never write in one folder. A make may call another there.
export SHORTLIST_MAKES := $(shell echo $$PPID) $(SHORTLIST_MAKES)
recipe.begin = bash $(call recipe.literal,$(recipe.home)/claim.sh) $(or $(recipe.claimed),.) $$SHORTLIST_MAKES; mkdir -p $(@D)

# Takes a path and some settings, and names a file that is new whenever they change.
recipe.stamp = $(call recipe.stamp-rule,$1.$(firstword $(shell cksum <<< $(call recipe.quote,$(strip $2)))).stamp)
recipe.stamp-rule = $(eval $$1: ; @$$(recipe.begin); rm -f $$(basename $$(basename $$@)).*.stamp; touch $$@)$1
recipe.inputs = $(call recipe.literal,$(filter-out %.stamp,$^))

# Runs a pipeline, on another machine if LAUNCH says so. Left alone, srun starts a copy for each task of its allocation.
recipe.launch = $(foreach part,$(LAUNCH),$(part)$(if $(filter srun %/srun,$(part)), --nodes 1 --ntasks 1))
recipe.job = $(if $(recipe.launch),$(recipe.launch) $(SHELL) -c $(call recipe.quote,$1) < /dev/null,$1)

# Runs a command that writes the target itself.
define recipe.run
@$(recipe.begin)
$1
endef

# Makes the target from what a pipeline prints. A pipe's last program cannot
# tell that an earlier one failed, so the file gets its name only afterwards.
recipe.write = $(recipe.begin); trap 'rm -f $@.part' EXIT; $1 > $@.part; mv $@.part $@
recipe.save = @$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,printf '%s\n' $(call recipe.quote,$(strip $1) > $@); )$(recipe.write)

# Takes the name of an awk program beside this file, its settings, and its files, which must not look like settings.
recipe.awk = LC_ALL=C awk $(addprefix -f ,$(call recipe.literal,$(recipe.home)/summaries.awk $(recipe.home)/$1.awk)) $2 $(call recipe.path,$3)
recipe.path = $(foreach name,$1,$(if $(filter /%,$(name)),,./)$(name))

# Takes a path, variables that name held-out text, and one that names training text.
# Names a file that can be made only if the training text does not hold the other.
recipe.overlap-allowed = $(filter-out no false 0,$(ALLOW_OVERLAP))
recipe.text = printf '\001%s\n' $1; $(foreach name,$($1),nbest-read --quiet --from text --unescape $(call recipe.literal,$(name)) | nbest-write --to text;)
recipe.check = $(if $(recipe.overlap-allowed),,$(if $($3),$(eval $(recipe.check-rule))$1.checked))
define recipe.check-rule
$$1.checked: $(foreach variable,$2 $3,$$($(variable))) $$(call recipe.stamp,$$1,$(foreach variable,$2 $3,$$($(variable)) /))
	@$$(recipe.begin); { $(foreach variable,$2 $3,$$(call recipe.text,$(variable))) } | $$(call recipe.awk,overlap,training=$3) >&2; touch $$@
endef

# Takes nnlm-train's arguments. A stopped run goes on from its checkpoint, unless an input has changed since.
define recipe.train
@$(recipe.begin); for input in $(call recipe.literal,$^); do if [ "$$input" -nt $@.checkpoint ]; then rm -f $@.checkpoint; fi; done
$(call recipe.job,nnlm-train $1 $$(test -e $@.checkpoint && echo --resume) -o $@ > /dev/null)
endef
endif
