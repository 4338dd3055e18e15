package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A customer's orders lie in one or two of the 40 row groups.
const parquetSQL = `COPY (SELECT 'customer-' || (i // 50) AS name, (i // 50) * 1000003 AS number FROM range(4000000) t(i))
	TO '%s' (ROW_GROUP_SIZE 100000)`

func compareParquet(b *bench) error {
	file := filepath.Join(b.scratch, "orders.parquet")
	defer os.Remove(file)
	if _, err := output(duckDB(":memory:", fmt.Sprintf(parquetSQL, file))); err != nil {
		return err
	}
	for _, c := range []struct {
		column string
		keys   int
	}{{"name", 1}, {"name", 300}, {"number", 300}} {
		var keys, probes strings.Builder
		for i := range c.keys {
			key := fmt.Sprint("customer-", i*501) // about half are in the file
			literal := "'" + key + "'"
			if c.column == "number" {
				key = fmt.Sprint(i * 501 * 1000003)
				literal = key + "::BIGINT"
			}
			fmt.Fprintln(&keys, key)
			fmt.Fprintf(&probes, "SELECT %s, row_group_id FROM parquet_bloom_probe('%s', '%s', %[1]s) WHERE NOT bloom_filter_excludes ORDER BY 2;", literal, file, c.column)
		}
		ours, err := b.leastProcess(func() *exec.Cmd {
			test := b.bloomvine("bloom", "test", file, "--column", c.column, "--row-groups")
			test.Stdin = strings.NewReader(keys.String())
			return test
		})
		if err != nil {
			return err
		}
		theirs, err := b.leastProcess(func() *exec.Cmd { return duckDB(":memory:", probes.String()) })
		if err != nil {
			return err
		}
		if len(ours.stdout) == 0 || !sameRows(ours.stdout, theirs.stdout) {
			return fmt.Errorf("for %s, DuckDB finds other row groups", c.column)
		}
		b.report(result{
			work: "bloom test --row-groups", input: fmt.Sprintf("%d of %s, 40 row groups", c.keys, c.column), peer: "DuckDB",
			ours: took(ours.wall), theirs: took(theirs.wall), atLeast: 2,
		})
	}
	return nil
}

// sameRows compares our tab-separated rows with DuckDB's CSV, in which no cell needs quotes.
func sameRows(ours, theirs []byte) bool {
	return bytes.Equal(bytes.ReplaceAll(ours, []byte("\t"), []byte(",")), bytes.ReplaceAll(theirs, []byte("\r"), nil))
}
