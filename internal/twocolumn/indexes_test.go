package twocolumn

import (
	"bufio"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
)

func TestIndexesAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"member\tindex\n=ann\t0\nbo, jr\t2\n\t3\n",
		"\ufeffmember,index\r\n'=ann,0\r\n\"bo, jr\",2\r\n,3",
		"member,index,remarks\r'=ann,0,new\r\"bo, jr\",2,\r,3,\r",
		"Our members\n\n\"Index\";\"Member\"\n3;\n2;bo, jr\n;\n0;'=ann\n",
	} {
		r := bufio.NewReader(strings.NewReader(text))
		if !HasIndexes(t.Context(), r) {
			t.Fatalf("%q is not taken for indexes", text)
		}
		if got, err := ReadIndexes(t.Context(), r); err != nil || !slices.Equal(got, []model.Name{"=ann", "", "bo, jr", ""}) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	if HasIndexes(t.Context(), bufio.NewReader(strings.NewReader("index,event,member\n0,fair,ann\n"))) {
		t.Error("pairs with a row counter are taken for indexes")
	}
}

func FuzzReadIndexes(f *testing.F) {
	f.Add("ann,0\n\"b\"\"o\",2\n,3\n")
	f.Fuzz(func(t *testing.T, rows string) {
		members, _ := ReadIndexes(t.Context(), strings.NewReader("member,index\n"+rows))
		members = slices.DeleteFunc(members, func(name model.Name) bool { return name == "" })
		if slices.Sort(members); len(slices.Compact(slices.Clone(members))) != len(members) {
			t.Errorf("%q gives somebody two indexes", rows)
		}
	})
}
