package model_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bloomvine/bloomvine/model"
)

func TestPairsBuilderNumbersNormalisedNamesInOrderOfMention(t *testing.T) {
	var b model.PairsBuilder
	for _, row := range [][2]string{{"talk", "zoe\u0308"}, {"talk", "al"}, {" fair", "zo\u00eb "}, {"talk", "al"}} {
		if err := b.Add(row[0], row[1]); err != nil {
			t.Fatal(err)
		}
	}
	want := &model.Pairs{
		Events:   []model.Name{"talk", "fair"},
		Members:  []model.Name{"zo\u00eb", "al"},
		TookPart: [][]model.MemberIndex{{0, 1, 1}, {0}},
	}
	if diff := cmp.Diff(want, b.Pairs()); diff != "" {
		t.Error(diff)
	}
	if n := b.Pairs().Len(); n != 4 {
		t.Errorf("Len() = %d, want 4", n)
	}
}

func TestABadPairNamesItsSide(t *testing.T) {
	for side, row := range map[string][2]string{"event": {" ", "al"}, "member": {"talk", ""}} {
		_, typed := model.NewPair(row[0], row[1])
		for _, err := range []error{typed, new(model.PairsBuilder).Add(row[0], row[1])} {
			if !errors.Is(err, model.ErrEmptyName) || !strings.HasPrefix(err.Error(), side) {
				t.Errorf("%q: got %v, want an empty %s", row, err, side)
			}
		}
	}
}
