package layered_test

import (
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/internal/layered"
)

func between(sizes []int, pairs ...[2]int) layered.Drawing {
	d := layered.Drawing{Sizes: sizes}
	for _, p := range pairs {
		d.Lines = append(d.Lines, [2]layered.Place{{Layer: 0, Position: p[0]}, {Layer: 1, Position: p[1]}})
	}
	return d
}

func TestAPathIsUntangled(t *testing.T) {
	pairs := [][2]int{{0, 2}, {2, 2}, {2, 0}, {1, 0}, {1, 1}}
	order, found := between([]int{3, 3}, pairs...).Order(0)
	if !found {
		t.Fatal("no order was found")
	}
	for _, a := range pairs {
		for _, b := range pairs {
			upper, lower := order.Layers[0], order.Layers[1]
			if slices.Index(upper, a[0]) < slices.Index(upper, b[0]) && slices.Index(lower, a[1]) > slices.Index(lower, b[1]) {
				t.Errorf("%v and %v cross in %v", a, b, order.Layers)
			}
		}
	}
}

func TestACrossingThatCannotBeAvoidedIsCounted(t *testing.T) {
	d := between([]int{2, 2}, [2]int{0, 0}, [2]int{0, 1}, [2]int{1, 0}, [2]int{1, 1})
	_, withNone := d.Order(0)
	if _, withOne := d.Order(1); withNone || !withOne {
		t.Errorf("found without a crossing: %v; with one: %v", withNone, withOne)
	}
}
