package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// SplitLabel reads [LABEL=]FILE. The default label is the name without its folder and extension.
// Both the label and the path may hold "=": it cuts where the rest is a file.
func SplitLabel(argument string) (label, path string) {
	exists := func(path string) bool {
		_, err := os.Stat(path)
		return err == nil || path == "-"
	}
	if argument == "-" {
		return textio.Name(argument), argument
	}
	for i := 1; i < len(argument) && !exists(argument); i++ {
		if argument[i] == '=' && exists(argument[i+1:]) {
			return argument[:i], argument[i+1:]
		}
	}
	label = textio.PlainName(argument)
	stem := strings.TrimSuffix(label, filepath.Ext(label))
	if stem != "" {
		label = stem
	}
	return label, argument
}
