package vocab

import (
	"fmt"
	"strconv"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// ReadList returns the words of a file: a list, running text, or an OpenFst
// symbol table such as Kaldi's words.txt.
func ReadList(path string) ([]string, error) {
	lines, err := textio.ReadSentences(path)
	if err != nil {
		return nil, err
	}
	words, isTable := symbols(lines)
	if !isTable {
		for _, line := range lines {
			words = textio.AppendWords(words, line)
		}
	}
	if len(words) == 0 {
		return nil, fmt.Errorf("%s: the vocabulary is empty; list one word a line", textio.Name(path))
	}
	return words, nil
}

// symbols returns the words of a symbol table, which starts with "<eps> 0" and has a
// symbol and its number on each line. Neither <eps> nor the run #0, #1, … are words.
func symbols(lines []string) (words []string, isTable bool) {
	var fields []string
	auxiliary := 0
	for _, line := range lines {
		fields = textio.AppendWords(fields[:0], line)
		switch {
		case len(fields) == 0:
		case len(fields) != 2 || !isNumber(fields[1]):
			return nil, false
		case !isTable && (fields[0] != "<eps>" || fields[1] != "0"):
			return nil, false
		case !isTable:
			isTable = true
		case fields[0] == "#"+strconv.Itoa(auxiliary):
			auxiliary++
		default:
			words = append(words, fields[0])
		}
	}
	return words, isTable
}

func isNumber(field string) bool {
	_, err := strconv.ParseUint(field, 10, 64)
	return err == nil
}
