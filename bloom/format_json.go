package bloom

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/bloomvine/bloomvine/bitset"
)

// MarshalText writes [NativeFormat] in standard base64.
func (f Filter) MarshalText() ([]byte, error) {
	return base64.StdEncoding.AppendEncode(nil, f.made().native()), nil
}

// UnmarshalText is the inverse of [Filter.MarshalText].
func (f *Filter) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil {
		return damaged(err)
	}
	return f.UnmarshalBinary(data)
}

// MarshalJSON writes the text of [Filter.MarshalText] as a string.
func (f Filter) MarshalJSON() ([]byte, error) {
	data := f.made().native()
	text := append(make([]byte, 0, base64.StdEncoding.EncodedLen(len(data))+2), '"')
	return append(base64.StdEncoding.AppendEncode(text, data), '"'), nil
}

// UnmarshalJSON reads what [Filter.MarshalJSON] writes, or bits-and-blooms' JSON. As usual, null changes nothing.
func (f *Filter) UnmarshalJSON(data []byte) error {
	if data = trimJSON(data); bytes.HasPrefix(data, []byte("{")) {
		return f.unmarshalBitsAndBlooms(data)
	}
	if last := len(data) - 1; last > 0 && data[0] == '"' && data[last] == '"' && bytes.IndexByte(data, '\\') < 0 {
		return f.UnmarshalText(data[1:last])
	}
	var text *string
	if err := json.Unmarshal(data, &text); err != nil {
		return damaged(err)
	} else if text == nil {
		return nil
	}
	return f.UnmarshalText([]byte(*text))
}

func (f *Filter) unmarshalBitsAndBlooms(data []byte) error {
	var theirs struct {
		M, K int
		B    *bitset.Bitset
	}
	if err := json.Unmarshal(data, &theirs); err != nil {
		return damaged(err)
	}
	if theirs.B == nil {
		return damaged(errors.New(`it has no bits, which bits-and-blooms keeps under "b"`))
	}
	c := Config{Hash: BitsAndBlooms, Bits: theirs.M, Hashes: theirs.K, EncodingAssumed: true}
	if err := c.Validate(); err != nil {
		return damaged(err)
	}
	read, err := fromWords(c, theirs.B.Words(), c.Bits)
	if err == nil {
		*f = *read
	}
	return err
}

func trimJSON(data []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))) }

func jsonFormatOf(head []byte) (format Format, known bool) {
	head = trimJSON(head)
	if members, isObject := bytes.CutPrefix(head, []byte("{")); isObject {
		first, _, _ := bytes.Cut(members, []byte(":"))
		name := string(bytes.TrimSpace(first))
		return BitsAndBloomsJSONFormat, name == `"m"` || name == `"k"` || name == `"b"`
	}
	return JSONFormat, bytes.HasPrefix(head, []byte(`"`+base64.StdEncoding.EncodeToString([]byte(nativeMagic[:6]))))
}

func readJSON(in *source) (*Filter, error) {
	data, err := io.ReadAll(in)
	if err != nil {
		return nil, err
	}
	f := new(Filter)
	return f, f.UnmarshalJSON(data)
}

func (f *Filter) writeJSON(w io.Writer, format Format) error {
	var text []byte
	if format == JSONFormat {
		text, _ = f.MarshalJSON() // neither fails
	} else {
		text, _ = f.bits.AppendText(fmt.Appendf(nil, `{"m":%d,"k":%d,"b":"`, f.config.Bits, f.config.Hashes))
		text = append(text, `"}`...)
	}
	_, err := w.Write(text)
	return err
}
