package bits_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func TestAScalableFilterShowsItsStages(t *testing.T) {
	t.Parallel()
	d, _ := open(t, sized(256, 3, 100))
	d.Press("j j j j j l l l").Want("scalable", "Any number of keys fits at 1%").Golden("stages").AnySize()
	d.Press("n").Want("✓ present", "it passes stage 3").Press("/").Type("stranger").Want("every stage has a clear bit")
	d.Press("enter v v v").Want("[Stages]").AnySize().Press("k k l").Want("could not keep its rate with the java hash")
}

func TestAParquetColumnAnswersForEveryRowGroup(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	d := onDisk(t, t.TempDir())
	d.Resize(200, 24).Press("O").Paste(orders).Press("enter").Want("several columns have filters")
	d, bench := open(t, columnOf(t, "day"))
	d.Press("/").Type("1970-01-05").Press("enter").Want("Key, as date", "may be present", "it passes row group 1")
	d.Press("v v v .").Golden("row-groups").AnySize().Press(". .").Want("no further row group")
	d.Press("/").Type("1999-01-01").Want("surely absent").Type("x").Want("such as 2024-03-31")
	if bench.Reading.Measured.Tried == 0 {
		t.Error("no rate was measured")
	}
	d, _ = open(t, columnOf(t, "mixed"))
	d.Want("no filter: may hold any key").Press("/").Type("5000").Want("may be present", "it passes row group 0")
}

const orders = "../../../internal/parquetfilter/testdata/orders.parquet"

func columnOf(t *testing.T, name string) workbench.Setup {
	data, err := os.ReadFile(orders)
	testkit.Must(t, err)
	file, err := parquetfilter.Open(bytes.NewReader(data), int64(len(data)))
	testkit.Must(t, err)
	column, err := file.Column(name)
	testkit.Must(t, err)
	return workbench.FromColumn(column)
}

func TestAnAssumedEncodingIsNeverCertain(t *testing.T) {
	t.Parallel()
	filter, err := bloom.New(bloom.Config{Hash: bloom.Guava, Bits: 640, Hashes: 10, EncodingAssumed: true})
	testkit.Must(t, err)
	filter.Add([]byte{42, 0, 0, 0, 0, 0, 0, 0})
	d, _ := open(t, workbench.FromFilter("ids.bloom", filter))
	d.Want("0.1% assumed").Press("/").Type("42").Press("enter").Want("absent as utf8", "it passes as int64").WantNo("never added", "surely")
	d.Press("e").Want("may be present", "as int64 (assumed)")
}
