package format_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

func TestDate(t *testing.T) {
	for when, want := range map[model.Time]string{
		{}:                       "",
		model.Unix(0):            "1970-01-01 00:00",
		model.Unix(1407470459.9): "2014-08-08 04:00",
		model.Unix(1e30):         "1e+30",
	} {
		if got := format.Date(when.Seconds()); got != want {
			t.Errorf("%v is %q, want %q", when, got, want)
		}
	}
}

func TestNumbers(t *testing.T) {
	for _, c := range [][2]string{
		{format.Short(9999), "9999"}, {format.Short(10_400), "10k"}, {format.Short(999_600), "1M"}, {format.Short(1_240_000), "1.2M"},
		{format.Percent(0), "0%"}, {format.Percent(0.224), "22%"}, {format.Percent(0.01), "1.0%"},
		{format.Percent(0.000132), "0.013%"}, {format.Percent(1e-9), "<0.0001%"},
		{format.Counted(1, "user"), "1 user"}, {format.Counted(1024, "user"), "1,024 users"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
