package vocab

import "github.com/shortlist-mt/shortlist/internal/text/textio"

// An alias is another spelling of the word with that id.
type alias struct {
	word string
	id   int32
}

// aliasesOf returns the words from id first on as they are written with Moses'
// escapes or, if they have those, without. A model that knows 's thus knows &apos;s.
func aliasesOf(words []string, first int) (aliases []alias) {
	for id := first; id < len(words); id++ {
		word := words[id]
		other := textio.Unescape(word)
		if other == word {
			other = textio.Escape(word)
		}
		if other != word && other != "<s>" && other != "</s>" && other != "<unk>" {
			aliases = append(aliases, alias{other, int32(id)})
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
	for _, a := range aliasesOf(words, first) {
		if _, taken := ids[a.word]; !taken {
			ids[a.word] = a.id
		}
	}
	return ids
}
