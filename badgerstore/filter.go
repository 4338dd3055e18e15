package badgerstore

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"slices"
)

// A saved filter's body is a stream of bytes, stored in numbered chunks:
//
//	d <space> <chunk>     at most filterChunkBytes
const filterChunkBytes = 256 << 10

func (sp space) chunkKey(chunk uint32) []byte { return binary.BigEndian.AppendUint32(sp.key(), chunk) }

// FilterHeaders returns the header of each saved filter, by name.
func (s *Store) FilterHeaders() (map[string][]byte, error) {
	headers := map[string][]byte{}
	return headers, s.view(func(r reader) error {
		entries, err := r.entries(filterKind)
		for _, e := range entries {
			headers[e.name] = e.header
		}
		return err
	})
}

// SaveFilter stores a short header and a body of about size bytes, in place of any
// of that name, whole or not at all. Only one goroutine may save or drop a name at a time.
func (s *Store) SaveFilter(ctx context.Context, name string, header []byte, size int64, body func(io.Writer) error) error {
	return s.publishEntry(ctx, entry{kind: filterKind, name: name, header: header}, size, func(st *stage, sp space) error {
		buffered := bufio.NewWriterSize(&chunkWriter{stage: st, space: sp}, filterChunkBytes)
		if err := body(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// ReadFilter calls read with the body of a saved filter, if there is one of that name.
func (s *Store) ReadFilter(name string, read func(body io.Reader) error) (found bool, err error) {
	err = s.view(func(r reader) error {
		var e entry
		if e, found, err = r.entry(filterKind, name); err != nil || !found {
			return err
		}
		return read(&chunkReader{reader: r, space: e.space})
	})
	return found, err
}

// DropFilter deletes a saved filter, if there is one of that name.
func (s *Store) DropFilter(name string) (found bool, err error) { return s.dropNamed(filterKind, name) }

type chunkWriter struct {
	stage *stage
	space space
	next  uint32
}

func (w *chunkWriter) Write(p []byte) (written int, err error) {
	for chunk := range slices.Chunk(p, filterChunkBytes) {
		if err := w.stage.put(w.space.chunkKey(w.next), slices.Clone(chunk)); err != nil {
			return written, err
		}
		w.next++
		written += len(chunk)
	}
	return written, nil
}

type chunkReader struct {
	reader reader
	space  space
	next   uint32
	chunk  bytes.Buffer
}

// Read ends at the first chunk that is missing, since none is empty.
func (r *chunkReader) Read(p []byte) (int, error) {
	if r.chunk.Len() == 0 {
		err := r.reader.get(r.space.chunkKey(r.next), func(value []byte) error {
			r.chunk.Write(value)
			r.next++
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return r.chunk.Read(p)
}
