// Package sections is the envelope of qe.resources and qe.model. All numbers are little-endian:
//
//	a line that names the kind of file, and zeros up to a multiple of 8 bytes
//	the format's version, in 64 bits
//	each section: its size in 64 bits, its bytes, and zeros up to a multiple of 8
//	the CRC-32C of everything before
package sections

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/shortlist-mt/shortlist/internal/store/mapped"
)

// A Format is one kind of file.
type Format struct {
	Kind     string // such as "model"
	Maker    string // the program that writes it
	Sections []int  // how many each version has, from version 1 to the one that is written
}

func (f Format) magic() []byte {
	line := []byte("shortlist qe " + f.Kind + "\n")
	return append(line, padding(len(line))...)
}

func padding(size int) []byte { return make([]byte, -size&7) }

func number(n uint64) []byte { return binary.LittleEndian.AppendUint64(nil, n) }

// Write writes a file that holds the sections.
func (f Format) Write(w io.Writer, sections ...[]byte) error {
	parts := [][]byte{f.magic(), number(uint64(len(f.Sections)))}
	for _, section := range sections {
		parts = append(parts, number(uint64(len(section))), section, padding(len(section)))
	}
	return mapped.WriteSummed(w, func(out io.Writer) error { return mapped.WriteParts(out, parts...) })
}

// Split returns the sections of a file, without copying them. Those that its version lacks are nil.
func (f Format) Split(data []byte) ([][]byte, error) {
	rest, found := bytes.CutPrefix(data, f.magic())
	if !found {
		return nil, fmt.Errorf("this is not a QE %s file; make one with %s", f.Kind, f.Maker)
	}
	if len(rest) < 8+crc32.Size {
		return nil, f.Damaged("it is cut off")
	}
	version := binary.LittleEndian.Uint64(rest)
	latest := len(f.Sections)
	if version == 0 || version > uint64(latest) {
		return nil, fmt.Errorf("the file is in format %d, and this program reads up to format %d; "+
			"use a newer Shortlist", version, latest)
	}
	end := len(data) - crc32.Size
	if mapped.Checksum(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, f.Damaged("it is cut off, or its checksum is wrong")
	}
	var sections [][]byte
	rest = rest[8 : len(rest)-crc32.Size]
	for len(rest) >= 8 {
		size := binary.LittleEndian.Uint64(rest)
		rest = rest[8:]
		if size > uint64(len(rest)&^7) {
			return nil, f.Damaged("a section runs past its end")
		}
		sections = append(sections, rest[:size])
		rest = rest[(size+7)&^7:]
	}
	if len(sections) != f.Sections[version-1] {
		return nil, f.Damaged("it has the wrong number of sections")
	}
	return append(sections, make([][]byte, f.Sections[latest-1]-len(sections))...), nil
}

// Checksum returns that of a file which Split has accepted.
func Checksum(data []byte) uint32 { return binary.LittleEndian.Uint32(data[len(data)-crc32.Size:]) }

// Damaged returns the error for a file that cannot be right.
func (f Format) Damaged(cause string) error {
	return fmt.Errorf("the file is damaged: %s; copy it again, or make it anew with %s", cause, f.Maker)
}
