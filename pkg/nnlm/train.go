package nnlm

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/lm"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Job is one run of training. Only Options and Corpora are required.
type Job struct {
	Options
	Corpora []Corpus
	// Valid chooses the best epoch and the mixing weights. If it is nil, some of
	// the first corpus is held out.
	Valid []lm.Sentence
	// Init is a model to go on training. Its shapes, shortlist and reading replace those of Options.
	// It is copied, and may be closed from OnStart on.
	Init *Model

	// Checkpoint names a file that is written every CheckpointEvery, and when the
	// context ends. With Resume, the job continues from it, to the same result.
	// Remove it once the model is saved.
	Checkpoint      string
	CheckpointEvery time.Duration
	Resume          bool

	OnStart    func(bytes int64)       // once the text is read, with about the memory that training will take
	OnEpoch    func(Epoch)             // after each epoch, and for those that Resume skips
	OnProgress func(done, total int64) // after each batch, in words of all networks and epochs

	sectionWords int // for tests
}

// An Epoch is the result of one pass of one network over the text.
type Epoch struct {
	Member     int   `json:"member"` // from 1
	Order      int   `json:"order"`  // 0 for a recurrent network
	Projection int   `json:"projection"`
	Recurrent  []int `json:"recurrent,omitempty"`
	Window     int   `json:"window,omitempty"`
	Reverse    bool  `json:"reverse,omitempty"`
	Epoch      int   `json:"epoch"` // from 1

	Words           int     `json:"words"`
	Seconds         float64 `json:"seconds"`
	Loss            float64 `json:"loss"` // per word, with dropout and sampling
	Perplexity      float64 `json:"perplexity"`
	PerplexityKnown float64 `json:"perplexity_known"`
	Best            bool    `json:"best"` // so far, for this network
}

// ErrDiverged means that the loss stopped being a finite number.
var ErrDiverged = errors.New("the loss is no longer finite")

// Train trains the job's networks one after another on GOMAXPROCS threads, and
// keeps the best epoch of each. With [ErrDiverged] it also returns the last good
// model, if there was one.
func Train(ctx context.Context, job Job) (*Model, error) {
	t, err := newTraining(job)
	if err != nil {
		return nil, err
	}
	defer t.text.tape.file.Close()
	return t.run(ctx)
}

// training is the state of a job.
type training struct {
	Job
	text     *text
	base     *Model // the words and the reading, with no networks
	shapes   []network.Shape
	counts   []float64 // of the outputs
	section  section
	schedule schedule // of that section

	finished []*network.Network
	learner  *learn.Learner   // of the member being trained, or nil
	best     *network.Network // its best epoch so far, or nil
	progress

	fingerprint string // if there is a checkpoint
	saved       time.Time
}

func newTraining(job Job) (*training, error) {
	if err := job.validate(); err != nil {
		return nil, err
	}
	t := &training{Job: job, text: &text{tape: tape{most: cmp.Or(job.sectionWords, defaultSectionWords)}}}
	if err := t.start(); err != nil {
		t.text.tape.file.Close()
		return nil, err
	}
	return t, nil
}

func (t *training) start() error {
	if err := t.read(); err != nil {
		return cmp.Or(t.text.tape.err, err)
	}
	if err := t.plan(); err != nil {
		return cmp.Or(t.text.tape.err, err)
	}
	t.saved = time.Now()
	if t.Checkpoint != "" {
		t.fingerprint = t.hashJob()
	}
	if t.text.tape.err != nil {
		return t.text.tape.err
	}
	if t.OnStart != nil {
		t.OnStart(t.memory())
	}
	if t.Resume {
		return t.restore()
	}
	return nil
}

func (job Job) validate() error {
	for _, c := range job.Corpora {
		if !(c.Weight > 0) {
			return errors.New("a corpus's weight must be above 0")
		}
	}
	return errors.Join(job.Options.Validate(), kernel.Check())
}

// plan lists the networks to train.
func (t *training) plan() (err error) {
	if t.Init != nil {
		for _, n := range t.Init.members {
			t.shapes = append(t.shapes, n.Shape())
		}
	} else {
		t.shapes, err = t.Options.shapes(t.base.vocabulary, t.base.source)
		if err != nil {
			return err
		}
	}
	t.counts = t.text.counts(t.shapes[0].Outputs)
	return nil
}

// memory estimates the bytes of the text, the finished networks and the costliest learner.
func (t *training) memory() int64 {
	var networks, costliest int
	for _, s := range t.shapes {
		networks += 4 * s.Size()
		costliest = max(costliest, learn.Memory(s, t.settings()))
	}
	ids := len(t.text.tape.memory) + len(t.text.source) + len(t.text.anchors)
	ids += (t.text.tape.size + t.text.parts.weightedSize()) / t.text.sections()
	return int64(4*ids + networks + costliest)
}

func (t *training) run(ctx context.Context) (*Model, error) {
	var err error
	for err == nil && len(t.finished) < len(t.shapes) {
		if t.learner == nil {
			t.startMember()
		}
		err = t.trainMember(ctx)
		if err != nil && !errors.Is(err, ErrDiverged) {
			return nil, t.stop(ctx, err)
		}
		if t.best != nil {
			t.finished = append(t.finished, t.best)
		}
		t.learner, t.best = nil, nil
	}
	if len(t.finished) == 0 {
		return nil, err
	}
	model := t.base.with(t.finished...)
	model.fitMix(ctx, t.Valid)
	if err == nil && ctx.Err() != nil {
		return nil, t.stop(ctx, ctx.Err())
	}
	return model, err
}
