// Package prepare is the work of nbest-read: it reads lists in any format, adds
// what comes from other files, cleans them, and writes them as records.
package prepare

import (
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// Enough to make system calls rare, and little enough to stay in the cache.
const flushBytes = 256 << 10

// A Job holds nbest-read's flags.
type Job struct {
	cmd  *cli.Command
	loop *filter.Loop

	read          nbest.ReadOptions
	acousticScale float64

	decoderWeights string
	scores, names  []string
	source         sourceFile
	wordScores     wordScoreFiles
	cleaner        cleaner
	merge, unique  bool
	top            *int
	shard          string

	parts []part // for --merge
	plain bool   // the latest lists were read as plain text
	out   []byte
}

// Run converts the command's input. Each step wraps the one before it.
func (j *Job) Run() error {
	if err := j.checkFlags(); err != nil {
		return err
	}
	if !slices.Contains([]string{"espnet", "json", "mlqe", "systems"}, j.read.Format) { // which records cannot restore
		j.cmd.MayReplace(j.cmd.Inputs()...)
	}
	lists := j.input()
	if j.decoderWeights != "" {
		lists = withUnprinted(lists, j.decoderWeights)
	}
	for i, path := range j.scores {
		lists = withScores(lists, path, j.names[i])
	}
	if j.wordScores.scoresPath != "" {
		lists = withWordScores(lists, j.wordScores)
	}
	if j.source.path != "" {
		lists = withSources(lists, j.source, j.cmd)
	}
	if j.cmd.Flags.Changed("shard") {
		part, err := parseShard(j.shard, j.cmd.Inputs())
		if err != nil {
			return err
		}
		lists = part.of(lists, j.input())
	}
	if j.cleaner.active() {
		lists = changed(lists, j.cleaner.clean)
	}
	// fairseq's references have the subwords and escapes of its hypotheses. None have spans or factors.
	ofReferences := &cleaner{subwords: j.cleaner.subwords, unescape: j.cleaner.unescape}
	if ofReferences.active() {
		lists = changed(lists, ofReferences.cleanReferences)
	}
	if j.read.Format == "marian" {
		lists = changed(lists, dropEndMarks)
	}
	if j.merge {
		lists = merged(lists, j.parts, j.source.path == "", j.cmd)
	}
	if j.unique {
		lists = changed(lists, newUniquer())
	}
	if err := lists(j.write); err != nil {
		return err
	}
	return j.flush()
}

func (j *Job) write(l *nbest.List) error {
	count := len(l.Records)
	if *j.top > 0 {
		count = min(count, *j.top)
	}
	for i := range count {
		j.out = l.Records[i].AppendJSON(j.out)
	}
	if len(j.out) < flushBytes {
		return nil
	}
	return j.flush()
}

func (j *Job) flush() (err error) {
	if len(j.out) > 0 {
		_, err = j.cmd.Out.Write(j.out)
		j.out = j.out[:0]
	}
	return err
}
