package extraction

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/tagfield"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/qe"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A tagFile has a line of tags for one side of each record.
type tagFile struct{ *textio.Reader }

// openTags returns nil for no path.
func openTags(path string) (*tagFile, error) {
	if path == "" {
		return nil, nil
	}
	in, err := textio.Open(path)
	return &tagFile{in}, err
}

// next returns the next line, or without a file the record's own tags.
func (f *tagFile) next(own record.Annotation) (record.Annotation, error) {
	if f == nil {
		return own, nil
	}
	if !f.Scan() {
		return own, cmp.Or(f.Err(), fmt.Errorf("%s ends after %d lines; it needs a line of tags for each record",
			f.Name, f.Line()))
	}
	return record.Annotation{Text: strings.Join(textio.AppendWords(nil, f.Text()), " "), Present: true}, nil
}

func (f *tagFile) checkEnded() error {
	if f == nil {
		return nil
	}
	records := f.Line()
	for f.Scan() {
		if textio.Trim(f.Text()) != "" {
			return f.Errorf("the tags go on after the last of the %d records; check that the files belong together",
				records)
		}
	}
	return f.Err()
}

func (j *job) hasTagFiles() bool { return j.sourceTags != nil || j.targetTags != nil }

// tag gives the pair the tags of the record, which it first fills in from any files.
// A field that a record uses for something else stays as it is.
func (j *job) tag(pair *qe.Pair, r *record.Record) error {
	source, sourceErr := j.sourceTags.next(r.SourceTags)
	target, targetErr := j.targetTags.next(r.Tags)
	switch {
	case sourceErr != nil || targetErr != nil:
		return cmp.Or(sourceErr, targetErr)
	case !source.Present:
		return errors.New("the record has no source_tags; add them with pos-tag --field source, or --source-tags")
	case !target.Present:
		return errors.New("the record has no tags; add them with pos-tag, or --target-tags")
	}
	pair.SourceTags, pair.TargetTags = source.Text, target.Text
	if tagfield.Source.Free(r) {
		r.SourceTags = source
	}
	if tagfield.Text.Free(r) {
		r.Tags = target
	}
	return nil
}
