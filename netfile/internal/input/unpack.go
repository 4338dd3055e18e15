package input

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/bloomvine/bloomvine/model"
)

// maxLayers is enough for a gzipped file in a gzipped tar archive.
const maxLayers = 4

// A container is a way to pack a file. It has either a decompressor, or entries.
type container struct {
	magic
	name       string
	decompress func(io.Reader) (io.Reader, error)
}

var (
	zipArchive = container{magic: magic{0, "PK\x03\x04"}, name: "zip"}
	emptyZip   = container{magic: magic{0, "PK\x05\x06"}, name: "zip"}
	tarArchive = container{magic: magic{257, "ustar\x00"}, name: "tar"}
	gnuTar     = container{magic: magic{257, "ustar  \x00"}, name: "tar"}

	containers = []container{
		{magic{0, "\x1f\x8b"}, "gzip", func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }},
		{magic{4, "1AY&SY"}, "bzip2", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }},
		{magic{4, "\x17\x72\x45\x38\x50\x90"}, "bzip2", func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }}, // empty
		{magic{0, "\xfd7zXZ\x00"}, "xz", func(r io.Reader) (io.Reader, error) { return xz.NewReader(&xzSource{Reader: r}) }},
		{magic{0, "\x28\xb5\x2f\xfd"}, "zstd", openZstd},
		{magic{0, "\x50\x2a\x4d\x18"}, "zstd", openZstd}, // as pzstd starts
		zipArchive, emptyZip, tarArchive, gnuTar,
	}
)

// openZstd starts no goroutine, so there is nothing to close. Its window is the largest that zstd itself takes unasked.
func openZstd(r io.Reader) (io.Reader, error) {
	return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
}

// An xzSource checks that the data ends with the format's mark, since the library takes some early ends for the true one.
type xzSource struct {
	io.Reader
	// last is the last two bytes, but for the zeros that may pad the end.
	last [2]byte
}

func (s *xzSource) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	data := bytes.TrimRight(p[:n], "\x00")
	for _, c := range data[max(len(data)-2, 0):] {
		s.last = [2]byte{s.last[1], c}
	}
	if errors.Is(err, io.EOF) && string(s.last[:]) != "YZ" {
		err = explain("xz", err)
	}
	return n, err
}

// magicBytes reach as far as the last magic.
const magicBytes = 512

func containerOf(head []byte) (container, bool) {
	for _, c := range containers {
		if c.matches(head) {
			return c, true
		}
	}
	return container{}, false
}

// An unpacker takes the layers off a file, within the limits.
type unpacker struct {
	*sizeLimiter
	sink io.Writer
	// wantedSheet names the sheet of a workbook, unless that is to be found.
	wantedSheet string
	// Origin is complete before the first byte reaches the sink.
	Origin
}

// An Origin says where in a file its text was found.
type Origin struct {
	// Entry is the path of a file in an archive, and Sheet the name of a sheet in a workbook. Either may be empty.
	Entry, Sheet string
}

// unpack copies the text in source to the sink.
func (u *unpacker) unpack(source *bufio.Reader, layer int) error {
	head, err := source.Peek(magicBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if err := checkKind(head); err != nil {
		return err
	}
	switch c, packed := containerOf(head); {
	case !packed:
		_, err = io.CopyBuffer(u.limitWriter(u.sink), struct{ io.Reader }{source}, make([]byte, blockBytes))
		return err
	case layer == maxLayers:
		return TooMany("layers of packing", maxLayers)
	case c.name == tarArchive.name:
		return u.unpackTar(source, layer)
	case c.name == zipArchive.name:
		return u.unpackZip(source, layer)
	default:
		plain, err := c.decompress(source)
		if err != nil {
			return explain(c.name, err)
		}
		return u.unpackLayer(c.name, plain, layer)
	}
}

// unpackLayer goes on with what came out of a container of some kind.
func (u *unpacker) unpackLayer(kind string, plain io.Reader, layer int) error {
	inner := bufio.NewReaderSize(u.limitReader(kind, plain), HeadBytes)
	if err := u.unpack(inner, layer+1); err != nil {
		return err
	}
	_, err := io.Copy(io.Discard, inner) // a checksum comes at the end
	return err
}

// A finalError needs no more explaining by the layers that it passes through.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// explain words an error that came out of a container, unless it started further out.
func explain(kind string, err error) error {
	_, explained := errors.AsType[finalError](err)
	switch {
	case err == nil || explained:
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return finalError{fmt.Errorf("the %s data is cut off; fetch or copy the file again", kind)}
	}
	return finalError{fmt.Errorf("the %s data is damaged (%s)", kind, model.Printable(fmt.Sprintf("%.200v", err)))}
}

// PlainName returns a file's name without the extensions of compressed files.
func PlainName(name string) string {
	for {
		switch extension := path.Ext(name); strings.ToLower(extension) {
		case ".gz", ".bz2", ".xz", ".zst":
			name = strings.TrimSuffix(name, extension)
		default:
			return name
		}
	}
}
