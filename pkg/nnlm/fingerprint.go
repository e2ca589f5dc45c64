package nnlm

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A checkpoint holds a fingerprint of all that decides the result, so that it resumes only its own job.

// hashJob returns the fingerprint of a version 2 checkpoint. The names below are part of that format.
func (t *training) hashJob() string {
	settings := namedSettings{
		"tied": t.Tied, "epochs": t.Epochs, "patience": t.Patience, "batch": t.Batch, "samples": t.Samples,
		"rate": t.Rate, "decay": t.Decay, "dropout": t.Dropout, "self-normalize": t.SelfNormalize, "seed": t.Seed,
		"vocabulary": t.base.vocabulary.words, "valid": texts(t.Valid),
	}
	for i, shape := range t.shapes {
		sizes := describe(shape)
		settings[memberName(i)+".order"] = sizes.Order
		settings[memberName(i)+".projection"] = sizes.Projection
		settings[memberName(i)+".hidden"] = sizes.Hidden
		settings[memberName(i)+".shortlist"] = sizes.Shortlist
		settings[memberName(i)+".input-words"] = sizes.InputWords
		settings[memberName(i)+".window"] = shape.Window
		settings[memberName(i)+".source-inputs"] = shape.SourceInputs
	}
	for i, p := range t.text.parts {
		settings[fmt.Sprintf("corpus.%d.words", i)] = p.To - p.From
		settings[fmt.Sprintf("corpus.%d.weight", i)] = p.Weight
	}
	hash := sha256.New() // which cannot fail
	settings.write(hash)
	t.hashText(hash)
	if t.Init != nil {
		t.Init.tensors(map[string]string{}).Write(hash) // without the model file's version, which may change
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// hashText adds nothing but the words' ids, unless the model has a reading or a source.
func (t *training) hashText(hash io.Writer) {
	hash.Write(mapped.Bytes([]int32{network.Boundary}))
	for ids := range t.text.all {
		hash.Write(mapped.Bytes(ids))
	}
	fmt.Fprint(hash, t.base.Reading())
	if t.base.source != nil {
		hash.Write(mapped.Bytes(t.text.source))
		hash.Write(mapped.Bytes(t.text.anchors))
		fmt.Fprintf(hash, "%q %q", t.base.source.words, t.Valid)
	}
}

// namedSettings are numbers, truth values, strings and lists of those.
type namedSettings map[string]any

// write leaves out the settings at their zero value, so a new one that is off by default keeps stored
// checkpoints valid. Zero is the test, not DefaultOptions, since a change in those must refuse them.
func (s namedSettings) write(w io.Writer) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if !reflect.ValueOf(s[name]).IsZero() {
			fmt.Fprintf(w, "%s=%s\n", name, spell(s[name]))
		}
	}
}

// spell prints a setting. Words and sentences stand on a line each, after their number, since they may hold spaces.
func spell(value any) string {
	if lines, isText := value.([]string); isText {
		return fmt.Sprintf("%d\n%s", len(lines), strings.Join(lines, "\n"))
	}
	return fmt.Sprint(value)
}

// hashJobVersion1 returns the fingerprint of a version 1 checkpoint, which is of the settings as Go prints them.
// A setting that it lacks must refuse such a checkpoint.
func (t *training) hashJobVersion1() string {
	var shapes, parts []string
	for _, shape := range t.shapes {
		s := describe(shape)
		shapes = append(shapes, fmt.Sprintf("{%d %d %d %d %d}", s.Order, s.Projection, s.Hidden, shape.Inputs, shape.Outputs))
	}
	for _, p := range t.text.parts {
		parts = append(parts, fmt.Sprintf("{%d %d %v}", p.From, p.To, p.Weight))
	}
	hash := sha256.New()
	fmt.Fprintln(hash, shapes, t.Tied, t.Epochs, t.Patience, t.Batch, t.Samples,
		t.Rate, t.Decay, t.Dropout, t.SelfNormalize, t.Seed, parts, t.base.vocabulary.words, texts(t.Valid))
	t.hashText(hash)
	if t.Init != nil {
		t.Init.tensors(map[string]string{"format": envelope.Format, "version": "1"}).Write(hash)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
