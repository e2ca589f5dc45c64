package prepare

import (
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// A shard is one of count runs of consecutive lists. Its number starts at 1.
type shard struct{ number, count int64 }

func parseShard(flag string, paths []string) (shard, error) {
	k, n, _ := strings.Cut(flag, "/")
	number, numberErr := strconv.ParseInt(k, 10, 32)
	count, countErr := strconv.ParseInt(n, 10, 32)
	if numberErr != nil || countErr != nil || number < 1 || number > count {
		return shard{}, cli.Usagef("--shard must read K/N, with K from 1 to N, not %q", flag)
	}
	return shard{number, count}, textio.Keep(paths...) // the input is read twice
}

// of returns the shard's part of lists. It first counts input, which they are made from.
func (s shard) of(lists, input stream) stream {
	return func(emit func(*nbest.List) error) error {
		var total, seen int64
		err := input(func(*nbest.List) error {
			total++
			return nil
		})
		if err != nil {
			return err
		}
		return lists(func(l *nbest.List) error {
			number := seen*s.count/max(total, 1) + 1
			seen++
			if number != s.number {
				return nil
			}
			return emit(l)
		})
	}
}
