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
		if err := t.trainEpoch(ctx, epoch); err != nil {
			return err
		}
		if err := t.judge(ctx, epoch); err != nil {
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

func (t *training) epochSteps() int { return (int(t.text.weightedSize()) + t.Batch - 1) / t.Batch }

func (t *training) trainEpoch(ctx context.Context, epoch int) error {
	random := rand.New(rand.NewPCG(^t.seed(), uint64(epoch)))
	steps, words := t.epochSteps(), int(t.text.weightedSize())
	if t.shapes[len(t.finished)].Recurrent {
		t.schedule.shuffleSentences(t.text, steps, random)
	} else {
		t.schedule.shuffleWords(ctx, t.text, t.Batch, random)
	}
	clock := &t.learner.Clock
	stepsDone := clock.Step - (epoch-1)*steps // before a checkpoint
	for step := stepsDone; step < steps; step++ {
		if err := t.checkpoint(ctx); err != nil {
			return err
		}
		rate := t.Rate * (1 - float64(clock.Step)/float64(steps*t.Epochs))
		started := time.Now()
		t.Loss += t.learner.Step(&t.text.Text, t.schedule.steps[step], rate)
		t.Seconds += time.Since(started).Seconds()
		if !isFinite(t.Loss) {
			return fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
		}
		if t.OnProgress != nil {
			passes := len(t.finished)*t.Epochs + epoch - 1
			done := min((step+1)*t.Batch, words)
			t.OnProgress(int64(passes)*int64(words)+int64(done), int64(len(t.shapes)*t.Epochs)*int64(words))
		}
	}
	return nil
}

// judge scores the validation text after an epoch, and keeps the network if it is the best yet.
func (t *training) judge(ctx context.Context, epoch int) error {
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
		Words: t.schedule.words, Seconds: t.Seconds, Loss: t.Loss / float64(t.schedule.words),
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
