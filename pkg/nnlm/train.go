package nnlm

import (
	"context"
	"errors"
	"time"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/network"
)

// A Job is one run of training. Only Options and Corpora are required.
type Job struct {
	Options
	Corpora []Corpus
	// Valid chooses the best epoch and the mixing weights. If it is nil, some of
	// the first corpus is held out.
	Valid []string
	// Init is a model to go on training. Its shapes and shortlist replace those of Options.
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
}

// An Epoch is the result of one pass of one network over the text.
type Epoch struct {
	Member     int `json:"member"` // from 1
	Order      int `json:"order"`
	Projection int `json:"projection"`
	Epoch      int `json:"epoch"` // from 1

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
	return t.run(ctx)
}

// training is the state of a job.
type training struct {
	Job
	text       *text
	vocabulary *vocabulary
	designs    []design
	counts     []float64 // of the outputs
	positions  []uint32  // of this epoch's words in the text

	finished []member
	learner  learner // of the member being trained, or nil
	best     member  // its best epoch so far, or nil
	progress

	fingerprint string // if there is a checkpoint
	saved       time.Time
}

func newTraining(job Job) (*training, error) {
	if err := job.validate(); err != nil {
		return nil, err
	}
	t := &training{Job: job}
	if err := t.read(); err != nil {
		return nil, err
	}
	if err := t.plan(); err != nil {
		return nil, err
	}
	t.saved = time.Now()
	if t.Checkpoint != "" {
		t.fingerprint = t.hashJob()
	}
	if t.OnStart != nil {
		t.OnStart(t.memory())
	}
	if t.Resume {
		return t, t.restore()
	}
	return t, nil
}

func (job Job) validate() error {
	for _, c := range job.Corpora {
		if !(c.Weight > 0) {
			return errors.New("a corpus's weight must be above 0")
		}
	}
	return errors.Join(job.Options.Validate(), kernel.Check())
}

// read takes in the model to start from, the text and its vocabulary.
func (t *training) read() (err error) {
	earlier := newVocabulary(make([]string, network.FirstWord), nil)
	if t.Init != nil {
		t.Init, err = t.Init.clone()
		if err != nil {
			return err
		}
		earlier = t.Init.vocabulary
	}
	t.text, err = readText(t.Corpora, earlier)
	if err != nil {
		return err
	}
	if t.Valid == nil {
		t.Valid = t.text.holdOut()
	}
	if len(t.Valid) == 0 {
		return errors.New("the validation text is empty")
	}
	t.vocabulary = t.text.sortByFrequency(earlier)
	return nil
}

// plan lists the networks to train.
func (t *training) plan() (err error) {
	if t.Init != nil {
		for _, n := range t.Init.members {
			t.designs = append(t.designs, n.design())
		}
	} else {
		t.designs, err = t.Options.designs(t.vocabulary)
		if err != nil {
			return err
		}
	}
	t.counts = t.text.counts(outputsOf(t.designs[0]))
	return nil
}

// memory estimates the bytes of the text, the finished networks and the costliest learner.
func (t *training) memory() int64 {
	var networks, costliest int
	for _, d := range t.designs {
		weights, learning := d.memory(t.settings())
		networks += weights
		costliest = max(costliest, learning)
	}
	return int64(4*len(t.text.ids) + 4*int(t.text.weightedSize()) + networks + costliest)
}

func (t *training) run(ctx context.Context) (*Model, error) {
	var err error
	for err == nil && len(t.finished) < len(t.designs) {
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
	model := mixture(ctx, t.vocabulary, t.finished, t.Valid)
	if err == nil && ctx.Err() != nil {
		return nil, t.stop(ctx, ctx.Err())
	}
	return model, err
}
