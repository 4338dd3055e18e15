// Package testkit holds what the tests of several packages need.
package testkit

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
)

// Session returns an empty session in memory, which lasts until the test ends.
// The store is a parameter because only tests and the command line may open one.
func Session[S session.Store](tb testing.TB, open func() (S, error)) *session.Session {
	sess := session.NewSession(session.Stores{Scratch: func() (session.Store, error) { return open() }})
	tb.Cleanup(func() { Must(tb, sess.Close()) })
	return sess
}

// Explore returns a [Session] that shows a fixture:
//
//	sess := testkit.Explore(t, badgerstore.OpenMemory, "example")
func Explore[S session.Store](tb testing.TB, open func() (S, error), fixture string) *session.Session {
	tb.Helper()
	sess := Session(tb, open)
	loading, err := source.Read(tb.Context(), source.Network{Name: fixture}, nil)
	Must(tb, err)
	Must(tb, sess.Explore(tb.Context(), loading.Graphs...))
	return sess
}

// ReadText reads a network from the text of a file.
func ReadText(tb testing.TB, text string) *source.Loading {
	tb.Helper()
	loading, err := source.Read(tb.Context(), source.Network{Name: "-", Files: Stdin(tb, text)}, nil)
	Must(tb, err)
	return loading
}

// Stdin returns files whose standard input holds a text.
func Stdin(tb testing.TB, text string) caller.Files {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "stdin")
	Must(tb, os.WriteFile(path, []byte(text), 0o600))
	file, err := os.Open(path)
	Must(tb, err)
	tb.Cleanup(func() { _ = file.Close() })
	return caller.NewLocal(file, nil, nil)
}

// RealData returns the path of a file in the folder that BLOOMVINE_TESTDATA names, or skips the test if there is none.
func RealData(tb testing.TB, folder, name string) string {
	tb.Helper()
	data := os.Getenv("BLOOMVINE_TESTDATA")
	if data == "" {
		tb.Skip("BLOOMVINE_TESTDATA is not set")
	}
	return filepath.Join(data, folder, name)
}

// A Test is a [testing.TB], or the like of a property test.
type Test interface {
	Helper()
	Fatal(args ...any)
}

// Must stops the test on an error.
func Must(t Test, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
