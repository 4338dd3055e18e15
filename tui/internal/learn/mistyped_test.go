package learn

import "testing"

func TestAWordWithOtherCapitalsGetsAHint(t *testing.T) {
	t.Parallel()
	l := open(t, "title: Fruit\nstep: Add\nset: screen bits\ndo: Add `apple`.\nuntil: key = apple\nchange: add apple\nthen: There.")
	l.Press("a").Type("Apple").Press("enter").Want(`"Apple" is not "apple"`).WantNo("✓ Done")
	l.Press("<").WantNo("is not").Press("a").Type("pear").Press("enter").WantNo("is not")
	l.Press("a").Type("apple").Press("enter").Want("✓ Done")
}
