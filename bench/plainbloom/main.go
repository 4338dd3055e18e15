// Plainbloom is the program one would write on bits-and-blooms to do the job of `bloomvine bloom`.
//
//	plainbloom build FILTER KEYS [ITEMS]
//	plainbloom test FILTER KEYS
package main

import (
	"bufio"
	"errors"
	"log"
	"os"
	"strconv"

	"github.com/bits-and-blooms/bloom/v3"
)

const bufferSize = 128 << 10

func main() {
	err := errors.New("usage: plainbloom build|test FILTER KEYS [ITEMS]")
	switch args := os.Args[1:]; {
	case len(args) >= 3 && args[0] == "build":
		err = build(args[1], args[2], args[3:])
	case len(args) == 3 && args[0] == "test":
		err = test(args[1], args[2])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func build(path, keys string, size []string) (err error) {
	items := 0
	if len(size) > 0 {
		items, err = strconv.Atoi(size[0])
	} else {
		err = eachLine(keys, func([]byte) { items++ })
	}
	if err != nil {
		return err
	}
	filter := bloom.NewWithEstimates(uint(items), 0.01)
	if err := eachLine(keys, func(key []byte) { filter.Add(key) }); err != nil {
		return err
	}
	data, err := filter.MarshalBinary()
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

func test(path, keys string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var filter bloom.BloomFilter
	if err := filter.UnmarshalBinary(data); err != nil {
		return err
	}
	out := bufio.NewWriterSize(os.Stdout, bufferSize)
	err = eachLine(keys, func(key []byte) {
		if filter.Test(key) {
			_, _ = out.Write(key) // Flush reports the first error
			_ = out.WriteByte('\n')
		}
	})
	return errors.Join(err, out.Flush())
}

func eachLine(path string, visit func([]byte)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for lines.Buffer(make([]byte, bufferSize), 1<<20); lines.Scan(); {
		visit(lines.Bytes())
	}
	return lines.Err()
}
