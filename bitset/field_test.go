package bitset

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func TestEachEncodingFillsTheFieldExactly(t *testing.T) {
	for encoding, want := range map[Encoding]int{Binary: 32768, Base64: 196608, Wide: 262144} {
		field := Field{encoding, FieldChars}
		full := New(want)
		full.FlipRange(0, want)
		text, err := field.Encode(full)
		if units := len(utf16.Encode([]rune(text))); err != nil || units != FieldChars || field.Bits() != want {
			t.Errorf("%s: %d bits in %d characters, %v", encoding, field.Bits(), units, err)
		}
		if _, err := field.Encode(New(want + 1)); !errors.Is(err, ErrTooLong) {
			t.Errorf("%s: one bit more gave %v", encoding, err)
		}
		if _, err := field.Decode(text+text, want); !errors.Is(err, ErrTooLong) {
			t.Errorf("%s: twice the text gave %v", encoding, err)
		}
	}
}

func TestTextRoundTripKeepsBitsAndLength(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, plain := drawBits(t)
		field := Field{rapid.SampledFrom(Encodings()).Draw(t, "encoding"), FieldChars}
		text, err := field.Encode(b)
		if err != nil {
			t.Fatal(err)
		}
		back, err := field.Decode(text, b.Len())
		if err != nil {
			t.Fatal(err)
		}
		mustMatch(t, back, plain)
		if spare := field.Encoding.Len(text) - b.Len(); spare < 0 || spare > 7 {
			t.Fatalf("Len is off by %d", spare)
		}
	})
}

func TestMalformedTextNamesTheCause(t *testing.T) {
	for _, c := range []struct {
		encoding Encoding
		text     string
		bits     int
		want     string
	}{
		{Binary, "0120", 4, "character 3 is '2'"},
		{Binary, "010", 4, "not 3"},
		{Binary, "", -1, "-1 bits"},
		{Base64, "AA\nA", 24, `character 3 is '\n'`},
		{Base64, "A=AA", 24, "illegal base64"},
		{Base64, "AA==", 24, "3 bytes, not 1"},
		{Wide, "⠁a", 16, "character 2 is 'a'"},
		{Wide, "⣿", 7, "past the last"},
	} {
		_, err := Field{c.encoding, 8}.Decode(c.text, c.bits)
		if !errors.Is(err, ErrMalformed) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: %v, want %q", c.encoding, c.text, err, c.want)
		}
	}
}

func TestEncodingsGoByName(t *testing.T) {
	for _, want := range Encodings() {
		if got, err := ParseEncoding(want.String()); got != want || err != nil {
			t.Errorf("%v is read as %v (%v)", want, got, err)
		}
	}
	if _, err := ParseEncoding("morse"); err == nil {
		t.Error("an unknown name is accepted")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("0110", 4)
	f.Add("AQI=", 12)
	f.Add("⠁⣿", 16)
	f.Fuzz(func(t *testing.T, text string, n int) {
		for _, encoding := range Encodings() {
			field := Field{encoding, 64}
			b, err := field.Decode(text, n)
			if err != nil {
				continue
			}
			if again, err := field.Encode(b); again != text || b.Len() != n {
				t.Errorf("%s: %q came back as %q, %v", encoding, text, again, err)
			}
		}
	})
}
