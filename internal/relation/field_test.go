package relation_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func numbered(members int) (roster relation.Roster) {
	for n := range members {
		roster = append(roster, memberNumber(n))
	}
	return roster
}

func everyone(roster relation.Roster) relation.Row {
	bits := bitset.New(len(roster))
	bits.SetRange(0, len(roster))
	return relation.RowOf(bits)
}

func TestEveryFormAndEncodingRoundTrips(t *testing.T) {
	seeded(t, 300, func(t *rapid.T) {
		roster := numbered(rapid.IntRange(1, 300).Draw(t, "members"))
		row := relation.NewRow(rapid.SliceOf(rapid.Map(rapid.IntRange(0, len(roster)-1), func(i int) model.MemberIndex {
			return model.MemberIndex(i)
		})).Draw(t, "row"))
		form := rapid.SampledFrom(relation.FieldForms()).Draw(t, "form")
		reading := relation.DefaultSettings()
		reading.Bits = rapid.IntRange(1, 500).Draw(t, "bits")
		reading.Hash = rapid.SampledFrom(bloom.Hashes()).Draw(t, "hash")
		writing := reading
		writing.Encoding, writing.Denser = rapid.SampledFrom(bitset.Encodings()).Draw(t, "encoding"), false

		text, err := writing.Codec(form, roster).Encode(row)
		check(t, err)
		decoded, err := reading.Codec(form, roster).Decode(" " + text + "\r\n")
		check(t, err)

		want := slices.Concat(slices.Collect(row.All()), relation.NewComparer(roster, writing).Sketch(form, row).FalseYes)
		slices.Sort(want)
		agree(t, "members", want, slices.Collect(decoded.Row.All()))
		agree(t, "unclaimed and uncovered", 0, decoded.Unclaimed+decoded.Uncovered)
	})
}

func TestAHashedFieldHasItsOnesWhereJavaPutsThem(t *testing.T) {
	roster := relation.Roster{"hello", "Aa", "BB", "😀", "003500000000001", "polygenelubricants"}
	settings := relation.DefaultSettings()
	settings.Hash = bloom.Java
	text, err := settings.Codec(relation.Hashed, roster).Encode(everyone(roster))
	check(t, err)
	want := []byte(strings.Repeat("0", 32768))
	for _, i := range []int{6354, 2112, 3427, 7025, 0} {
		want[i] = '1'
	}
	if text != string(want) {
		t.Errorf("the field has %d characters and %d ones, or they are misplaced", len(text), strings.Count(text, "1"))
	}
}

func TestAFieldThatWouldBeCutShortIsRefused(t *testing.T) {
	r, settings := campaign(), relation.DefaultSettings()
	row := rowOf(t, r, "webinar-clicked")
	agree(t, "fit", relation.Fit{Encoding: bitset.Base64, Chars: 8336, Fields: 1}, settings.Codec(relation.Indexed, r.Roster).Fit(row))

	settings.Denser = false
	_, err := settings.Codec(relation.Indexed, r.Roster).Encode(row)
	if long, ok := errors.AsType[*relation.TooLongError](err); !ok || !errors.Is(err, bitset.ErrTooLong) || long.Denser != bitset.Base64 {
		t.Errorf("50,000 bits in binary: got %v", err)
	}
}

func TestATableOfFieldsGivesAwkwardNamesBack(t *testing.T) {
	seeded(t, 200, func(t *rapid.T) {
		name := rapid.Map(rapid.StringMatching(`[a=,;"'😀]{1,3}`), func(s string) model.Name { return model.Name(s) })
		pairs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) model.Pair {
			return model.Pair{Event: name.Draw(t, "event"), Member: name.Draw(t, "member")}
		}), 1, 30).Draw(t, "pairs")
		r, err := new(relation.Relation).Merge(build(t, pairs))
		check(t, err)
		form := rapid.SampledFrom([]relation.Form{relation.Indexed, relation.List}).Draw(t, "form")
		codec := relation.DefaultSettings().Codec(form, r.Roster)
		var table bytes.Buffer
		check(t, codec.WriteTable(&table, relation.FieldColumns{Event: "Id", Field: "Members__c"}, r.Events, nil))
		var back []model.Pair
		text, columns := table.String(), relation.DefaultFieldColumns()
		if rapid.Bool().Draw(t, "saved by hand") {
			text, columns = strings.ReplaceAll("Fields, \"spring\n\n"+text, "\n", "\r"), relation.FieldColumns{Event: "ID", Field: "MEMBERS__C"}
		}
		layout, _ := relation.FindTable([]byte(text), columns)
		check(t, codec.ReadTable(strings.NewReader(text), layout, func(event model.Name, d relation.Decoded) error {
			for _, member := range r.Roster.Names(d.Row) {
				back = append(back, model.Pair{Event: event, Member: member})
			}
			return nil
		}))
		agree(t, "pairs", slices.Collect(r.Pairs()), back)
		text, err = codec.Encode(r.Events[0].Row)
		check(t, err)
		agree(t, "characters", len(utf16.Encode([]rune(text))), codec.Fit(r.Events[0].Row).Chars)
	})
}

func TestAnOldFieldIsNeverReadAsSomebodyElse(t *testing.T) {
	later := relation.Roster{"ann", "", "cy", "newcomer"}
	decoded, err := relation.DefaultSettings().Codec(relation.Indexed, later).Decode("110")
	check(t, err)
	agree(t, "members", []model.Name{"ann"}, later.Names(decoded.Row))
	agree(t, "unclaimed, uncovered", [2]int{1, 1}, [2]int{decoded.Unclaimed, decoded.Uncovered})
}

func TestDecodeRefusesWhatFieldCouldNotHaveWritten(t *testing.T) {
	for _, c := range []struct {
		form       relation.Form
		text, want string
	}{
		{relation.Indexed, " \n", "empty"},
		{relation.Indexed, "0000", "only 3 indexes"},
		{relation.Indexed, "/w==", "only 3 indexes"},
		{relation.Indexed, "01\x1b", "character 3"},
		{relation.Hashed, "0101", "32768 bits take"},
	} {
		_, err := relation.DefaultSettings().Codec(c.form, numbered(3)).Decode(c.text)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %q: got %v, want %q", c.form, c.text, err, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"0110", "Bg==", "⠆", "=", "\xff", `a,"b""c"`, "event,field\nfair,0110\n"} {
		f.Add(seed)
	}
	roster := numbered(20)
	f.Fuzz(func(t *testing.T, text string) {
		within := func(_ model.Name, decoded relation.Decoded) error {
			if decoded.Row.Span() > len(roster) {
				t.Errorf("%q names a member past the roster", text)
			}
			return nil
		}
		for _, form := range []relation.Form{relation.Indexed, relation.List} {
			codec := relation.DefaultSettings().Codec(form, roster)
			decoded, _ := codec.Decode(text)
			layout, _ := relation.FindTable([]byte(text), relation.DefaultFieldColumns())
			_ = errors.Join(within("", decoded), codec.ReadTable(strings.NewReader(text), layout, within))
		}
	})
}
