package netfile

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/sourcegraph/conc/panics"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bloomvine/bloomvine/model"
)

const (
	blockBytes = 256 << 10
	// headBytes of a text settle its format and its layout.
	headBytes = 64 << 10
)

var errNotUTF8 = errors.New("the text is not UTF-8; name its encoding with --encoding, such as --encoding windows-1252")

// A text is an input, unpacked and in UTF-8.
type text struct {
	*bufio.Reader
	head  []byte // valid until the first read
	close func()
}

// openText unpacks source on a goroutine of its own. That overlaps gzip with
// parsing, and lets ctx end a read that waits on a pipe.
func openText(ctx context.Context, source io.Reader, encoding string) (*text, error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		var err error
		if decoder, err = decoderFor(encoding); err != nil {
			return nil, err
		}
	}
	unpacked, sink := io.Pipe()
	go func() {
		var err error
		// A panic becomes the reader's error: on this goroutine it would leave the terminal raw.
		crash := panics.Try(func() { err = unpack(sink, source) })
		sink.CloseWithError(cmp.Or(crash.AsError(), err))
	}()
	stop := context.AfterFunc(ctx, func() { sink.CloseWithError(ctx.Err()) })

	decoded := transform.NewReader(bufio.NewReaderSize(unpacked, blockBytes), unicode.BOMOverride(decoder))
	t := &text{Reader: bufio.NewReaderSize(decoded, headBytes), close: func() { stop(); unpacked.Close() }}
	head, err := t.Peek(headBytes)
	if err == nil || errors.Is(err, io.EOF) {
		t.head, err = head, checkIsText(head)
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func decoderFor(name string) (transform.Transformer, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("the encoding %.40q is not known; try windows-1252, latin2, macintosh, shift_jis, gbk or utf-16le", name)
	}
	return encoding.NewDecoder(), nil
}

func checkIsText(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return errors.New("this is a zip archive or a spreadsheet; unpack it, or save it as CSV")
	case bytes.Count(head, []byte{0}) > max(1, len(head)/1000):
		return errors.New("this is not text, plain or gzipped; for UTF-16 without a byte-order mark, pass --encoding utf-16le")
	}
	return nil
}

// unpack copies source to sink, through gzip if it is packed.
func unpack(sink io.Writer, source io.Reader) error {
	packed := &countingReader{source: source}
	buffered := bufio.NewReaderSize(packed, headBytes)
	magic, err := buffered.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	var plain io.Reader = buffered
	if string(magic) == "\x1f\x8b" {
		if plain, err = gzip.NewReader(buffered); err != nil {
			return explainGzip(err)
		}
	}
	consumed := func() int64 { return packed.count - int64(buffered.Buffered()) }
	blocks := bufio.NewWriterSize(&sizeGuard{sink: sink, consumed: consumed}, blockBytes)
	if _, err := io.Copy(blocks, plain); err != nil {
		return explainGzip(err)
	}
	return blocks.Flush()
}

func explainGzip(err error) error {
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the gzip data is cut off; fetch or copy the file again")
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader):
		return fmt.Errorf("the gzip data is damaged (%w)", err)
	}
	return err
}

type countingReader struct {
	source io.Reader
	count  int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.source.Read(p)
	r.count += int64(n)
	return n, err
}

// A sizeGuard passes text on while it is within the limits on unpacked size.
type sizeGuard struct {
	sink io.Writer
	// consumed says how many bytes of the source the text so far came from.
	consumed func() int64
	count    int64
	lines    int
}

func (g *sizeGuard) Write(p []byte) (int, error) {
	g.count += int64(len(p))
	g.lines += max(bytes.Count(p, []byte("\n")), bytes.Count(p, []byte("\r")))
	switch {
	case g.count > maxTextBytes:
		return 0, errTooLong("the unpacked text", maxTextBytes)
	case (g.count > freeTextBytes || g.lines > freeLines) && g.count > maxExpansion*g.consumed():
		return 0, fmt.Errorf("the unpacked size is past the limit of %d times the packed size; if the file is sound, unpack it first", maxExpansion)
	}
	return g.sink.Write(p)
}

// parseName is [model.ParseName] for text from a file, whose encoding may be the fault.
func parseName(text string) (model.Name, error) {
	if !utf8.ValidString(text) {
		return "", errNotUTF8
	}
	return model.ParseName(text)
}
