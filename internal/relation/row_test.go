package relation_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func TestARowCountsAndSeeksAnywhere(t *testing.T) {
	seeded(t, 200, func(t *rapid.T) {
		span := rapid.SampledFrom([]int{70, 5000}).Draw(t, "span")
		var indexes []model.MemberIndex
		for _, i := range rapid.SliceOfDistinct(rapid.IntRange(0, span), rapid.ID).Draw(t, "indexes") {
			indexes = append(indexes, model.MemberIndex(i))
		}
		row := relation.NewRow(indexes)
		from := rapid.IntRange(0, 2*span).Draw(t, "from")
		to := rapid.IntRange(from, 2*span).Draw(t, "to")
		inside := slices.DeleteFunc(indexes, func(i model.MemberIndex) bool { return int(i) < from || int(i) >= to })
		agree(t, "count", len(inside), row.CountRange(from, to))

		at := model.MemberIndex(from)
		sorted := slices.Collect(row.All())
		i, has := slices.BinarySearch(sorted, at)
		if before, found := row.Beyond(at, false); found != (i > 0) || found && before != sorted[i-1] {
			t.Errorf("before %d: got %d, %v", at, before, found)
		}
		if has {
			i++
		}
		if after, found := row.Beyond(at, true); found != (i < len(sorted)) || found && after != sorted[i] {
			t.Errorf("after %d: got %d, %v", at, after, found)
		}
	})
}
