# make         build every program into bin/
# make demo    rescore a small task end to end
# make test    run the tests
# make lint    check formatting, and run go vet and staticcheck; and ruff and mypy, which need Python
# make fuzz    feed every parser random input
# make bench   measure against the peers that are installed
# make install put the programs, recipes and manual under PREFIX
# make dist    build archives for Linux, macOS and Windows

export CGO_ENABLED = 0

PROGRAMS = $(filter-out bench,$(patsubst %/main.go,%,$(wildcard */main.go)))
STATICCHECK = go run honnef.co/go/tools/cmd/staticcheck@v0.8.2
PYTHON_TOOLS = build/python-tools
PYTHON_FILES = $(shell find . -name '*.py' -not -path './build/*')

.PHONY: all demo test test-race test-arm64 lint generate bench clean

all:
	go build -o bin/ $(addprefix ./,$(PROGRAMS))

demo: all
	@rm -rf build/demo && mkdir -p build/demo
	@echo 'Making a task from the comments in the source of Go: put the vowels back into a sentence.'
	cd build/demo && go run -tags demo ../../recipes/demo "$$(go env GOROOT)/src"
	@cd build/demo && PATH="$$PWD/../../bin:$$PATH" bash ../../recipes/demo/run.sh

# The script tests run the built programs, which the test cache cannot see.
test:
	@go run -tags summary ./internal/test/summary -count=1 ./...

# The packages that share work among goroutines. The race detector needs cgo, and so a C compiler.
test-race: export CGO_ENABLED = 1
test-race:
	go test -race -short -count=1 $$(go list -f '{{.ImportPath}} {{join .Imports " "}}' ./... | \
		awk '!/internal\/test\// && / sync(\/atomic)?( |$$)|compute\/parallel/ { print $$1 }')

# The NEON kernels, under Debian's qemu-user.
test-arm64:
	GOARCH=arm64 go test -count=1 -exec qemu-aarch64 -run '/neon' ./internal/compute/kernel

lint: $(PYTHON_TOOLS)/installed
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "needs gofmt: $$unformatted"; exit 1; }
	go vet -tags bench,demo,summary ./...
	GOARCH=arm64 go vet ./internal/compute/kernel
	$(STATICCHECK) -tags bench,demo,summary ./...
	cd internal/compute/kernel/gen && go vet . && $(STATICCHECK) .
	$(PYTHON_TOOLS)/bin/ruff format --config .ci/ruff.toml --diff $(PYTHON_FILES)
	$(PYTHON_TOOLS)/bin/ruff check --config .ci/ruff.toml $(PYTHON_FILES)
	$(PYTHON_TOOLS)/bin/mypy --strict --ignore-missing-imports --cache-dir build/mypy $(PYTHON_FILES)

$(PYTHON_TOOLS)/installed: .ci/requirements.txt
	python3 -m venv --clear $(PYTHON_TOOLS)
	$(PYTHON_TOOLS)/bin/pip install --quiet --disable-pip-version-check -r $<
	touch $@

generate:
	go generate ./...

# For instance: make bench BENCH='--rounds 5 nnlm-score'
bench: all
	go run -tags bench ./bench $(BENCH)

clean:
	rm -rf bin build

# Every fuzz target in turn. For instance: make fuzz FUZZTIME=10m
FUZZTIME = 30s
.PHONY: fuzz
fuzz:
	@for file in $$(grep -rl --include='*_test.go' '^func Fuzz' .); do \
		for target in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\).*/\1/p' $$file); do \
			echo "$$target in $$file"; \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 200x $$(dirname $$file) || exit 1; \
		done; \
	done

# The quality estimation tables of docs/results.md.
.PHONY: shah
shah: all
	for task in wmt12 wmt13 wmt14; do PATH="$(CURDIR)/bin:$$PATH" $(MAKE) -f bench/shah.mk TASK=$$task || exit; done
	PATH="$(CURDIR)/bin:$$PATH" bench/selection.sh

# Those of neural translations.
.PHONY: mlqe
mlqe: all
	$(MAKE) -f bench/mlqe.mk

# Installing and archives: see docs/install.md. Both copy a finished prefix from STAGE.
PREFIX ?= /usr/local
STAGE = build/stage
DIST = build/dist
PLATFORMS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64
.PHONY: stage install dist

stage:
	rm -rf $(STAGE)/share $(filter-out $(PROGRAMS:%=$(STAGE)/bin/%),$(wildcard $(STAGE)/bin/*))
	go build -buildvcs=auto -o $(STAGE)/bin/ $(addprefix ./,$(PROGRAMS))
	@set -e; cd $(STAGE); \
	mkdir -p share/doc/shortlist share/man/man1 share/bash-completion/completions share/zsh/site-functions share/fish/vendor_completions.d; \
	for program in $(PROGRAMS); do \
		bin/$$program --manual-for man > share/man/man1/$$program.1; \
		bin/$$program --manual-for bash > share/bash-completion/completions/$$program; \
		bin/$$program --manual-for zsh > share/zsh/site-functions/_$$program; \
		bin/$$program --manual-for fish > share/fish/vendor_completions.d/$$program.fish; \
	done
	cp -R recipes $(STAGE)/share/shortlist && rm -rf $(STAGE)/share/shortlist/demo
	cp -R docs $(wildcard README.md LICENSE*) $(STAGE)/share/doc/shortlist
	chmod -R a+rX $(STAGE)

# The path goes through the environment, so it may hold spaces and quotes. Not every shell expands PREFIX=~/x.
install: export INTO = $(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))
install: stage
	@set -e; umask 022; for part in bin share; do mkdir -p "$$INTO/$$part"; cp -Rf $(STAGE)/$$part/. "$$INTO/$$part"; done
	@printf 'installed in %s\n' "$$INTO"

# An archive also carries the licences of Go and of the modules that are linked in.
dist: stage
	@set -e; version=$$(git describe --tags --always --dirty 2>/dev/null || echo unknown); \
	for platform in $(PLATFORMS); do \
		export GOOS=$${platform%-*} GOARCH=$${platform#*-}; name=shortlist-$$version-$$platform; \
		rm -rf $(DIST)/$$name $(DIST)/$$name.*; \
		go build -buildvcs=auto -trimpath -ldflags='-s -w' -o $(DIST)/$$name/bin/ $(addprefix ./,$(PROGRAMS)); \
		cp -R $(STAGE)/share $(DIST)/$$name; \
		{ echo "Go $$(go env GOROOT)"; go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' $(addprefix ./,$(PROGRAMS)) | sort -u; } | \
		while read -r module folder; do \
			printf '\n==== %s\n\n' $$module; find "$$folder/" -maxdepth 1 \( -name 'LICEN[SC]E*' -o -name 'COPYING*' \) -exec cat {} +; \
		done > $(DIST)/$$name/share/doc/shortlist/THIRD-PARTY-LICENSES; \
		chmod -R a+rX $(DIST)/$$name; \
		if [ $$GOOS = windows ]; then (cd $(DIST) && zip -qr $$name.zip $$name); else tar -czf $(DIST)/$$name.tar.gz -C $(DIST) $$name; fi; \
		rm -rf $(DIST)/$$name; ls $(DIST)/$$name.*; \
	done

# The tables of n-gram models in docs/results.md. NETWORK names a model of ted-zh-en to mix in.
.PHONY: perplexities
perplexities: all
	bench/perplexities.sh $(NETWORK)

# The rescoring tables of docs/results.md.
.PHONY: khalilov
khalilov: all
	for task in news-en-sw ted-zh-en; do $(MAKE) -f bench/khalilov.mk TASK=$$task || exit; done
	$(MAKE) -f bench/khalilov-translate.mk

# The recipes on a one-node Slurm, which this starts and stops. It needs Debian's slurm-wlm and munge.
.PHONY: test-slurm
test-slurm: all
	internal/test/clitest/slurm/cluster internal/test/clitest/slurm/check
