package qe

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/internal/text/corpus"
	"github.com/shortlist-mt/shortlist/pkg/align"
	"github.com/shortlist-mt/shortlist/pkg/ngram"
	"github.com/shortlist-mt/shortlist/pkg/qe/internal/sections"
)

// Resources are what the features know of the two languages.
type Resources struct {
	sourceModel, targetModel *ngram.Model
	tagModel                 *ngram.Model // may be nil

	vocabulary   *corpus.Vocabulary  // of the source language, in lower case
	translations []translationCounts // by id
	frequencies  frequencies

	aligner   *align.Model // of lower case; nil before format 3, or without a parallel corpus
	tokenizes bool         // from format 3 on

	sentences []uint64 // the sorted fingerprints of the corpus' lines; none in format 1

	id       string
	warnings []string
	file     *mapped.File
}

// Warnings returns what a user should hear about the preparation.
func (r *Resources) Warnings() []string { return r.warnings }

// ID tells resources that were opened from those of any other file. It is empty for those that Prepare returns.
func (r *Resources) ID() string { return r.id }

// Close releases the file that OpenResources mapped. The resources and their extractors must not be used afterwards.
func (r *Resources) Close() error { return r.file.Close() }

// The sections of the file. Models are in ngram's binary form, words end in line feeds, and the rest are arrays.
const (
	sourceModelSection = iota
	targetModelSection
	tagModelSection // may be empty
	wordSection
	translationSection
	quartileSection
	countSection    // and one more for each further order
	keySection      = countSection + countedOrders
	sentenceSection = keySection + countedOrders
	alignerSection  = sentenceSection + 1 // may be empty
)

var resourcesFormat = sections.Format{
	Kind: "resources", Maker: "qe-prepare", Sections: []int{sentenceSection, alignerSection, alignerSection + 1},
}

func (r *Resources) models() []**ngram.Model {
	return []**ngram.Model{
		sourceModelSection: &r.sourceModel,
		targetModelSection: &r.targetModel,
		tagModelSection:    &r.tagModel,
	}
}

// Write writes the file that OpenResources reads.
func (r *Resources) Write(w io.Writer) error {
	parts := make([][]byte, alignerSection+1)
	for section, model := range r.models() {
		var out bytes.Buffer
		if *model != nil {
			if err := (*model).WriteBinary(&out); err != nil {
				return err
			}
		}
		parts[section] = out.Bytes()
	}
	if r.aligner != nil {
		var out bytes.Buffer
		if err := r.aligner.Write(&out); err != nil {
			return err
		}
		parts[alignerSection] = out.Bytes()
	}
	parts[wordSection] = []byte(strings.Join(r.vocabulary.Words, "\n") + "\n")
	parts[translationSection] = mapped.Bytes(r.translations)
	parts[sentenceSection] = mapped.Bytes(r.sentences)
	parts[quartileSection] = mapped.Bytes(r.frequencies.quartiles)
	for k, level := range r.frequencies.levels {
		parts[countSection+k] = mapped.Bytes(level.counts)
		parts[keySection+k] = mapped.Bytes(level.keys)
	}
	return resourcesFormat.Write(w, parts...)
}

// OpenResources maps a file of resources.
func OpenResources(path string) (*Resources, error) {
	r, file, err := mapped.OpenModel(path, loadResources)
	if err != nil {
		return nil, err
	}
	r.file = file
	return r, nil
}

func loadResources(data []byte) (*Resources, error) {
	parts, err := resourcesFormat.Split(data)
	if err != nil {
		return nil, err
	}
	r := &Resources{
		translations: mapped.View[translationCounts](parts[translationSection]),
		sentences:    mapped.View[uint64](parts[sentenceSection]),
		id:           fmt.Sprintf("%08x", sections.Checksum(data)),
	}
	for section, model := range r.models() {
		if section == tagModelSection && len(parts[section]) == 0 {
			continue
		}
		*model, err = ngram.Load(parts[section])
		if err != nil {
			return nil, err
		}
	}
	r.tokenizes = parts[alignerSection] != nil
	if len(parts[alignerSection]) > 0 {
		r.aligner, err = align.Load(parts[alignerSection])
		if err != nil {
			return nil, err
		}
	}
	r.vocabulary = corpus.NewVocabulary(strings.Split(strings.TrimSuffix(string(parts[wordSection]), "\n"), "\n"))
	f := &r.frequencies
	f.quartiles = mapped.View[[3]uint32](parts[quartileSection])
	for k := range f.levels {
		f.levels[k] = level{mapped.View[uint64](parts[keySection+k]), mapped.View[uint32](parts[countSection+k])}
	}
	uneven := slices.ContainsFunc(f.levels[:], func(l level) bool { return len(l.keys) != len(l.counts) })
	if len(r.translations) != len(r.vocabulary.Words) || len(f.quartiles) != countedOrders || uneven {
		return nil, resourcesFormat.Damaged("its tables differ in size")
	}
	return r, nil
}
