package mapped

import (
	"encoding/binary"
	"hash/crc32"
	"io"
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Checksum returns the CRC-32C of data.
func Checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// WriteWithChecksum writes the parts, and after them the [Checksum] of them all.
func WriteWithChecksum(w io.Writer, parts [][]byte) error {
	sum := uint32(0)
	for _, part := range parts {
		sum = crc32.Update(sum, castagnoli, part)
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return binary.Write(w, binary.LittleEndian, sum)
}
