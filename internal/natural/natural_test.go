package natural_test

import (
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/internal/natural"
)

func TestNumbersGoByValueAndCaseComesLast(t *testing.T) {
	want := []string{
		"", "0", "00", "2", "010", "10", "100", "99999999999999999999", "100000000000000000000",
		"Ada", "ada", "ada2", "Ada10", "ada10b", "adam", "long shared start 9", "long shared start 10", "Zoë",
	}
	texts := slices.Sorted(slices.Values(want))
	var got []string
	for _, i := range natural.Order(texts) {
		got = append(got, texts[i])
	}
	if slices.SortFunc(texts, natural.Compare); !slices.Equal(got, want) || !slices.Equal(texts, want) {
		t.Errorf("Order gives %q and Compare %q, want %q", got, texts, want)
	}
}
