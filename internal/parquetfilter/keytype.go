package parquetfilter

import (
	"github.com/parquet-go/parquet-go/deprecated"
	parquet "github.com/parquet-go/parquet-go/format"

	"github.com/bloomvine/bloomvine/bloom"
)

// A KeyType is a column's type, as far as it decides which bytes are hashed for a value. It is a [bloom.Encoder].
type KeyType struct {
	Notation Notation
	// Bytes is the length of a value, or 0 if that varies.
	Bytes int `json:",omitempty"`
	// Scale is the digits after the point: of a decimal, or of the seconds in a time.
	Scale int `json:",omitempty"`
	// BigEndian is set for a decimal that is kept as bytes, and not as a number.
	BigEndian bool `json:",omitempty"`
}

// A Notation is how a column's values are written.
type Notation string

// The notations.
const (
	Text      Notation = "text"
	Integer   Notation = "integer"
	Unsigned  Notation = "unsigned"
	Float     Notation = "float"
	Decimal   Notation = "decimal"
	Date      Notation = "date"
	Time      Notation = "time"
	Timestamp Notation = "timestamp"
	UUID      Notation = "uuid"
	Hex       Notation = "hex"
)

// int96Bytes is the length of the timestamps that Spark writes by default.
const int96Bytes = 12

// Plain returns the encoding that does the same, if there is one, and otherwise [bloom.Hex].
func (t KeyType) Plain() (_ bloom.Encoding, same bool) {
	switch t {
	case KeyType{Notation: Text}:
		return bloom.UTF8, true
	case KeyType{Notation: Integer, Bytes: 4}:
		return bloom.Int32, true
	case KeyType{Notation: Integer, Bytes: 8}:
		return bloom.Int64, true
	}
	return bloom.Hex, t.Notation == Hex
}

// Encoder returns the fastest encoder that does the same.
func (t KeyType) Encoder() bloom.Encoder {
	if plain, same := t.Plain(); same {
		return plain
	}
	return t
}

func (t KeyType) String() string {
	if plain, same := t.Plain(); same {
		return plain.String()
	}
	return string(t.Notation)
}

// olderTypes are the annotations that some programs still write in place of logical types.
var olderTypes = map[deprecated.ConvertedType]KeyType{
	deprecated.Date: {Notation: Date}, deprecated.Decimal: {Notation: Decimal},
	deprecated.TimeMillis: {Notation: Time, Scale: 3}, deprecated.TimeMicros: {Notation: Time, Scale: 6},
	deprecated.TimestampMillis: {Notation: Timestamp, Scale: 3}, deprecated.TimestampMicros: {Notation: Timestamp, Scale: 6},
	deprecated.Uint8: {Notation: Unsigned}, deprecated.Uint16: {Notation: Unsigned},
	deprecated.Uint32: {Notation: Unsigned}, deprecated.Uint64: {Notation: Unsigned},
}

var physicalTypes = map[parquet.Type]KeyType{
	parquet.Int32: {Notation: Integer, Bytes: 4}, parquet.Int64: {Notation: Integer, Bytes: 8},
	parquet.Float: {Notation: Float, Bytes: 4}, parquet.Double: {Notation: Float, Bytes: 8},
	parquet.Int96: {Notation: Timestamp, Bytes: int96Bytes, Scale: 9}, parquet.ByteArray: {Notation: Text},
}

func keyTypeOf(column parquet.SchemaElement) KeyType {
	stored, known := physicalTypes[column.Type.V]
	if !known {
		stored = KeyType{Notation: Hex, Bytes: int(column.TypeLength.V)}
	}
	t := annotationOf(column)
	t.Bytes, t.BigEndian = stored.Bytes, t.Notation == Decimal && stored.Notation != Integer
	const most = 1000 // far more digits or bytes than any decimal has
	switch {
	case t.Scale < 0 || t.Scale > most || t.Bytes < 0 || t.Bytes > most:
		return KeyType{Notation: Hex}
	case t.Notation == "" || stored.Notation == Float || stored.Notation == Timestamp:
		return stored
	case t.BigEndian || t.Notation == UUID || stored.Notation == Integer:
		return t
	}
	return stored
}

func annotationOf(column parquet.SchemaElement) KeyType {
	digits := func(unit parquet.TimeUnit) int {
		if unit.Value == nil {
			return -1
		}
		return 3 * int(unit.Value.FieldID()) // milliseconds, microseconds and nanoseconds are numbered from 1
	}
	switch logical := column.LogicalType.Value.(type) {
	case *parquet.DateType:
		return KeyType{Notation: Date}
	case *parquet.UUIDType:
		return KeyType{Notation: UUID}
	case *parquet.DecimalType:
		return KeyType{Notation: Decimal, Scale: int(logical.Scale)}
	case *parquet.TimeType:
		return KeyType{Notation: Time, Scale: digits(logical.Unit)}
	case *parquet.TimestampType:
		return KeyType{Notation: Timestamp, Scale: digits(logical.Unit)}
	case *parquet.IntType:
		if !logical.IsSigned {
			return KeyType{Notation: Unsigned}
		}
	}
	t := olderTypes[column.ConvertedType.V] // where there is none, 0 stands for text, which is not listed
	if t.Notation == Decimal {
		t.Scale = int(column.Scale.V)
	}
	return t
}
