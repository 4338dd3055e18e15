package bitset

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryMarshallingGivesTheBitsBack(t *testing.T) {
	type holder struct {
		Value   Bitset
		Pointer *Bitset
	}
	rapid.Check(t, func(t *rapid.T) {
		b, _ := drawEither(t)
		var viaJSON, viaGob holder
		var viaText Bitset
		var stream bytes.Buffer
		data, err := json.Marshal(holder{*b, b})
		text, _ := b.MarshalText()
		err = errors.Join(err, json.Unmarshal(data, &viaJSON), viaText.UnmarshalText(text),
			gob.NewEncoder(&stream).Encode(holder{*b, b}), gob.NewDecoder(&stream).Decode(&viaGob))
		for i, back := range []*Bitset{&viaJSON.Value, viaJSON.Pointer, &viaGob.Value, viaGob.Pointer, &viaText} {
			if err != nil || !back.Equal(b) {
				t.Fatalf("way %d gives %v for %v: %v", i, back, b, err)
			}
		}
	})
}

func TestTheLayoutsStayAsTheyAre(t *testing.T) {
	b := New(10)
	b.Set(1)
	b.Set(9)
	data, _ := b.MarshalBinary()
	text, _ := json.Marshal(b)
	const want = `02020000000000000a00000000000000 "AAAAAAAAAAoAAAAAAAACAg==" {1,9} {}`
	if got := fmt.Sprintf("%x %s %v %v", data, text, b, Bitset{}); got != want {
		t.Errorf("got %s", got)
	}
	var escaped Bitset
	if err := json.Unmarshal([]byte(`"AAAAAAAAAAoAAAAAAAACAg\u003d\u003d"`), &escaped); err != nil || !escaped.Equal(b) {
		t.Errorf("with escapes: %v, %v", escaped, err)
	}
}

func TestWordsAreWrittenAsPackageBinaryWritesThem(t *testing.T) {
	words := make([]uint64, chunkWords+7)
	for i := range words {
		words[i] = uint64(i) * 0x0123456789abcdef
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian, binary.NativeEndian} {
		var got, want bytes.Buffer
		err := errors.Join(WriteWords(&got, order, words), binary.Write(&want, order, words))
		if err != nil || !bytes.Equal(got.Bytes(), want.Bytes()) || !bytes.Equal(AppendWords(nil, order, words), want.Bytes()) {
			t.Errorf("%s: the bytes differ, or %v", order, err)
		}
		back := make([]uint64, len(words))
		if n, err := ReadWords(&got, order, back); n != want.Len() || err != nil || !slices.Equal(back, words) {
			t.Errorf("%s: read %d bytes, %v", order, n, err)
		}
	}
}

func TestWhatIsMalformedChangesNothing(t *testing.T) {
	for _, text := range []string{`{}`, `7`, `""`, `"!!!!"`, `"AAAAAAAAAAo="`, `"AAAAAAAAAAEAAAAAAAACAg=="`, `"__________8="`} {
		b := New(3)
		if err := json.Unmarshal([]byte(text), b); err == nil || !b.Equal(New(3)) {
			t.Errorf("%s gave %d bits and %v", text, b.Len(), err)
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	f.Add([]byte("AAAAAAAAAAoAAAAAAAACAg=="))
	f.Add([]byte("\x02\x02\x00\x00\x00\x00\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, read := range []func(*Bitset, []byte) error{(*Bitset).UnmarshalBinary, (*Bitset).UnmarshalText, (*Bitset).UnmarshalJSON} {
			var b Bitset
			if err := read(&b, data); err == nil && b.Count() != b.CountRange(0, b.Len()) {
				t.Errorf("%x has bits past its length", data)
			}
		}
	})
}
