package parquetfilter

import (
	"bytes"
	"encoding/hex"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

func orders(tb testing.TB) []byte {
	data, err := os.ReadFile("testdata/orders.parquet")
	testkit.Must(tb, err)
	return data
}

func column(data []byte, name string) (*Column, error) {
	f, err := Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	return f.Column(name)
}

func TestEachTypeFindsItsRowGroup(t *testing.T) {
	data := orders(t)
	for _, c := range []struct {
		name, value string
		want        []int
	}{
		{"customer", "customer-9", []int{1}}, {"customer", "nobody", nil}, {"shop", "shop-1", []int{0, 1, 2}},
		{"i32", "-3", []int{0}}, {"i64", "230000000000", []int{2}}, {"i8", "8", []int{1}},
		{"u32", "4294967295", []int{0}}, {"u64", "18446744073709551605", []int{1}},
		{"f32", "1.1", []int{1}}, {"f64", "2.3", []int{2}},
		{"d32", "-0.75", []int{0}}, {"d64", "3", []int{2}}, {"d64", "0x0000000000000000", []int{1}},
		{"day", "1969-12-31", []int{0}}, {"clock", "13:55:00.25", []int{1}},
		{"micros", "1969-12-31T23:51:00.5", []int{0}}, {"micros", "1970-01-01 01:10:00.500+01", []int{2}},
		{"millis", "2024-03-31", []int{0}}, {"nanos", "2024-03-31T09:00:00Z", []int{1}},
		{"id", "cfcd2084-95d5-65ef-66e7-dff9f98764da", []int{0}}, {"address.city", "city-23", []int{2}},
		{"late", "7", nil},          // the first row group has only nulls
		{"mixed", "9", []int{0, 1}}, // the first row group has no filter
	} {
		col, err := column(data, c.name)
		testkit.Must(t, err)
		key, err := col.Type.Encoder().Append(nil, []byte(c.value))
		present := []bool{c.want == nil}
		if col.TestBatch([][]byte{key}, present); err != nil || !slices.Equal(col.GroupsOf(key), c.want) || present[0] != (c.want != nil) {
			t.Errorf("%s = %s: row groups %v, want %v; %v", c.name, c.value, col.GroupsOf(key), c.want, err)
		}
	}
}

// DuckDB writes no filter for these.
func TestDecimalsAsBytesAndOldTimestamps(t *testing.T) {
	for _, c := range []struct {
		keys        KeyType
		value, want string
	}{
		{KeyType{Notation: Decimal, Bytes: 5, Scale: 2, BigEndian: true}, "-1.28", "ffffffff80"},
		{KeyType{Notation: Decimal, Scale: 2, BigEndian: true}, "-1.28", "80"},
		{KeyType{Notation: Decimal, Scale: 2, BigEndian: true}, "1.280", "0080"},
		{KeyType{Notation: Timestamp, Bytes: int96Bytes, Scale: 9}, "1970-01-02 00:00:01", "00ca9a3b000000008d3d2500"},
	} {
		if key, err := c.keys.Append(nil, []byte(c.value)); err != nil || hex.EncodeToString(key) != c.want {
			t.Errorf("%s as %+v: %x, %v", c.value, c.keys, key, err)
		}
	}
}

func TestAValueThatTheColumnCannotHoldIsRefused(t *testing.T) {
	for name, value := range map[string]string{
		"u32": "-1", "f64": "one", "d32": "1.234", "d64": ".", "day": "31/03/2024", "millis": "2024-03-31 00:00:00.0001", "id": "cfcd2084",
	} {
		col, err := column(orders(t), name)
		testkit.Must(t, err)
		if key, err := col.Type.Append(nil, []byte(value)); err == nil || !strings.Contains(err.Error(), value) {
			t.Errorf("%s = %s: %x, %v", name, value, key, err)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	data := orders(t)
	if _, err := column(data, ""); !errors.Is(err, ErrWhichColumn) {
		t.Error(err)
	}
	for want, file := range map[string][]byte{
		"no column": data, "cut off": data[:len(data)-1], "no footer": []byte("PAR1"), "encrypted": []byte("PARE\x00\x00\x00\x00PARE"),
	} {
		if _, err := column(file, "other"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(orders(f), "1.5")
	f.Fuzz(func(t *testing.T, data []byte, value string) {
		file, err := Open(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		names, _ := file.Filtered()
		for _, name := range names {
			if col, err := file.Column(name); err == nil {
				key, _ := col.Type.Append(nil, []byte(value))
				if len(col.GroupsOf(key)) < len(col.Unfiltered()) {
					t.Error("a row group without a filter was ruled out")
				}
			}
		}
	})
}
