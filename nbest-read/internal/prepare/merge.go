package prepare

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/casing"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A part is what one of the files to merge has held so far.
type part struct {
	name    string
	counted bool // it has no ids, so its lists are numbered as they come
	keyed   bool
	lists   int
	extent  int          // the sentences up to its last that is not a blank line
	sample  signs.Sample // of a file that was taken for plain text
}

func (p *part) add(l *nbest.List) {
	p.lists++
	line, numbered := l.ID().Line()
	p.keyed = p.keyed || !numbered
	if numbered && !isBlankLine(l) {
		p.extent = max(p.extent, line+1)
	}
}

// countSentences returns how many sentences the counted parts all have, and refuses those that lack some.
func countSentences(parts []part) (int, error) {
	longest := slices.MaxFunc(parts, func(a, b part) int { return a.extent - b.extent })
	keyed := slices.IndexFunc(parts, func(p part) bool { return p.keyed })
	sentences := math.MaxInt
	for _, p := range parts {
		switch {
		case !p.counted || len(parts) == 1:
			continue
		case p.sample.Keys() != signs.NoKeys:
			return 0, fmt.Errorf("%s: the lines have utterance keys; merge by them with --from transcripts, "+
				"or by line with --from text", p.name)
		case keyed >= 0:
			return 0, fmt.Errorf("%s has no ids to match the keys of %s; start each line with its key, "+
				"and read it with --from transcripts first", p.name, parts[keyed].name)
		case p.lists < longest.extent:
			return 0, fmt.Errorf("%s has %d sentences, but %s has %d; a file with no ids is matched by position, "+
				"so give it every sentence", p.name, p.lists, longest.name, longest.extent)
		}
		sentences = min(sentences, p.lists)
	}
	return sentences, nil
}

// merged joins the lists that have one id. Reading them fills in parts.
// Scores from different runs need not be comparable, so it does not sort by them.
func merged(lists stream, parts []part, checkSources bool, cmd *cli.Command) stream {
	return func(emit func(*nbest.List) error) error {
		var all ids.Collection[nbest.List]
		var seen ids.Set
		files := map[record.ID]int{}
		err := lists(func(l *nbest.List) error {
			whole := all.Of(l.ID())
			files[l.ID()]++
			if len(whole.Records) == 0 {
				if err := seen.Add(l.ID()); err != nil {
					return l.Errorf(0, "%w", err)
				}
			} else if checkSources && !sharesSource(whole, l) {
				return l.Errorf(0, "id %.40s has different sources here and in %s, so the files are of different "+
					"sentences; read each on its own or, if the sentences are the same, give them with --source",
					l.ID(), whole.File)
			}
			kept := l.Clone()
			whole.File = kept.File
			whole.Records = append(whole.Records, kept.Records...)
			whole.Lines = append(whole.Lines, kept.Lines...)
			return nil
		})
		if err != nil {
			return err
		}
		sentences, err := countSentences(parts)
		if err != nil {
			return err
		}
		warned := false
		return all.Drain(func(l *nbest.List) error {
			line, _ := l.ID().Line()
			if line >= sentences {
				return nil // a blank line at the end of a file
			}
			count := files[l.ID()]
			if count < len(parts) && !warned {
				warned = true
				cmd.Warnf("id %.40s is in only %d of the %d files; its list has what those hold",
					l.ID(), count, len(parts))
			}
			shareReferences(l)
			return emit(l)
		})
	}
}

// shareReferences gives a list's references to the records that lack them, since any may end up as its only one.
func shareReferences(l *nbest.List) {
	carrier := slices.IndexFunc(l.Records, func(r record.Record) bool { return len(r.References) > 0 })
	for i := range l.Records {
		r := &l.Records[i]
		if carrier >= 0 && len(r.References) == 0 && r.OtherField("references") == nil {
			r.References = l.Records[carrier].References
		}
	}
}

// sharesSource reports whether two lists could be of one sentence, as far as their sources tell.
func sharesSource(a, b *nbest.List) bool {
	ours, theirs := sourcesOf(a), sourcesOf(b)
	for source := range theirs {
		if ours[source] {
			return true
		}
	}
	return len(ours) == 0 || len(theirs) == 0
}

// sourcesOf returns the letters and digits of l's sources, which are what every system's
// tokeniser keeps. A source in which words were lost tells nothing.
func sourcesOf(l *nbest.List) map[string]bool {
	letterOrDigit := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}
	sources := map[string]bool{}
	previous := ""
	for i := range l.Records {
		source := l.Records[i].Source
		if source != "" && source != previous && !strings.Contains(source, "<unk>") {
			sources[strings.Map(letterOrDigit, casing.Lower(textio.Unescape(source)))] = true
		}
		previous = source
	}
	return sources
}
