package mapped

import "github.com/shortlist-mt/shortlist/internal/text/textio"

// OpenModel maps a file and has load make a model of it. The model must keep the file, and close it.
func OpenModel[M any](path string, load func(data []byte) (*M, error)) (*M, *File, error) {
	file, err := Open(path)
	if err != nil {
		return nil, nil, err
	}
	model, err := load(file.Data)
	if err != nil {
		file.Close()
		return nil, nil, textio.FileError(textio.Name(path), err)
	}
	return model, file, nil
}
