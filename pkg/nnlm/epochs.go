package nnlm

import (
	"context"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"time"

	"github.com/shortlist-mt/shortlist/pkg/nnlm/internal/learn"
)

// progress is how far training has come, apart from what the learner holds.
type progress struct {
	History        []Epoch // of all members
	BestPerplexity float64
	BestEpoch      int
	Loss, Seconds  float64 // of the epoch so far
}

// seed depends on the network's shape and not its place, so that networks trained
// apart and joined equal those trained together.
func (t *training) seed() uint64 {
	current := describe(t.shapes[len(t.finished)])
	twins := 0
	for _, s := range t.shapes[:len(t.finished)] {
		earlier := describe(s)
		if earlier.Order == current.Order && earlier.Projection == current.Projection {
			twins++
		}
	}
	hash := fnv.New64()
	fmt.Fprintln(hash, t.Seed, current.Order, current.Projection, twins)
	return hash.Sum64()
}

// settings are those of the member whose turn it is.
func (t *training) settings() learn.Settings {
	tied := t.Tied || t.shapes[len(t.finished)].Recurrent
	if t.Init != nil {
		tied = t.Init.members[len(t.finished)].Tied()
	}
	return learn.Settings{
		Batch: t.Batch, Samples: t.Samples, Decay: t.Decay, Dropout: t.Dropout,
		Penalty: t.SelfNormalize, Tied: tied, Seed: t.seed(),
	}
}

func (t *training) startMember() {
	t.progress = progress{History: t.History, BestPerplexity: math.MaxFloat64}
	if t.Init == nil {
		start := learn.Start(t.shapes[len(t.finished)], t.counts, t.seed())
		t.learner = learn.New(start, t.counts, t.settings())
		return
	}
	// The model that we were given is the one to beat.
	t.best = t.Init.members[len(t.finished)]
	tally := t.base.with(t.best).validate(context.Background(), t.Valid)
	t.BestPerplexity = tally.PerplexityKnown()
	t.learner = learn.New(t.best, t.counts, t.settings())
}

func (t *training) trainMember(ctx context.Context) error {
	for epoch := t.epochsDone() + 1; epoch <= t.Epochs; epoch++ {
		if t.Patience > 0 && epoch-t.BestEpoch > t.Patience {
			break
		}
		words, err := t.trainEpoch(ctx, epoch)
		if err != nil {
			return err
		}
		if err := t.judge(ctx, epoch, words); err != nil {
			return err
		}
	}
	return nil
}

// epochsDone counts those of the member being trained.
func (t *training) epochsDone() int {
	if len(t.History) == 0 {
		return 0
	}
	last := t.History[len(t.History)-1]
	if last.Member != len(t.finished)+1 {
		return 0
	}
	return last.Epoch
}

func (t *training) epochSteps() (steps int) {
	for k := range t.text.sections() {
		steps += t.text.steps(k, t.Batch)
	}
	return steps
}

// trainEpoch returns how many words the epoch had.
func (t *training) trainEpoch(ctx context.Context, epoch int) (words int, err error) {
	random := rand.New(rand.NewPCG(^t.seed(), uint64(epoch)))
	steps, step := t.epochSteps(), 0
	clock := &t.learner.Clock
	stepsDone := clock.Step - (epoch-1)*steps // before a checkpoint
	for k := range t.text.sections() {
		if err := t.shuffle(ctx, k, random); err != nil {
			return 0, err
		}
		words += t.schedule.words
		for _, positions := range t.schedule.steps {
			step++
			if step <= stepsDone {
				continue
			}
			if err := t.checkpoint(ctx); err != nil {
				return 0, err
			}
			rate := t.Rate * (1 - float64(clock.Step)/float64(steps*t.Epochs))
			started := time.Now()
			t.Loss += t.learner.Step(&t.section.Text, positions, rate)
			t.Seconds += time.Since(started).Seconds()
			if !isFinite(t.Loss) {
				return 0, fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
			}
			t.showProgress(epoch, step)
		}
	}
	return words, nil
}

// shuffle loads section k, and makes its schedule.
func (t *training) shuffle(ctx context.Context, k int, random *rand.Rand) error {
	if err := t.text.load(&t.section, k); err != nil {
		return err
	}
	if t.shapes[len(t.finished)].Recurrent {
		t.schedule.shuffleSentences(&t.section, t.text.steps(k, t.Batch), random)
	} else {
		t.schedule.shuffleWords(ctx, &t.section, t.Batch, random)
	}
	return ctx.Err()
}

func (t *training) showProgress(epoch, steps int) {
	if t.OnProgress == nil {
		return
	}
	words := int64(t.text.parts.weightedSize())
	passes := int64(len(t.finished)*t.Epochs + epoch - 1)
	t.OnProgress(passes*words+min(int64(steps*t.Batch), words), int64(len(t.shapes)*t.Epochs)*words)
}

// judge scores the validation text after an epoch, and keeps the network if it is the best yet.
func (t *training) judge(ctx context.Context, epoch, words int) error {
	n := t.learner.Network()
	tally := t.base.with(n).validate(ctx, t.Valid)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if !isFinite(tally.Perplexity()) || !isFinite(tally.PerplexityKnown()) || !n.Finite() {
		return fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
	}
	sizes := describe(n.Shape())
	result := Epoch{
		Member: len(t.finished) + 1, Order: sizes.Order, Projection: sizes.Projection, Epoch: epoch,
		Window: sizes.Window, Reverse: t.base.Reading().Reverse,
		Words: words, Seconds: t.Seconds, Loss: t.Loss / float64(words),
		Perplexity: tally.Perplexity(), PerplexityKnown: tally.PerplexityKnown(),
		Best: tally.PerplexityKnown() < t.BestPerplexity,
	}
	if sizes.Recurrent {
		result.Recurrent = sizes.Hidden
	}
	if result.Best {
		t.best = n
		t.BestPerplexity, t.BestEpoch = result.PerplexityKnown, epoch
	}
	t.History = append(t.History, result)
	t.Loss, t.Seconds = 0, 0
	if t.OnEpoch != nil {
		t.OnEpoch(result)
	}
	return nil
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
