package badgerstore

import (
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func everyNth(step, span int) relation.Row {
	bits := bitset.New(span)
	for i := 0; i < span; i += step {
		bits.Set(i)
	}
	return relation.RowOf(bits)
}

func TestARowTakesTheShorterEncoding(t *testing.T) {
	const span = 200_000
	for step, most := range map[int]int{1: span/8 + 4, 2: span/8 + 4, 1000: 300, span: 8} {
		row := everyNth(step, span)
		value := encodeRow(row)
		var back relation.Row
		if err := decode(nil, value, func(d *decoder) { back = d.row(span) }); err != nil {
			t.Fatal(err)
		}
		if len(value) > most || !back.Bits(span).Equal(row.Bits(span)) {
			t.Errorf("every %d: %d bytes (at most %d), and %d of %d members came back", step, len(value), most, back.Count(), row.Count())
		}
	}
}

func TestTheWidestRowFitsOneCommit(t *testing.T) {
	s, err := OpenMemory()
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	edit := relation.Edit{
		Summary: relation.Summary{Name: "r", Events: 1, Indexes: relation.MaxIndexes},
		Event:   relation.Event{Name: "e", Row: everyNth(7, relation.MaxIndexes)},
	}
	if err := s.EditRelation(edit); err != nil {
		t.Fatal(err)
	}
	count, err := relation.NewCatalog(s).Count("r", relation.Query{Event: "e"})
	if err != nil || count != edit.Event.Row.Count() {
		t.Errorf("got %d, %v; want %d", count, err, edit.Event.Row.Count())
	}
}

func FuzzRelationRecords(f *testing.F) {
	f.Add(encodeRow(everyNth(2, 100)))
	f.Add(encodeRow(everyNth(90, 1000)))
	f.Add(encodeRoster([]model.Name{"ann", "", "anna", "an"}))
	f.Fuzz(func(t *testing.T, value []byte) {
		const indexes = 1000
		if row := (&decoder{rest: value}).row(indexes); row.Span() > indexes {
			t.Errorf("a row reaches index %d", row.Span())
		}
		names := (&decoder{rest: value}).roster(nil)
		if again := (&decoder{rest: encodeRoster(names)}).roster(nil); !slices.Equal(names, again) {
			t.Errorf("%q came back as %q", names, again)
		}
	})
}
