package selection

import (
	"encoding/binary"
	"io"

	"github.com/shortlist-mt/shortlist/internal/compute/scratch"
)

// save writes the difference of each line to a temporary file, and shows it to count, which may be nil.
func (m *Models) save(text Text, count func(difference)) (*scratch.File, error) {
	saved, err := scratch.New()
	if err != nil {
		return nil, err
	}
	err = m.each(text, func(_ line, d difference) error {
		if count != nil {
			count(d)
		}
		_, err := saved.Write(binary.LittleEndian.AppendUint32(saved.AvailableBuffer(), uint32(d)))
		return err
	})
	if err != nil {
		saved.Close()
		return nil, err
	}
	return saved, nil
}

func readDifference(saved io.Reader) (difference, error) {
	var bytes [4]byte
	_, err := io.ReadFull(saved, bytes[:])
	return difference(binary.LittleEndian.Uint32(bytes[:])), err
}

// withOtherSide adds the difference of the next line's translation (Axelrod et al. 2011). A pair with a blank side is blank.
func (m *Models) withOtherSide(d difference) (difference, error) {
	if m.otherSide == nil {
		return d, nil
	}
	other, err := readDifference(m.otherSide)
	if err == io.EOF { // the Writer will tell both counts
		return blank, nil
	}
	if d == blank || other == blank {
		return blank, err
	}
	return newDifference(d.nats() + other.nats()), err
}
