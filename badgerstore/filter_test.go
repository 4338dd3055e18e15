package badgerstore_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
)

func TestASavedFilterIsReplacedWholeOrNotAtAll(t *testing.T) {
	dir, body := t.TempDir(), make([]byte, 5<<20+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(body)
	store, err := badgerstore.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	save := func(header string, body []byte, failure error) error {
		return store.SaveFilter(t.Context(), "a/b", []byte(header), int64(len(body)), func(w io.Writer) error {
			_, err := w.Write(body)
			return errors.Join(err, failure)
		})
	}
	if err := errors.Join(save("first", []byte("short"), nil), save("second", body, nil)); err != nil {
		t.Fatal(err)
	}
	if err := save("third", body[1:], io.ErrUnexpectedEOF); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a failed save gave %v", err)
	}
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}

	if store, err = badgerstore.Open(dir); err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	var got bytes.Buffer
	read := func(r io.Reader) error { _, err := got.ReadFrom(r); return err }
	if found, err := store.ReadFilter("a/b", read); !found || err != nil || !bytes.Equal(got.Bytes(), body) {
		t.Errorf("read %d bytes of %d: %v", got.Len(), len(body), err)
	}
	if headers, err := store.FilterHeaders(); len(headers) != 1 || string(headers["a/b"]) != "second" {
		t.Errorf("headers %q: %v", headers, err)
	}
	for _, want := range []bool{true, false} {
		if found, err := store.DropFilter("a/b"); found != want || err != nil {
			t.Errorf("drop found %v: %v", found, err)
		}
	}
	if found, err := store.ReadFilter("a/b", read); found || err != nil {
		t.Errorf("still there: %v", err)
	}
}
