package collect

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// NoteSpellings notes names that are probably a missing value, or one name spelled twice. The noun says what they name.
func NoteSpellings(report *model.ReadReport, names []model.Name, noun string) {
	var missing []string
	var first [2]model.Name
	twice := 0
	found := func(one, other model.Name) {
		if twice++; twice == 1 {
			first = [2]model.Name{one, other}
		}
	}
	// Most names are their own plain form, and are looked up only if some are not.
	unusual := map[model.Name]model.Name{}
	for _, name := range names {
		if value.IsMissing(string(name)) {
			missing = append(missing, string(name))
		} else if plain := plainForm(name); plain != name && unusual[plain] != "" {
			found(unusual[plain], name)
		} else if plain != name {
			unusual[plain] = name
		}
	}
	for i := 0; i < len(names) && len(unusual) > 0; i++ {
		if other := unusual[names[i]]; other != "" {
			found(names[i], other)
		}
	}
	if twice > 0 {
		note := fmt.Sprintf("%.60q and %.60q are two %ss; spell them alike if they are one", first[0], first[1], noun)
		if twice > 1 {
			note += fmt.Sprintf(" (%s like this)", format.Counted(twice-1, "more pair"))
		}
		report.Note(note)
	}
	if missing != nil {
		report.Note(fmt.Sprintf("%s is read as a %s, but may stand for a missing value", value.Quote(missing...), noun))
	}
}

// plainForm undoes what tools and typists do to a name: case, odd spaces, and the ways to write a whole number.
func plainForm(name model.Name) model.Name {
	text := string(name)
	if other, isID := model.OtherSalesforceID(name); isID && text[0] <= '9' {
		return min(name, other) // the shorter, in which case matters
	}
	if text[0] <= '9' && strings.ContainsAny(text, ".+") || text[0] == '0' && len(text) > 1 {
		if number, err := format.ParseNumber(text, false); err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			return model.Name(strconv.FormatInt(int64(number), 10))
		}
	}
	afterSpace := false
	return model.Name(strings.Map(func(r rune) rune {
		wasAfterSpace := afterSpace
		switch afterSpace = unicode.IsSpace(r); {
		case afterSpace && wasAfterSpace, r > unicode.MaxLatin1 && unicode.Is(unicode.Cf, r):
			return -1
		case afterSpace:
			return ' '
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, text))
}

// CheckDigits runs the function [CheckDigits] on the users of each context.
func (f *File) CheckDigits() (err error) {
	for _, n := range f.networks {
		err = cmp.Or(err, CheckDigits(n.Users))
	}
	return err
}

// CheckDigits refuses long ids whose digits after the fifteenth are all 0, as a spreadsheet leaves them.
func CheckDigits(names []model.Name) error {
	const kept, enoughZeros = 15, 4
	zeros, example := 0, model.Name("")
	for _, name := range names {
		if len(name) <= kept || name[0] == '0' || strings.Trim(string(name), "0123456789") != "" {
			continue
		}
		switch significant := len(strings.TrimRight(string(name), "0")); {
		case significant > kept:
			return nil
		case significant >= kept-2:
			zeros, example = zeros+len(name)-kept, name
		}
	}
	if zeros < enoughZeros {
		return nil
	}
	return value.Rounded(string(example))
}
