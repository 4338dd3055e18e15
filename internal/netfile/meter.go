package netfile

import (
	"bytes"
	"io"
	"slices"
)

// A meter stands between the text and a library's decoder, which would buffer
// a value of any size. It also knows the line of each offset not yet passed.
type meter struct {
	source       io.Reader
	read, passed int64
	// lineEnds holds the offsets of the line ends from passed on; line is the line there.
	lineEnds []int64
	line     int
}

func newMeter(source io.Reader) *meter { return &meter{source: source, line: 1} }

func (m *meter) Read(p []byte) (int, error) {
	if m.read-m.passed > maxValueBytes {
		return 0, errTooLong("one value", maxValueBytes)
	}
	n, err := m.source.Read(p[:min(len(p), headBytes)])
	for at := 0; ; at++ {
		i := bytes.IndexByte(p[at:n], '\n')
		if i < 0 {
			break
		}
		at += i
		m.lineEnds = append(m.lineEnds, m.read+int64(at))
	}
	m.read += int64(n)
	return n, err
}

// pass records that the decoder is done with all before offset, and returns the line there.
func (m *meter) pass(offset int64) int {
	m.passed = offset
	if len(m.lineEnds) > 0 && m.lineEnds[0] < offset {
		ends, _ := slices.BinarySearch(m.lineEnds, offset)
		m.lineEnds, m.line = m.lineEnds[ends:], m.line+ends
	}
	return m.line
}
