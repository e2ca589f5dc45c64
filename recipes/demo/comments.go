//go:build demo

package main

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
)

var (
	sentencePattern = regexp.MustCompile(`^[A-Z][A-Za-z',-]*( [A-Za-z][A-Za-z',-]*){5,24}$`)
	skippedFolders  = []string{"cmd", "testdata", "vendor"}
)

// readSentences returns the distinct plain sentences of the comments under root, tokenised.
func readSentences(root string) ([]string, error) {
	var sentences []string
	tree := os.DirFS(root)
	err := fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(skippedFolders, entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !strings.HasSuffix(path, ".go"):
			return nil
		}
		source, err := fs.ReadFile(tree, path)
		sentences = appendSentences(sentences, string(source))
		return err
	})
	slices.Sort(sentences)
	return slices.Compact(sentences), err
}

func appendSentences(sentences []string, source string) []string {
	var paragraph []string
	for line := range strings.Lines(source) {
		text, isComment := strings.CutPrefix(strings.TrimSpace(line), "// ")
		if isComment {
			paragraph = append(paragraph, strings.Fields(text)...)
			continue
		}
		for sentence := range strings.SplitSeq(strings.Join(paragraph, " "), ". ") {
			sentence = strings.TrimSuffix(sentence, ".")
			if sentencePattern.MatchString(sentence) {
				sentences = append(sentences, strings.ToLower(strings.ReplaceAll(sentence, ",", " ,")))
			}
		}
		paragraph = paragraph[:0]
	}
	return sentences
}
