// Package input turns the bytes of a file into text, and holds the limits on what is read.
package input

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sourcegraph/conc/panics"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bloomvine/bloomvine/model"
)

const (
	blockBytes = 256 << 10
	// HeadBytes of a text decide its format and its layout.
	HeadBytes = 64 << 10
)

// A Text is an input, unpacked and in UTF-8.
type Text struct {
	*bufio.Reader
	// Head is the start of the text. It is valid until the first read.
	Head []byte
	// Encoding is the one that the caller named, if any.
	Encoding string
	Origin

	limiter *sizeLimiter
	close   func() error
}

// Open unpacks source, and decodes it. The encoding and the sheet of a workbook may be empty.
func Open(ctx context.Context, source io.Reader, encoding, sheet string) (t *Text, err error) {
	var decoder transform.Transformer = transform.Nop
	if encoding != "" {
		if decoder, err = DecoderFor(encoding); err != nil {
			return nil, err
		}
	}
	unpacked, u := startUnpacking(ctx, source, sheet)
	t = &Text{Reader: bufio.NewReaderSize(unpacked, HeadBytes), Encoding: encoding, limiter: u.sizeLimiter, close: unpacked.Close}
	// Plain UTF-8 is spared the copying.
	if first, _ := t.Peek(1); encoding != "" || len(first) == 1 && first[0] >= "\ufeff"[0] {
		t.Reader = bufio.NewReaderSize(transform.NewReader(t.Reader, unicode.BOMOverride(decoder)), HeadBytes)
	}
	if t.Head, err = t.Peek(HeadBytes); err == nil || errors.Is(err, io.EOF) {
		t.Origin, err = u.Origin, checkIsText(t.Head)
	}
	if err == nil && sheet != "" && t.Sheet == "" {
		err = model.ChoiceErrorf("only a workbook has sheets").Offer("read the file", model.OptionSheet.Unset())
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Unpack returns the bytes in a packed source. It returns those of any other as they come, so a pipe is not kept waiting.
func Unpack(ctx context.Context, source io.Reader) (io.ReadCloser, error) {
	buffered := bufio.NewReaderSize(source, 4*magicBytes)
	if _, err := buffered.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	head, _ := buffered.Peek(buffered.Buffered())
	if _, packed := containerOf(head); !packed {
		return io.NopCloser(buffered), checkKind(head)
	}
	unpacked, u := startUnpacking(ctx, buffered, "")
	u.isTable.Store(true)
	return unpacked, nil
}

// An unpacking is the end of a pipe into which a goroutine writes the unpacked bytes.
type unpacking struct {
	*io.PipeReader
	stop func() bool
}

func (u unpacking) Close() error {
	u.stop()
	return u.PipeReader.Close()
}

// startUnpacking uses a goroutine, which overlaps the work with parsing, and lets ctx end a read that waits on a pipe.
func startUnpacking(ctx context.Context, source io.Reader, sheet string) (unpacking, *unpacker) {
	unpacked, sink := io.Pipe()
	u := &unpacker{sizeLimiter: &sizeLimiter{source: source}, sink: sink, wantedSheet: sheet}
	buffered := bufio.NewReaderSize(u.sizeLimiter, HeadBytes)
	u.waiting = buffered.Buffered
	go func() {
		var err error
		// A panic becomes the reader's error: on this goroutine it would leave the terminal raw.
		crash := panics.Try(func() { err = u.unpack(buffered, 0) })
		sink.CloseWithError(cmp.Or(crash.AsError(), err))
	}()
	return unpacking{unpacked, context.AfterFunc(ctx, func() { sink.CloseWithError(ctx.Err()) })}, u
}

// Close stops the unpacking. It leaves the source open.
func (t *Text) Close() error { return t.close() }

// DecoderFor returns the decoder of a named character set.
func DecoderFor(name string) (transform.Transformer, error) {
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("the encoding %.40q is not known; try windows-1252, latin2, macintosh, shift_jis, gbk or utf-16le", name)
	}
	return encoding.NewDecoder(), nil
}

// NotUTF8 returns the error for text in an encoding that nobody has named.
func NotUTF8() error {
	return model.ChoiceErrorf("the text is not UTF-8").Offer("name its encoding", model.OptionEncoding.Ask("windows-1252"))
}
