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
	current := t.designs[len(t.finished)].describe()
	twins := 0
	for _, d := range t.designs[:len(t.finished)] {
		earlier := d.describe()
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
	return learn.Settings{
		Batch: t.Batch, Samples: t.Samples, Decay: t.Decay, Dropout: t.Dropout,
		Penalty: t.SelfNormalize, Tied: t.Tied, Seed: t.seed(),
	}
}

func (t *training) startMember() {
	t.progress = progress{History: t.History, BestPerplexity: math.MaxFloat64}
	if t.Init == nil {
		t.learner = t.designs[len(t.finished)].learner(t.counts, t.settings())
		return
	}
	// The model that we were given is the one to beat.
	t.best = t.Init.members[len(t.finished)]
	tally := validate(context.Background(), t.vocabulary, t.best, t.Valid)
	t.BestPerplexity = tally.PerplexityKnown()
	t.learner = t.best.learner(t.counts, t.settings())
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
	t.positions = t.text.shuffle(ctx, t.positions, random)
	words := len(t.positions)
	steps := t.epochSteps()
	clock := t.learner.clock()
	stepsDone := clock.Step - (epoch-1)*steps // before a checkpoint
	for from := stepsDone * t.Batch; from < words; from += t.Batch {
		if err := t.checkpoint(ctx); err != nil {
			return err
		}
		to := min(from+t.Batch, words)
		rate := t.Rate * (1 - float64(clock.Step)/float64(steps*t.Epochs))
		started := time.Now()
		t.Loss += t.learner.Step(t.text.ids, t.positions[from:to], rate)
		t.Seconds += time.Since(started).Seconds()
		if !isFinite(t.Loss) {
			return fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
		}
		if t.OnProgress != nil {
			passes := len(t.finished)*t.Epochs + epoch - 1
			t.OnProgress(int64(passes)*int64(words)+int64(to), int64(len(t.designs)*t.Epochs)*int64(words))
		}
	}
	return nil
}

// judge scores the validation text after an epoch, and keeps the network if it is the best yet.
func (t *training) judge(ctx context.Context, epoch int) error {
	n := t.learner.snapshot()
	tally := validate(ctx, t.vocabulary, n, t.Valid)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if !isFinite(tally.Perplexity()) || !isFinite(tally.PerplexityKnown()) || !n.Finite() {
		return fmt.Errorf("epoch %d: %w", epoch, ErrDiverged)
	}
	sizes := n.design().describe()
	result := Epoch{
		Member: len(t.finished) + 1, Order: sizes.Order, Projection: sizes.Projection, Epoch: epoch,
		Words: len(t.positions), Seconds: t.Seconds, Loss: t.Loss / float64(len(t.positions)),
		Perplexity: tally.Perplexity(), PerplexityKnown: tally.PerplexityKnown(),
		Best: tally.PerplexityKnown() < t.BestPerplexity,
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
