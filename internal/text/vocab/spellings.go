package vocab

import "github.com/shortlist-mt/shortlist/internal/text/textio"

// An Alias is another spelling of the word with that id.
type Alias struct {
	Word string
	ID   int32
}

// Aliases returns the words from id first on as they are written with Moses'
// escapes or, if they have those, without. A model that knows 's thus knows &apos;s.
func Aliases(words []string, first int) (aliases []Alias) {
	for id := first; id < len(words); id++ {
		word := words[id]
		other := textio.Unescape(word)
		if other == word {
			other = textio.Escape(word)
		}
		if other != word && other != "<s>" && other != "</s>" && other != "<unk>" {
			aliases = append(aliases, Alias{other, int32(id)})
		}
	}
	return aliases
}

// IDs maps the words from id first on, and their aliases, to their ids.
func IDs(words []string, first int) map[string]int32 {
	ids := make(map[string]int32, len(words))
	for id := first; id < len(words); id++ {
		ids[words[id]] = int32(id)
	}
	for _, alias := range Aliases(words, first) {
		if _, taken := ids[alias.Word]; !taken {
			ids[alias.Word] = alias.ID
		}
	}
	return ids
}
