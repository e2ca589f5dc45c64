package weights

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
)

// Load reads a file of weights in either form, with the sparse weights that a moses.ini names under [weight-file].
func Load(path string) (Weights, error) {
	return load(path, loadSparse)
}

// Read is Load for data that is not in a file, and opens none. Errors call the data name.
func Read(r io.Reader, name string) (Weights, error) {
	return read(textio.NewReader(r, name), nil)
}

// A loader reads a file that another names.
type loader func(path string) (Weights, error)

func load(path string, nested loader) (Weights, error) {
	in, err := textio.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return read(in, nested)
}

var errNoWeights = errors.New("there are no weights in it; " +
	"make them with tune, or name a moses.ini with a [weight] section")

// loadSparse takes the path from the working directory, as Moses does.
func loadSparse(path string) (Weights, error) {
	ws, err := load(path, nil)
	if err != nil && !errors.Is(err, errNoWeights) {
		return nil, fmt.Errorf("under [weight-file], %w", err)
	}
	for i := range ws {
		ws[i].Sparse = true
	}
	return ws, nil
}

func read(in *textio.Reader, nested loader) (Weights, error) {
	// Enough for a million sparse weights, and a quick refusal of a corpus named by mistake.
	const maxBytes = 64 << 20
	var file strings.Builder
	for in.Scan() {
		if file.Len() > maxBytes {
			return nil, in.Errorf("over %d MB is too much for a file of weights; is it the right file?", maxBytes>>20)
		}
		if strings.Contains(textio.Trim(in.Text()), "\r") {
			return nil, in.Errorf("there is a carriage return inside the line; only LF ends a line")
		}
		file.WriteString(withoutComment(in.Text()))
		file.WriteByte('\n')
	}
	if err := in.Err(); err != nil {
		return nil, err
	}
	parse := func(file string) (Weights, int, error) { return parseMoses(file, nested) }
	if strings.HasPrefix(textio.Trim(file.String()), "{") {
		parse = parseJSON
	}
	ws, line, err := parse(file.String())
	if err != nil {
		return nil, textio.LineErrorf(in.Name, line, "%w", err)
	}
	if len(ws) == 0 {
		return nil, fmt.Errorf("%s: %w", in.Name, errNoWeights)
	}
	return ws, nil
}

// withoutComment blanks a line that starts with #.
func withoutComment(line string) string {
	if strings.HasPrefix(textio.Trim(line), "#") {
		return ""
	}
	return line
}
