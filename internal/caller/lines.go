package caller

import (
	"bufio"
	"context"
	"errors"
	"io"
	"iter"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bloomvine/bloomvine/internal/format"
)

// Lines are some lines that arrived together.
type Lines struct {
	// First is the number of the first, from 1, and Count how many there are.
	First, Count int
	// Text has a line feed after each.
	Text string
}

// MaxLineBytes leaves room for the longest Nostr event that a file may hold.
const MaxLineBytes = 8 << 20

// TooLong stands for a line that is longer than [MaxLineBytes]. No other line holds a carriage return.
const TooLong = "\r"

// All yields each line, without its end, and its number.
func (l Lines) All() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for number, rest := l.First, l.Text; rest != ""; number++ {
			end := strings.IndexByte(rest, '\n')
			if !yield(number, rest[:end]) {
				return
			}
			rest = rest[end+1:]
		}
	}
}

// Lines take a few hundred bytes of memory each once they are parsed, and several times the text of a long one.
const (
	mostLines = 1 << 20
	mostBytes = 64 << 20
)

// A LineStream reads on while its consumer works, so the slower that is, the more lines it gets at once.
type LineStream struct {
	arrived, taken chan struct{}

	mu   sync.Mutex
	text strings.Builder
	// given counts the lines that have been taken, and waiting those in text.
	given, waiting int
	err            error
}

// NewLineStream reads UTF-8, or UTF-16 with a byte-order mark, with any line end. It
// reads until the source ends, so it is for a source that lasts as long as the process.
// Whole says that the source never keeps its reader waiting.
func NewLineStream(source io.Reader, whole bool) *LineStream {
	s := &LineStream{arrived: make(chan struct{}, 1), taken: make(chan struct{}, 1)}
	go s.read(bufio.NewReaderSize(source, 1<<20), whole)
	return s
}

func (s *LineStream) read(source *bufio.Reader, whole bool) {
	buffered, decoded := source.Buffered, io.Reader(source)
	if whole {
		buffered = func() int { return 1 }
	}
	// Looking for a mark waits for three bytes, and a first line may be shorter.
	if first, _ := source.Peek(1); len(first) > 0 && first[0] >= 0xef {
		decoded = transform.NewReader(source, unicode.BOMOverride(transform.Nop))
	}
	lines := format.NewLineReader(decoded, func(_ int, err error) error { return err })
	lines.Longer = MaxLineBytes - format.MaxLineBytes
	var text []byte
	for err := error(nil); err == nil; {
		count := 0
		for text = text[:0]; err == nil && count < mostLines && len(text) < mostBytes && (count == 0 || lines.Ready(buffered)); {
			var line string
			if line, err = lines.Next(); errors.Is(err, format.ErrLongLine) {
				line, err = TooLong, nil
				lines.SkipLongLine()
				text, count = append(text, line+"\n"...), count+1
				break // its end may be far off
			} else if err == nil {
				text, count = append(append(text, line...), '\n'), count+1
			}
		}
		for !s.offer(text, count, err) {
			<-s.taken
		}
		runtime.Gosched() // the next read blocks this thread, and the consumer would wait for another to wake
	}
}

// offer adds lines to those that wait, unless that would make too many.
func (s *LineStream) offer(text []byte, count int, err error) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting > 0 && (s.waiting+count > mostLines || s.text.Len()+len(text) > mostBytes) {
		return false
	}
	s.text.Write(text)
	s.waiting, s.err = s.waiting+count, err
	signal(s.arrived)
	return true
}

func signal(event chan<- struct{}) {
	select {
	case event <- struct{}{}:
	default:
	}
}

// Next waits for one line, and returns it with all that have arrived. After the last, the error is [io.EOF] or the source's.
func (s *LineStream) Next(ctx context.Context) (Lines, error) {
	for ctx.Err() == nil {
		s.awaitBurst()
		if lines, err := s.take(); lines.Count > 0 || err != nil {
			return lines, err
		}
		select {
		case <-s.arrived:
		case <-ctx.Done():
		}
	}
	return Lines{}, ctx.Err()
}

// awaitBurst gives a sender who is in the middle of many lines a moment to send the rest, since
// one large commit costs less than two. A sender who waits for each answer is not held up.
func (s *LineStream) awaitBurst() {
	const burstLines, pause, longest = 1000, 2 * time.Millisecond, 100 * time.Millisecond
	inBurst := func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.waiting >= burstLines && s.err == nil
	}
	for start := time.Now(); inBurst() && time.Since(start) < longest; {
		select {
		case <-s.arrived:
		case <-time.After(pause):
			return
		}
	}
}

func (s *LineStream) take() (Lines, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting == 0 {
		return Lines{}, s.err
	}
	lines := Lines{First: s.given + 1, Count: s.waiting, Text: s.text.String()}
	s.given, s.waiting = s.given+s.waiting, 0
	s.text.Reset()
	signal(s.taken)
	return lines, nil
}
