package mapped

import (
	"encoding/binary"
	"hash/crc32"
	"io"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Checksum returns the CRC-32C of data.
func Checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// WriteSummed has write fill a file, and adds the [Checksum] of all that it wrote.
func WriteSummed(w io.Writer, write func(io.Writer) error) error {
	sum := crc32.New(castagnoli)
	if err := write(io.MultiWriter(w, sum)); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

// WriteParts writes one after another.
func WriteParts(w io.Writer, parts ...[]byte) error {
	for _, part := range parts {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}
