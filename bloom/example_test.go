package bloom_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/bloomvine/bloomvine/bloom"
)

func Example() {
	seen, err := bloom.NewFor(1000, 0.01)
	if err != nil {
		log.Fatal(err)
	}
	seen.AddString("alice")
	fmt.Println(seen.TestString("alice"), seen.TestString("bob"))
	// Output: true false
}

func ExampleNewScalable() {
	seen, err := bloom.NewScalable(0.01)
	if err != nil {
		log.Fatal(err)
	}
	for i := range 1_000_000 {
		seen.AddString(fmt.Sprint("key-", i))
	}
	fmt.Printf("%d stages, %.1f%%\n", len(seen.Stages()), 100*seen.Stats().Rate)
	// Output: 7 stages, 0.5%
}

func ExampleSolve() {
	for _, kind := range []bloom.Kind{bloom.Classic, bloom.SplitBlock} {
		plan, err := bloom.Solve(bloom.Plan{Kind: kind, Keys: 50_000_000, Rate: 0.001})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d hashes, %d MiB\n", kind, plan.Hashes, plan.Config().Bytes()>>20)
	}
	// Output:
	// classic: 10 hashes, 85 MiB
	// split-block: 8 hashes, 100 MiB
}

func ExampleFilter_TestBatch() {
	f, err := bloom.New(bloom.Config{Kind: bloom.SplitBlock, Bits: 4096, Hashes: bloom.BlockHashes})
	if err != nil {
		log.Fatal(err)
	}
	f.AddBatch(bytes.Fields([]byte("red green blue")))

	keys := bytes.Fields([]byte("green grey red"))
	present := make([]bool, len(keys))
	f.TestBatch(keys, present)
	fmt.Println(present)
	// Output: [true false true]
}

func ExampleFilter_Remove() {
	f, err := bloom.New(bloom.Config{Kind: bloom.Counting, Bits: 1000, Hashes: 4})
	if err != nil {
		log.Fatal(err)
	}
	key := []byte("alice")
	f.Add(key)
	fmt.Println(f.Remove(key), f.Test(key))
	fmt.Println(f.Remove(key))
	// Output:
	// <nil> false
	// the key is not in the filter
}

// With one hash a filter is a hashed bitset. Java's hash gives these two keys the same bit.
func ExampleFilter_Probes() {
	f, err := bloom.New(bloom.Config{Hash: bloom.Java, Bits: 32768, Hashes: 1})
	if err != nil {
		log.Fatal(err)
	}
	f.AddString("Aa")
	fmt.Printf("%+v\n", f.Probes([]byte("BB")))
	// Output: [{Hash:2112 Index:2112 Set:true}]
}

// Guava can read this file with BloomFilter.readFrom and Funnels.longFunnel.
func ExampleFilter_Write() {
	f, err := bloom.New(bloom.Config{Hash: bloom.Guava, Bits: 640, Hashes: 7})
	if err != nil {
		log.Fatal(err)
	}
	if err := f.AddAll(bloom.NewKeyReader(strings.NewReader("4\n8\n15\n"), bloom.Int64), 0); err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := f.Write(&file, bloom.GuavaFormat); err != nil {
		log.Fatal(err)
	}

	read, format, err := bloom.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s, about %d keys\n", format, read.Stats().Keys)
	// Output: guava, about 3 keys
}

// A limit of 1% on undercount would allow about 5,200 keys here.
func ExampleConfig_Undercount() {
	c := bloom.Config{Bits: 32768, Hashes: 4}
	fmt.Printf("undercount %.1f%%, false positives %.1f%%\n", 100*c.Undercount(5202), 100*c.Rate(5202))
	// Output: undercount 1.2%, false positives 4.9%
}

func ExampleSimulation() {
	for _, hash := range []bloom.Hash{bloom.XXH3, bloom.Java} {
		s := bloom.Simulation{Hash: hash, Source: bloom.Sequential, Hashes: []int{1}, Errors: []float64{0.1}, Trials: 20}
		cells, err := s.Run(context.Background(), nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d keys, by theory %d\n", hash, cells[0].Undercount.Keys, cells[0].Undercount.Theory)
	}
	// Output:
	// xxh3: 7011 keys, by theory 7031
	// java: 48 keys, by theory 7031
}
