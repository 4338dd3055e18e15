package bits_test

import (
	"fmt"
	"regexp"
	"strconv"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func TestAHashIsWorkedACharacterAtATime(t *testing.T) {
	t.Parallel()
	d, _ := open(t, sized(16, 1, 0))
	d.Press("j j j l l V V V /").Type("cat").Want("[Steps]", "4 + 20 = 24", "24 = 1 × 16 + 8, so bit 8").Press("enter").Golden("toy").AnySize()
	d.Press(",").Want("3 + 1 = 4", "step 2 of 3").WantNo("= 24", "bit 8").Press(", , , .").Want("step 1 of 3")
	d.Press("h /").Type("hello").Want("3198781 × 31 + 111 = 99162322", "so bit 2")
	d.Press("esc /").Type("polygenelubricants").Want("-2147483648*", "Drop the sign", "so bit 0").Golden("java").AnySize()
	d.Press("enter h").Want("of the way from 0 to 2^64").Golden("xxh3").Resize(160, 45).Golden("roomy")
}

// A learner with a calculator must get the bit that the screen gives.
func TestTheSumsOnScreenComeOut(t *testing.T) {
	t.Parallel()
	product, remainder := regexp.MustCompile(`([01]\.\d+) × (\d+) → +(\d+)`), regexp.MustCompile(`(\d+) mod (\d+) → +(\d+)`)
	for _, hash := range bloom.Hashes() {
		d, _ := open(t, workbench.Setup{Config: bloom.Config{Hash: hash, Bits: 365, Hashes: 4}, Generated: 300})
		d.Resize(160, 45)
		for range 5 {
			view := d.Press("n").View()
			products, remainders := product.FindAllStringSubmatch(view, -1), remainder.FindAllStringSubmatch(view, -1)
			if len(products)+len(remainders) != 4 {
				t.Fatalf("%s has no sum for each hash:\n%s", hash, view)
			}
			for _, sum := range products {
				if share, _ := strconv.ParseFloat(sum[1], 64); strconv.Itoa(int(share*365)) != sum[3] {
					t.Errorf("%s: %s", hash, sum[0])
				}
			}
			for _, sum := range remainders {
				if n, _ := strconv.ParseUint(sum[1], 10, 64); fmt.Sprint(n%365) != sum[3] {
					t.Errorf("%s: %s", hash, sum[0])
				}
			}
		}
	}
}

func TestTheAvalancheTellsAGoodHashFromABadOne(t *testing.T) {
	t.Parallel()
	d, _ := open(t, sized(64, 1, 0))
	d.Press("V V /").Type("ana").Press("enter").Want("[Avalanche]", "✓ On average", "the ideal is 32").Golden("xxh3").AnySize()
	// The last character is only added, so 97 → 99 takes the hash from 96724 to 96726.
	d.Press("j j j l").Want("✗ On average", "a→c ······························■· 1").Golden("java")
	d.Resize(80, 17).Press(",").Want("n→o").WantNo("a→c")
}

func TestManyTrialsAnswerTheBirthdayQuestion(t *testing.T) {
	t.Parallel()
	d, _ := open(t, sized(365, 1, 23))
	d.Press("V").Want("100,000 trials with 365 bits", "theory 50.7%", "Half within 23 keys; theory 23").Golden("birthday").AnySize()
	d.Press("j j h").Want("within 22 keys; theory 47.6%")
	d.Press("k enter").Type("7").Press("enter k enter").Type("100M").Press("enter").Want("would take too many")
}

func TestEachTrialHasOtherKeys(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(365, 1, 0))
	lengths := map[int]bool{}
	for range 8 {
		d.Press("t").Want(fmt.Sprintf("key number %d was the first", bench.Setup().Keys()), "1 new key looked present", "all its bits were set before")
		lengths[bench.Setup().Keys()] = true
	}
	if len(lengths) < 5 {
		t.Errorf("the trials took %v keys", lengths)
	}
}

func TestTheCurveOfErrorAgainstHashes(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	d, _ := open(t, sized(32768, 1, 5000))
	d.Press("v v v v").Want("● now 14.2% with 1 hash", "★ best 4.33% with 5 hashes").Golden("curve").AnySize()
	d.Press("b").Want("● now 4.33%")
	d, _ = open(t, sized(1024, 1, 50))
	d.Press("v v v v").Golden("logarithmic")
	d, _ = open(t, sized(256, 3, 100))
	d.Press("v v v v j j j j j l l").Want("no best number").Press("h h X").Want("Add keys to see")
}

func TestKeysGoInOneAtATimeWhileTheyAreFew(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(64, 1, 0))
	d.Press("j j")
	for want := 1; want <= 30; want++ {
		if d.Press("l"); bench.Setup().Keys() != want {
			t.Fatalf("%d keys after %d presses", bench.Setup().Keys(), want)
		}
	}
}

func TestPassingOverAKindLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	start := workbench.Setup{Config: bloom.Config{Hash: bloom.Java, Bits: 100, Hashes: 3}, Generated: 100}
	d, bench := open(t, start)
	if d.Press("j j j j j l l").Want("256").Press("l").Want("xxh3").Press("h h h"); bench.Setup() != start {
		t.Errorf("there and back gives %+v", bench.Setup())
	}
	// What is chosen on the way stays.
	if d.Press("l l k k k k k l j j j j j h h"); bench.Setup().Config != (bloom.Config{Hash: bloom.Java, Bits: 512, Hashes: 3}) {
		t.Errorf("with more bits, there and back gives %+v", bench.Setup())
	}
}
