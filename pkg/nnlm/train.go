package nnlm

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/shortlist-mt/shortlist/internal/compute/kernel"
	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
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
	model := mixture(ctx, t.vocabulary, t.finished, t.Valid)
	if err == nil && ctx.Err() != nil {
		return nil, t.stop(ctx, ctx.Err())
	}
	return model, err
}

// training is the state of a job.
type training struct {
	Job
	text       *text
	vocabulary *vocabulary
	shapes     []network.Shape
	counts     []float64 // of the outputs
	positions  []uint32

	finished []*network.Network
	learner  *learn.Learner
	best     *network.Network // of the network being trained
	progress
	saved       time.Time
	fingerprint func() string
}

// progress is the part of a checkpoint that is not tensors.
type progress struct {
	History        []Epoch
	BestPerplexity float64
	BestEpoch      int
	Loss, Seconds  float64 // of the epoch so far
}

func newTraining(job Job) (*training, error) {
	if err := job.validate(); err != nil {
		return nil, err
	}
	earlier := newVocabulary(make([]string, network.FirstWord), nil)
	if job.Init != nil {
		own, err := job.Init.clone()
		if err != nil {
			return nil, err
		}
		job.Init, earlier = own, own.vocabulary
	}
	text, err := readText(job.Corpora, earlier.words)
	if err != nil {
		return nil, err
	}
	if job.Valid == nil {
		job.Valid = text.holdOut()
	}
	if len(job.Valid) == 0 {
		return nil, errors.New("the validation text is empty")
	}
	t := &training{Job: job, text: text, vocabulary: text.settle(earlier), saved: time.Now()}
	if job.Init != nil {
		for _, n := range job.Init.members {
			t.shapes = append(t.shapes, n.Shape())
		}
	} else if t.shapes, err = job.shapes(t.vocabulary); err != nil {
		return nil, err
	}
	t.counts = text.counts(t.shapes[0].Outputs)
	t.fingerprint = sync.OnceValue(t.hashJob)
	if job.OnStart != nil {
		job.OnStart(t.memory())
	}
	if job.Resume {
		return t, t.restore()
	}
	return t, nil
}

// memory estimates the bytes of the text, the finished networks and the costliest learner.
func (t *training) memory() int64 {
	var networks, learner int
	for _, s := range t.shapes {
		networks += 4 * s.Size()
		learner = max(learner, learn.Memory(s, learn.Settings{Batch: t.Batch, Samples: t.Samples}))
	}
	return int64(4*len(t.text.ids) + 4*int(t.text.weightedSize()) + networks + learner)
}

func (job Job) validate() error {
	for _, corpus := range job.Corpora {
		if !(corpus.Weight > 0) {
			return errors.New("a corpus's weight must be above 0")
		}
	}
	return errors.Join(job.Options.Validate(), kernel.Check())
}

// seed depends on the network's shape and not its place, so that networks trained
// apart and joined equal those trained together.
func (t *training) seed() uint64 {
	member, twins := t.shapes[len(t.finished)], 0
	for _, s := range t.shapes[:len(t.finished)] {
		if s.Order == member.Order && s.Projection == member.Projection {
			twins++
		}
	}
	hash := fnv.New64()
	fmt.Fprintln(hash, t.Seed, member.Order, member.Projection, twins)
	return hash.Sum64()
}

func (t *training) startMember() {
	settings := learn.Settings{Batch: t.Batch, Samples: t.Samples, Decay: t.Decay, Dropout: t.Dropout,
		Penalty: t.SelfNormalize, Tied: t.Tied, Seed: t.seed()}
	t.progress = progress{History: t.History, BestPerplexity: math.MaxFloat64}
	if t.Init == nil {
		t.learner = learn.New(learn.Start(t.shapes[len(t.finished)], t.counts, settings.Seed), t.counts, settings)
		return
	}
	// The model that we were given is the one to beat.
	t.best = new(*t.Init.members[len(t.finished)])
	settings.Tied = t.best.Tied()
	tally := validate(context.Background(), t.vocabulary, t.best, t.Valid)
	t.learner, t.BestPerplexity = learn.New(t.best, t.counts, settings), tally.PerplexityKnown()
}

func (t *training) epochSteps() int { return (int(t.text.weightedSize()) + t.Batch - 1) / t.Batch }

func (t *training) trainMember(ctx context.Context) error {
	first := 1
	if last := len(t.History) - 1; last >= 0 && t.History[last].Member == len(t.finished)+1 {
		first = t.History[last].Epoch + 1
	}
	for epoch := first; epoch <= t.Epochs; epoch++ {
		if t.Patience > 0 && epoch-t.BestEpoch > t.Patience {
			break
		}
		if err := t.trainEpoch(ctx, epoch); err != nil {
			return err
		}
		if err := t.judge(ctx, epoch); err != nil {
			return err
		}
	}
	return nil
}

func (t *training) trainEpoch(ctx context.Context, epoch int) error {
	t.positions = t.text.shuffle(ctx, t.positions, rand.New(rand.NewPCG(^t.seed(), uint64(epoch))))
	steps, words := t.epochSteps(), len(t.positions)
	for from := (t.learner.Clock.Step - (epoch-1)*steps) * t.Batch; from < words; from += t.Batch {
		if err := t.checkpoint(ctx); err != nil {
			return err
		}
		started, to := time.Now(), min(from+t.Batch, words)
		t.Loss += t.learner.Step(t.text.ids, t.positions[from:to], t.rate(t.learner.Clock.Step, steps*t.Epochs))
		t.Seconds += time.Since(started).Seconds()
		if math.IsNaN(t.Loss) || math.IsInf(t.Loss, 0) {
			return fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
		}
		if t.OnProgress != nil {
			passes := len(t.finished)*t.Epochs + epoch - 1
			t.OnProgress(int64(passes)*int64(words)+int64(to), int64(len(t.shapes)*t.Epochs)*int64(words))
		}
	}
	return nil
}

func (t *training) rate(step, steps int) float64 {
	return t.Rate * (1 - float64(step)/float64(steps))
}

// judge scores the validation text after an epoch, and keeps the network if it is the best yet.
func (t *training) judge(ctx context.Context, epoch int) error {
	n := t.learner.Network()
	tally := validate(ctx, t.vocabulary, n, t.Valid)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if !(tally.Perplexity() < math.MaxFloat64 && tally.PerplexityKnown() < math.MaxFloat64) || !n.Finite() {
		return fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
	}
	shape, words := n.Shape(), len(t.positions)
	result := Epoch{Member: len(t.finished) + 1, Order: shape.Order, Projection: shape.Projection, Epoch: epoch,
		Words: words, Seconds: t.Seconds, Loss: t.Loss / float64(words),
		Perplexity: tally.Perplexity(), PerplexityKnown: tally.PerplexityKnown(), Best: tally.PerplexityKnown() < t.BestPerplexity}
	if result.Best {
		t.best, t.BestPerplexity, t.BestEpoch = n, result.PerplexityKnown, epoch
	}
	t.History, t.Loss, t.Seconds = append(t.History, result), 0, 0
	if t.OnEpoch != nil {
		t.OnEpoch(result)
	}
	return nil
}
