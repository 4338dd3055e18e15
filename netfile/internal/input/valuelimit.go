package input

import (
	"bytes"
	"io"
)

// A ValueLimiter stands between the text and a library's decoder, which would
// buffer a value of any size. It also counts the lines that the decoder has consumed.
type ValueLimiter struct {
	Source io.Reader
	// ahead[start:] has been read, and not yet consumed. It begins at offset, after so many line ends.
	ahead    []byte
	start    int
	offset   int64
	lineEnds int
}

func (l *ValueLimiter) Read(p []byte) (int, error) {
	if len(l.ahead)-l.start > MaxValueBytes {
		return 0, ErrLongValue
	}
	if l.start > 0 {
		l.ahead, l.start = append(l.ahead[:0], l.ahead[l.start:]...), 0
	}
	n, err := io.ReadAtLeast(l.Source, p[:min(len(p), HeadBytes)], min(len(p), 1)) // a decoder may take an empty read for the end
	l.ahead = append(l.ahead, p[:n]...)
	return n, err
}

// Consume records that the decoder is done with all before offset, and returns the line there.
func (l *ValueLimiter) Consume(offset int64) int {
	n := min(max(int(offset-l.offset), 0), len(l.ahead)-l.start)
	l.lineEnds += bytes.Count(l.ahead[l.start:l.start+n], []byte("\n"))
	l.start, l.offset = l.start+n, l.offset+int64(n)
	return l.lineEnds + 1
}

// ConsumeAll is for a decoder that counts lines itself.
func (l *ValueLimiter) ConsumeAll() { l.start = len(l.ahead) }
