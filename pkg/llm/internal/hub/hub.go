// Package hub reads the folder of a model, as Hugging Face's libraries leave it.
package hub

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// A Folder holds a model's files.
type Folder struct {
	Path string
	name string // on the hub, if it was found in the cache
}

var hubName = regexp.MustCompile(`^(\w[\w.-]*/)?\w[\w.-]*$`)

// Find takes model as a folder or, failing that, as a name in the user's cache.
func Find(model string) (Folder, error) {
	info, err := os.Stat(model)
	switch {
	case err == nil && info.IsDir():
		return Folder{Path: model}, nil
	case err == nil:
		return Folder{}, fmt.Errorf("%s: this is a file; name the folder that holds the model's config.json", model)
	case !errors.Is(err, os.ErrNotExist) || !hubName.MatchString(model):
		return Folder{}, textio.FileError(model, err)
	}
	repository := filepath.Join(cache(), "models--"+strings.ReplaceAll(model, "/", "--"))
	commit, err := os.ReadFile(filepath.Join(repository, "refs", "main"))
	folder := Folder{filepath.Join(repository, "snapshots", strings.TrimSpace(string(commit))), model}
	if errors.Is(err, os.ErrNotExist) {
		return Folder{}, fmt.Errorf("%s: there is no such folder, and no such model in %s; %s",
			model, cache(), folder.remedy())
	}
	return folder, err
}

// cache follows huggingface_hub's constants.
func cache() string {
	home, _ := os.UserHomeDir()
	caches := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(home, ".cache"))
	root := cmp.Or(os.Getenv("HF_HOME"), filepath.Join(caches, "huggingface"))
	path := cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), filepath.Join(root, "hub"))
	if rest, found := strings.CutPrefix(path, "~/"); found {
		return filepath.Join(home, rest)
	}
	return path
}

// remedy says how to get a file that is missing.
func (f Folder) remedy() string {
	if f.name == "" {
		return "save the model and its tokenizer there with transformers' save_pretrained"
	}
	return fmt.Sprintf("fetch it with: hf download %s --include '*.json' --include '*.safetensors'", f.name)
}

// Has reports whether the folder holds a file.
func (f Folder) Has(name string) bool {
	_, err := os.Stat(filepath.Join(f.Path, name))
	return !errors.Is(err, os.ErrNotExist)
}

func (f Folder) require(name string) (path string, err error) {
	if !f.Has(name) {
		return "", fmt.Errorf("%s: the model has no %s; %s", f.Path, name, f.remedy())
	}
	return filepath.Join(f.Path, name), nil
}

// ReadJSON parses a file for read, which tells the parser of any fault that it finds.
func (f Folder) ReadJSON(name string, read func(*jsontext.Parser, jsontext.Value)) error {
	path, err := f.require(name)
	if err != nil {
		return err
	}
	lines, err := textio.ReadLines(path)
	if err != nil {
		return err
	}
	var parser jsontext.Parser
	root := parser.Parse(strings.Join(lines, "\n"))
	if parser.Err() == nil {
		read(&parser, root)
	}
	if err := parser.Err(); err != nil {
		return textio.LineErrorf(path, parser.Line(), "%w", err)
	}
	return nil
}

// Refuse fails the parse for a setting that would change the scores, and that is not implemented.
func Refuse(parser *jsontext.Parser, name string, value any, supported string) {
	parser.Failf(name, "%s is %.200s, which is not supported; use a model with %s", name, fmt.Sprint(value), supported)
}
