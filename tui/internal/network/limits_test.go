package network_test

import "testing"

func TestLimitsHideEntriesFromTheMapAndItsFilter(t *testing.T) {
	d, sess := open(t, "example")
	d.Resize(100, 24).Press("j j d D enter g").Want("D 1 1 via B", "fill", "22%")
	d.Press("F j l l l l l l l").Want("max warnings", "1 hidden: any warning", "F 1").WantNo("D 1", "22%").Golden("limits").AnySize()
	d.Resize(100, 24).Press("k l l esc").Want("2 hidden", "E 2").WantNo("F 1", "min vouchers", "left:")
	if got := sess.State().Limits.MinVouchers; got != 2 {
		t.Errorf("the session has a minimum of %d vouchers, want 2", got)
	}
	d.Press("F 0 esc").Want("D 1 1 via B", "22%").WantNo("hidden")
}
