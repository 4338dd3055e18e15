package bloom

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

var (
	// ErrNotAFilter is returned by [Read] for data that starts like none of the formats.
	ErrNotAFilter = errors.New("not a Bloom filter of bloomvine, Guava, Spark, Parquet or bits-and-blooms")
	// ErrDamaged is returned by [Read] for a filter that is cut off, impossible, or does not match its checksum.
	ErrDamaged = errors.New("damaged")
	// ErrTrailingData is returned by [ReadWhole] for a filter that is followed by more.
	ErrTrailingData = errors.New("more data follows its end")
)

// Read reads a filter in any format. It reads nothing past the filter's own bytes, so r can go on
// with something else; only JSON is read to the end of r. Its memory follows the data
// that arrives, whatever size the header claims.
//
// Other libraries do not record how they encoded keys, so their filters have [Config.EncodingAssumed].
func Read(r io.Reader) (*Filter, Format, error) {
	in := &source{r: r}
	format, err := in.detect()
	if err != nil {
		return nil, 0, err
	}
	var f *Filter
	switch format {
	case NativeFormat:
		f, err = readNative(in)
	case JSONFormat, BitsAndBloomsJSONFormat:
		f, err = readJSON(in)
	default:
		f, err = readForeign(in, format)
	}
	if err != nil {
		return nil, format, fmt.Errorf("%s filter: %w", format, err)
	}
	return f, format, nil
}

// ReadWhole is [Read] for a file that holds one filter and nothing else. Of two that
// were joined end to end, the first alone would deny the other's keys.
func ReadWhole(r io.Reader) (*Filter, Format, error) {
	f, format, err := Read(r)
	if err != nil {
		return nil, format, err
	}
	switch _, err := io.ReadFull(r, make([]byte, 1)); {
	case err == nil:
		return nil, format, fmt.Errorf("%s filter: %w", format, ErrTrailingData)
	case !errors.Is(err, io.EOF):
		return nil, format, err
	}
	return f, format, nil
}

// A source is a filter's bytes. Its header is read a little at a time, and never further than it surely goes.
type source struct {
	r    io.Reader
	room [64]byte
	head []byte // what has been read into room
	used int    // how much of head has been taken

	// While summing, whatever is read from r goes into the CRC-32 in sum.
	summing bool
	sum     uint32
}

// peek returns the first n bytes, or fewer with the error that stopped it.
func (s *source) peek(n int) (head []byte, err error) {
	if have := len(s.head); have < n {
		var got int
		got, err = io.ReadFull(s.r, s.room[have:n])
		s.head = s.room[:have+got]
	}
	return s.head[:min(n, len(s.head))], err
}

// header returns the first n bytes, and has Read go on after them.
func (s *source) header(n int) ([]byte, error) {
	head, err := s.peek(n)
	s.used = len(head)
	return head, cutOff(err, "in its header")
}

func (s *source) Read(p []byte) (int, error) {
	if s.used < len(s.head) {
		n := copy(p, s.head[s.used:])
		s.used += n
		return n, nil
	}
	n, err := s.r.Read(p)
	if s.summing {
		s.sum = crc32.Update(s.sum, crc32.IEEETable, p[:n])
	}
	return n, err
}

// detect tells the formats apart. Those of Guava, Spark and bits-and-blooms have no mark of their
// own, so data is taken for one of them only if that library could have written its header.
func (s *source) detect() (Format, error) {
	const shortest = 6 // Guava's header
	head, err := s.peek(shortest)
	format, known := NativeFormat, true
	switch {
	case len(head) < 2:
		known = false
	case string(head[:2]) == nativeMagic[:2]:
	case head[0] == 0 && head[1] == 0:
		head, err = s.peek(16)
		if format, known = sparkOrBitsAndBlooms(head); format == SparkFormat && mayBeBitsAndBlooms(head) {
			if head, err = s.peek(24); len(head) == 24 && agreeInLength(head) {
				format = BitsAndBloomsFormat
			}
		}
	case int(head[0]) < len(guavaStrategies):
		format = GuavaFormat
		known = head[1] != 0 && len(head) == shortest && int32(binary.BigEndian.Uint32(head[2:])) > 0
	case head[0] == parquetSizeField:
		_, _, err = s.parquetHeader()
		format, known = ParquetFormat, err == nil
	default:
		head, err = s.peek(len(s.room))
		format, known = jsonFormatOf(head)
	}
	switch {
	case err != nil && !isEnd(err) && !errors.Is(err, ErrNotAFilter):
		return 0, err
	case !known:
		return 0, ErrNotAFilter
	}
	return format, nil
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// cutOff turns an early end of the data into [ErrDamaged], and leaves any other error as it is.
func cutOff(err error, where string) error {
	if err != nil && isEnd(err) {
		return damaged(errors.New("cut off " + where))
	}
	return err
}

func damaged(cause error) error { return fmt.Errorf("%w: %w", ErrDamaged, cause) }

// claimed converts a header's number without letting it wrap into range.
func claimed(n uint64) int { return int(min(n, math.MaxInt)) }
