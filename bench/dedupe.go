package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bloomvine/bloomvine/bloom"
)

func compareDedupe(b *bench) error {
	file, random := filepath.Join(b.scratch, "lines.log"), rand.New(rand.NewPCG(1, 2))
	defer os.Remove(file)
	var text []byte
	for range commandLines {
		text = append(bloom.URLs.AppendKey(text, 0, random.IntN(commandLines)), '\n')
	}
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return err
	}
	ours, err := b.leastProcess(func() *exec.Cmd { return b.bloomvine("bloom", "dedupe", file) })
	if err != nil {
		return err
	}
	const input = "10 million lines, 6.3 million distinct"
	for _, peer := range [][]string{{"awk", "!seen[$0]++", file}, {"env", "LC_ALL=C", "sort", "-u", "-S", "4G", file}} {
		theirs, err := b.leastProcess(func() *exec.Cmd { return exec.Command(peer[0], peer[1:]...) })
		name, same := "sort -u, which loses the order", len(ours.stdout) == len(theirs.stdout)
		if peer[0] == "awk" {
			name, same = "awk", bytes.Equal(ours.stdout, theirs.stdout)
		}
		if err != nil || !same {
			return errors.Join(err, fmt.Errorf("%s does not print the same lines", name))
		}
		b.report(result{work: "bloom dedupe: time", input: input, peer: name, ours: took(ours.wall), theirs: took(theirs.wall), atLeast: 2})
		b.report(result{work: "bloom dedupe: memory", input: input, peer: name, ours: size(ours.peakMemory), theirs: size(theirs.peakMemory), atLeast: 2})
	}
	return nil
}
