package session

import (
	"context"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/pkg/nnlm"
)

// A watcher tells the user how training goes.
type watcher struct {
	cmd     *cli.Command
	job     *nnlm.Job
	context context.Context
	cancel  func()
	log     *output // or nil
	epochs  []nnlm.Epoch

	bar                *cli.Progress
	started            time.Time
	first, done, total int64 // words; first is where this run began
}

func newWatcher(cmd *cli.Command, log *output, job *nnlm.Job) *watcher {
	ctx, cancel := context.WithCancel(context.Background())
	w := &watcher{cmd: cmd, context: ctx, cancel: cancel, log: log, job: job}
	job.OnStart, job.OnEpoch, job.OnProgress = w.start, w.epoch, w.progress
	cmd.IfOutOfMemory("the text takes 8 bytes a word; choose a part with lm-select")
	return w
}

func (w *watcher) start(bytes int64) {
	w.cmd.IfOutOfMemory("training this network takes about %d MB; "+
		"lower --projection, --hidden, --recurrent, --order, --shortlist or --batch", bytes/1e6+1)
	if w.job.Init != nil {
		w.job.Init.Close() // Train has its own copy now, so the file may change
	}
}

func (w *watcher) progress(done, total int64) {
	if w.total == 0 {
		w.bar = w.cmd.Progress("training", total-done)
		w.started = time.Now()
		w.first = done
		if w.job.Checkpoint != "" { // there is now something to save
			w.cmd.OnInterrupt(w.cancel)
		}
	}
	w.done, w.total = done, total
	w.bar.Set(done - w.first)
}

func (w *watcher) epoch(e nnlm.Epoch) {
	left := ""
	if w.done > w.first && w.done < w.total {
		remaining := time.Duration(float64(time.Since(w.started)) * float64(w.total-w.done) / float64(w.done-w.first))
		left = ", " + remaining.Round(time.Second).String() + " left"
	}
	w.cmd.Notef("network %d, epoch %d: validation perplexity %.1f without unseen words, %.0f words/s%s",
		e.Member, e.Epoch, e.PerplexityKnown, float64(e.Words)/e.Seconds, left)
	w.epochs = append(w.epochs, e)
	if w.log == nil {
		return
	}
	// The model matters more than its log, so training goes on.
	if err := w.log.write(w.writeLog); err != nil {
		w.cmd.Warnf("%v", err)
	}
}

func (w *watcher) writeLog(out io.Writer) error {
	epochs := w.epochs
	if w.log.stream != nil {
		epochs = epochs[len(epochs)-1:]
	}
	for _, e := range epochs {
		if err := json.NewEncoder(out).Encode(e); err != nil {
			return err
		}
	}
	return nil
}

func (w *watcher) advise(model *nnlm.Model) {
	coverage := model.Coverage()
	if coverage < 0.95 {
		w.cmd.Notef("the shortlist covers only %.0f%% of the text, "+
			"and other words are scored with little regard to context; "+
			"consider a larger --shortlist, nnlm-score --backoff, or lm-mix with an n-gram model", 100*coverage)
	}
	if !slices.ContainsFunc(w.epochs, func(e nnlm.Epoch) bool { return e.Best }) {
		w.cmd.Warnf("no epoch beat the model of --init on the validation text, " +
			"so its weights are unchanged; try a lower --rate")
	}
}
