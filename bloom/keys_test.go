package bloom

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func readKeys(r *KeyReader) (all []string, err error) {
	err = r.Each(func(keys, _ [][]byte) error {
		for _, key := range keys {
			all = append(all, string(key))
		}
		return nil
	})
	return all, err
}

func keyReader(text string) *KeyReader { return NewKeyReader(strings.NewReader(text), UTF8) }

func TestKeysAreTheSameHoweverTheFileWasSaved(t *testing.T) {
	for name, text := range map[string]string{
		"LF":           "a\né b\n",
		"CRLF":         "a\r\né b\r\n",
		"CR":           "a\ré b\r",
		"no last end":  "a\né b",
		"blank lines":  "\n\r\na\n \t\né b\n\n",
		"UTF-8 mark":   "\ufeffa\né b\n",
		"UTF-16 marks": "\xff\xfea\x00\r\x00\n\x00\xe9\x00 \x00b\x00",
	} {
		if got, err := readKeys(keyReader(text)); !slices.Equal(got, []string{"a", "é b"}) || err != nil {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestEncodedKeys(t *testing.T) {
	for encoding, c := range map[Encoding][3]string{
		UTF16LE: {"é😀", "\xe9\x00\x3d\xd8\x00\xde", "\xe9"},
		Int32:   {" -2 ", "\xfe\xff\xff\xff", "2147483648"},
		Int64:   {"258", "\x02\x01\x00\x00\x00\x00\x00\x00", "1.5"},
		Hex:     {"00fF", "\x00\xff", "abc"},
	} {
		good, key, bad := c[0], c[1], c[2]
		got, err := readKeys(NewKeyReader(strings.NewReader(good+"\r\n \r\n"+bad+"\n"+good), encoding))
		if !slices.Equal(got, []string{key}) || err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
			t.Errorf("%s: %q, %v", encoding, got, err)
		}
	}
}

func TestDoubtfulKeysAreKeptAndPointedOut(t *testing.T) {
	r := keyReader("a\nb \ncaf\xe9\n c\n")
	if got, err := readKeys(r); !slices.Equal(got, []string{"a", "b ", "caf\xe9", " c"}) || err != nil || r.Padded != 2 || r.NotUTF8 != 3 {
		t.Errorf("%q, %v; padded %d, not UTF-8 %d", got, err, r.Padded, r.NotUTF8)
	}
}

func TestLongAndBinaryLines(t *testing.T) {
	longest := strings.Repeat("x", MaxLineBytes)
	if got, err := readKeys(keyReader("a\n" + longest + "\nb")); !slices.Equal(got, []string{"a", longest, "b"}) || err != nil {
		t.Errorf("%d keys, %v", len(got), err)
	}
	for text, want := range map[string]string{"a\nx" + longest: "line 2 is longer", "a\n\nb\x00\n": "line 3 holds a NUL"} {
		if _, err := keyReader(text).Count(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestAReadErrorDoesNotMakeHalfAKey(t *testing.T) {
	broken := errors.New("broken disk")
	got, err := readKeys(NewKeyReader(io.MultiReader(strings.NewReader("one\ntw"), iotest.ErrReader(broken)), UTF8))
	if !slices.Equal(got, []string{"one"}) || !errors.Is(err, broken) {
		t.Errorf("%q, %v", got, err)
	}
}

func TestListDropsRepeats(t *testing.T) {
	if got := must(keyReader("b\na\nb\n").List()); !slices.Equal(got, List{"b", "a"}) {
		t.Error(got)
	}
}

func TestAddAllRefusesOnlyAClearExcessOfDistinctKeys(t *testing.T) {
	for _, c := range []struct {
		distinct, repeats, planned int
		overfull                   bool
	}{{1000, 1, 1000, false}, {1050, 1, 1000, false}, {1000, 9, 1000, false}, {1250, 1, 1000, true}, {9000, 1, 1000, true}, {9000, 1, 0, false}} {
		var text strings.Builder
		for i := range c.distinct * c.repeats {
			fmt.Fprintln(&text, "key", i%c.distinct)
		}
		if err := must(NewFor(1000, 0.01)).AddAll(keyReader(text.String()), c.planned); errors.Is(err, ErrOverfull) != c.overfull {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAddAllCutsAnEndlessStreamShort(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	go func() {
		for i, err := 0, error(nil); err == nil; i++ {
			_, err = fmt.Fprintln(w, i)
		}
	}()
	if err := must(NewFor(100, 0.01)).AddAll(NewKeyReader(r, UTF8), 100); !errors.Is(err, ErrOverfull) {
		t.Error(err)
	}
}

func TestALongStreamKeepsItsOrderAndItsLineNumbers(t *testing.T) {
	const keys = 60_000
	var text []byte
	for i := range keys {
		text = fmt.Appendf(text, "%012d\r\n", i)
	}
	for _, c := range []Config{{}, {Kind: Counting}, {Kind: SplitBlock}, {Hash: Guava}} {
		c.Bits, c.Hashes = 1<<20, 8
		f := must(New(c))
		if err := f.AddAll(NewKeyReader(bytes.NewReader(text), UTF8), 0); err != nil || !f.Equal(filled(c, bytes.Fields(text))) {
			t.Errorf("%+v: the filter differs; %v", c, err)
		}
		var selected []byte
		r := keyReader(string(text) + "absent \n\x00")
		err := f.Select(r, true, func(lines [][]byte) error {
			for _, line := range lines {
				selected = append(append(selected, line...), "\r\n"...)
			}
			return nil
		})
		if !bytes.Equal(selected, text) || r.Padded != keys+1 || err == nil || !strings.Contains(err.Error(), fmt.Sprint(keys+2)) {
			t.Errorf("%+v: %d of %d bytes, padded at %d, %v", c, len(selected), len(text), r.Padded, err)
		}
	}
}

func TestAKeyIsAnsweredWhileThePipeStaysOpen(t *testing.T) {
	r, w := io.Pipe()
	defer r.Close()
	go fmt.Fprintln(w, "a")
	answered := errors.New("answered")
	if err := NewKeyReader(r, UTF8).Each(func(_, _ [][]byte) error { return answered }); !errors.Is(err, answered) {
		t.Error(err)
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("from the source") }

func TestAPanicWhileReadingAheadReachesTheCaller(t *testing.T) {
	defer func() {
		if caught := fmt.Sprint(recover()); !strings.Contains(caught, "from the source") {
			t.Error(caught)
		}
	}()
	t.Error(NewKeyReader(io.MultiReader(strings.NewReader("a\n"), panickingReader{}), UTF8).Count())
}

func FuzzKeyReader(f *testing.F) {
	f.Add([]byte("a\r\n\r\nb c\rd\n e"))
	f.Add(bytes.Repeat([]byte("0123456789abcdef\r\n"), 600))
	f.Fuzz(func(t *testing.T, text []byte) {
		text = append([]byte("first\n"), text...) // no byte-order mark
		want := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\r' || r == '\n' })
		want = slices.DeleteFunc(want, func(line string) bool { return strings.Trim(line, " \t") == "" })
		for _, source := range []io.Reader{bytes.NewReader(text), iotest.OneByteReader(bytes.NewReader(text))} {
			got, err := readKeys(NewKeyReader(source, UTF8))
			if binary := slices.Contains(text, 0); binary != (err != nil) || !binary && !slices.Equal(got, want) {
				t.Errorf("%q, %v; want %q", got, err, want)
			}
		}
	})
}
