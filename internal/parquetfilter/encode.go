package parquetfilter

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
)

// RawPrefix marks a key that is given as its bytes in hexadecimal, in any notation but [Text].
const RawPrefix = "0x"

var examples = map[Notation]string{
	Unsigned: "42", Float: "1.5", Decimal: "19.99", Date: "2024-03-31", Time: "13:45:00", Timestamp: "2024-03-31 13:45:00",
	UUID: "123e4567-e89b-12d3-a456-426614174000",
}

// Append appends the bytes that Parquet hashes for a value.
func (t KeyType) Append(dst, text []byte) ([]byte, error) {
	if plain, same := t.Plain(); same {
		return plain.Append(dst, text)
	}
	value := string(bytes.TrimSpace(text))
	if raw, isRaw := strings.CutPrefix(value, RawPrefix); isRaw {
		return bloom.Hex.Append(dst, []byte(raw))
	}
	key, err := t.appendValue(dst, value)
	if errors.Is(err, errInexact) {
		return dst, fmt.Errorf("%.40q has more digits than the column keeps", text)
	} else if err != nil {
		return dst, fmt.Errorf("%.40q is not a value of this %s column, such as %s", text, t.Notation, examples[t.Notation])
	}
	return key, nil
}

var errInexact = errors.New("inexact")

func (t KeyType) appendValue(dst []byte, value string) ([]byte, error) {
	switch t.Notation {
	case Unsigned:
		n, err := strconv.ParseUint(value, 10, 8*t.Bytes)
		return t.appendNumber(dst, n), err
	case Float:
		x, err := strconv.ParseFloat(value, 8*t.Bytes)
		if t.Bytes == 4 {
			return t.appendNumber(dst, uint64(math.Float32bits(float32(x)))), err
		}
		return t.appendNumber(dst, math.Float64bits(x)), err
	case UUID:
		key, err := bloom.Hex.Append(dst, []byte(strings.ReplaceAll(value, "-", "")))
		if len(key) != len(dst)+16 {
			return dst, strconv.ErrSyntax
		}
		return key, err
	case Decimal:
		return t.appendDecimal(dst, value)
	default:
		return t.appendTime(dst, value)
	}
}

func (t KeyType) appendNumber(dst []byte, n uint64) []byte {
	return binary.LittleEndian.AppendUint64(dst, n)[:len(dst)+min(t.Bytes, 8)]
}

// appendDecimal appends the number without its point, in two's complement.
func (t KeyType) appendDecimal(dst []byte, value string) ([]byte, error) {
	whole, fraction, _ := strings.Cut(value, ".")
	fraction = strings.TrimRight(fraction, "0")
	n, ok := new(big.Int).SetString(whole+fraction+strings.Repeat("0", max(t.Scale-len(fraction), 0)), 10)
	if !ok || !strings.ContainsAny(value, "0123456789") || strings.ContainsAny(fraction, "+-") {
		return dst, strconv.ErrSyntax
	}
	negative := n.Sign() < 0
	if negative {
		n.Not(n)
	}
	needed := n.BitLen()/8 + 1
	if len(fraction) > t.Scale || t.Bytes > 0 && needed > t.Bytes {
		return dst, errInexact
	}
	key := n.FillBytes(make([]byte, max(needed, t.Bytes)))
	for i := 0; negative && i < len(key); i++ {
		key[i] = ^key[i]
	}
	if !t.BigEndian {
		slices.Reverse(key)
	}
	return append(dst, key...), nil
}

var layouts = map[Notation][]string{
	Date: {time.DateOnly},
	Time: {time.TimeOnly, "15:04"},
	Timestamp: {
		time.DateTime, time.DateTime + "Z07:00", time.DateTime + "Z07", "2006-01-02 15:04", time.DateOnly,
	},
}

// appendTime takes a time without a zone as UTC. Any layout with seconds also takes a fraction of them.
func (t KeyType) appendTime(dst []byte, value string) ([]byte, error) {
	const day, julianEpoch = 24 * 60 * 60, 2440588
	when, err := time.Time{}, strconv.ErrSyntax
	for _, layout := range layouts[t.Notation] {
		if when, err = time.Parse(layout, strings.Replace(value, "T", " ", 1)); err == nil {
			break
		}
	}
	midnight, perSecond := when.UTC().Truncate(day*time.Second), int64(math.Pow10(t.Scale))
	seconds, unit := when.Unix(), max(int64(time.Second)/perSecond, 1)
	switch {
	case err != nil:
		return dst, err
	case t.Notation == Date:
		return t.appendNumber(dst, uint64(seconds/day)), nil
	case t.Bytes == int96Bytes:
		return binary.LittleEndian.AppendUint32(t.appendNumber(dst, uint64(when.Sub(midnight))), uint32(midnight.Unix()/day+julianEpoch)), nil
	case int64(when.Nanosecond())%unit != 0:
		return dst, errInexact
	case t.Notation == Time:
		seconds -= midnight.Unix()
	}
	return t.appendNumber(dst, uint64(seconds*perSecond+int64(when.Nanosecond())/unit)), nil
}
