package prepare

import (
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// withUnprinted adds the features that Moses weights but does not print.
func withUnprinted(lists stream, path string) stream {
	return func(emit func(*nbest.List) error) error {
		ws, err := weights.Load(path)
		if err != nil {
			return err
		}
		recovery := weights.NewRecovery(ws.Decoder())
		return changed(lists, func(l *nbest.List) error {
			for i := range l.Records {
				if err := recovery.Add(&l.Records[i]); err != nil {
					return l.Errorf(i, "with the weights in %s, %w", path, err)
				}
			}
			return nil
		})(emit)
	}
}
