package input_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func TestGzip(t *testing.T) {
	packed := gzipped(strings.Repeat("a b\n", 100))
	flipped := packed[:len(packed)-6] + "??" + packed[len(packed)-4:]
	document := gzipped("digraph { a -> b }")
	readtest.Run(t, []readtest.Case{
		{Name: "whole", Text: packed, Want: "a>b"},
		{Name: "joined", Text: packed + gzipped("b c\n"), Want: "a>b; b>c"},
		{Name: "cut off", Text: packed[:len(packed)-12], Fails: "cut off"},
		{Name: "cut off after a whole document", Text: document[:len(document)-2], Fails: "cut off"},
		{Name: "damaged", Text: flipped, Fails: "damaged"},
	})
}

func TestLimits(t *testing.T) {
	numbered := func(layout string, n int) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, layout, i)
		}
		return text.String()
	}
	deep := func(open string) string { return strings.Repeat(open, 10_000) }
	readtest.Run(t, []readtest.Case{
		{Name: "a long line", Text: "from,to,note\na,b," + strings.Repeat("x", 100_000) + "\nb,c,", Want: "a>b; b>c"},
		{Name: "a line too long", Text: "a b\n" + strings.Repeat("x", 2*format.MaxLineBytes), Fails: "line 2: the line is longer than the limit of 1 MiB"},
		{Name: "a first line too long", Text: strings.Repeat("x", 2*format.MaxLineBytes), Fails: "line 1: the line is longer"},
		{Name: "a name too long", Text: "a " + strings.Repeat("x", 70_000), Fails: "line 1: the name"},
		{Name: "deep XML", Text: "<graphml>" + deep("<a>"), Fails: "levels of nesting: the limit is 100"},
		{Name: "deep JSON", Text: deep("["), Fails: "levels of nesting"},
		{Name: "deep GML", Text: "graph [" + deep("a ["), Fails: "levels of nesting"},
		{Name: "deep DOT", Text: "digraph {" + deep("{"), Fails: "levels of nesting"},
		{Name: "declared vertices", Text: "*Vertices 99999999999999999999", Fails: "line 1: too many nodes declared"},
		{Name: "vertices never mentioned", Text: "*Vertices 9000000", Fails: "never mentioned: the limit is 1,000,000"},
		{Name: "declared entries", Text: "%%MatrixMarket matrix coordinate real general\n5 5 99999999999", Fails: "line 2: too many entries declared"},
		{Name: "implied edges", Text: "digraph { {" + numbered("a%d ", 2000) + "} -> {" + numbered("b%d ", 2000) + "} }", Fails: "edges implied"},
		{Name: "attributes", Text: "digraph { edge [" + numbered("a%d=1 ", 1000) + "] }", Fails: "too many attributes"},
		{Name: "columns", Text: numbered("c%d,", 20_000), Fails: "line 1: too many columns"},
		{Name: "contexts", Text: "from,to,context\n" + numbered("a,b,%d\n", 2000), Fails: "too many contexts"},
	})
}

// An endless reader repeats its text.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestEndlessValuesAreRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	for _, start := range []string{`<graphml a="`, `{"a": "`, `graph [ a "`, `digraph { "`} {
		source := io.MultiReader(strings.NewReader(start), &endless{text: strings.Repeat("x", 4096)})
		_, err := netfile.Read(t.Context(), source, "", netfile.Options{})
		readtest.WantError(t, err, "one value is longer than the limit of 8 MiB")
	}
}

func TestEndlessGzipIsRefused(t *testing.T) {
	_, err := netfile.Read(t.Context(), &endless{text: gzipped(strings.Repeat("#"+strings.Repeat("x", 1<<16)+"\n", 16))}, "", netfile.Options{Format: netfile.DOT})
	readtest.WantError(t, err, "200 times the packed size")

	text, err := input.Open(t.Context(), &endless{text: gzipped(strings.Repeat("x", 1<<20))}, "", "")
	if err != nil {
		t.Fatal(err)
	}
	defer text.Close()
	text.UseTableLimits()
	_, err = io.Copy(io.Discard, text)
	readtest.WantError(t, err, "200 times the packed size")
	readtest.WantError(t, text.CheckRows(5_000_001), "200 times the packed size")
	if err := text.CheckRows(5_000_000); err != nil {
		t.Error(err)
	}
}

func TestRepetitiveGzipIsRead(t *testing.T) {
	const rows = 100_000
	packed := gzipped(strings.Repeat(strings.Repeat("a", 100)+",b\n", rows))
	file, err := netfile.Read(t.Context(), strings.NewReader(packed), "", netfile.Options{})
	if err != nil || file.Networks[0].Len() != rows {
		t.Errorf("got %v", err)
	}
}

func TestReadStopsWaitingWhenCancelled(t *testing.T) {
	source, sink := io.Pipe()
	defer sink.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(sink, "a b\n")
		cancel()
	}()
	if _, err := netfile.Read(ctx, source, "", netfile.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
