package bits_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func TestARemovedKeyIsNotSaidToHaveNeverBeenAdded(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(64, 3, 12))
	d.Press("n j j j j j l").Golden("counters").Press("x").Want("○ removed", "it was added, and then removed", "No false negatives")
	d.Press("x").Want("not in the filter")
	if bench.Reading.Keys != 12 {
		t.Errorf("%d keys", bench.Reading.Keys)
	}

	d, _ = open(t, sized(4, 1, 20))
	d.Press("n j j j j j l x").Want("✗ false positive", "removed, but its bits are still set").WantNo("never added")
}

func TestClearingAKeysBitsAsksFirstAndCausesFalseNegatives(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(64, 3, 12).With("apple"))
	d.Press("N").Want("no false negatives").Press("/").Type("apple").Press("enter x").Want("clear them anyway?")
	d.Press("n enter").Want("✓ present", "No false negatives")
	d.Press("x y enter").Want("○ removed", " false negative").WantNo("No false negatives")
	d.Press("N").Want("✗ false negative", "cleared with apple").Golden("cleared").AnySize()
	d.Press("u").Want("✓ present", "No false negatives")
	if keys := bench.Setup().Keys(); keys != 13 {
		t.Errorf("%d keys", keys)
	}
}

func TestRemovingAFalsePositiveHarmsACountingFilter(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(64, 3, 12))
	d.Press("j j j j j l f x").Want("lower them anyway?").Press("y enter").Want("never added").Press("N").Want("✗ false negative")
	if bench.Reading.Keys != 12 {
		t.Errorf("%d keys", bench.Reading.Keys)
	}
}

func TestASlipOfTheCapitalsGetsAHint(t *testing.T) {
	t.Parallel()
	d, _ := open(t, workbench.Starter().With("apple"))
	d.Press("/").Type("Apple").Want("surely absent", `did you mean "apple"?`).Type("s").WantNo("did you mean")
	d.Press("esc /").Type("apple ").Want(`did you mean "apple"?`).Press("backspace").Want("✓ present").WantNo("did you mean")
}
