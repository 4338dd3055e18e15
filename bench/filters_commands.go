package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
)

const commandLines = 10_000_000

func compareBloomCommands(b *bench) error {
	path := func(name string) string { return filepath.Join(b.scratch, name) }
	plain, keys, questions := path("plainbloom"), path("keys.txt"), path("questions.txt")
	if _, err := output(exec.Command("go", "build", "-o", plain, "./plainbloom")); err != nil {
		return err
	}
	if err := writeKeyFiles(keys, questions); err != nil {
		return err
	}
	ours, theirs, items := path("ours.bloom"), path("theirs.bloom"), strconv.Itoa(commandLines)
	for _, race := range []struct {
		work         string
		ours, theirs []string
	}{
		{"bloom build --items", []string{"build", "-o", ours, keys, "--items", items}, []string{"build", theirs, keys, items}},
		{"bloom build, counting first", []string{"build", "-o", ours, keys}, []string{"build", theirs, keys}},
		{"bloom test, half present", []string{"test", ours, questions}, []string{"test", theirs, questions}},
	} {
		ourTime, err := b.timeQuietly(b.binary, append([]string{"bloom"}, race.ours...))
		if err != nil {
			return err
		}
		theirTime, err := b.timeQuietly(plain, race.theirs)
		if err != nil {
			return err
		}
		b.report(result{
			work: race.work, input: "10 million lines", peer: "a program on bits-and-blooms",
			ours: took(ourTime), theirs: took(theirTime), atLeast: 3,
		})
	}
	return checkBloomAnswers(b.bloomvine("bloom", "test", ours, questions),
		b.bloomvine("bloom", "test", theirs, questions), exec.Command(plain, "test", theirs, questions))
}

// timeQuietly discards a program's output, so that no reader competes with it for a core.
func (b *bench) timeQuietly(program string, args []string) (time.Duration, error) {
	return b.fastest(func() (time.Duration, error) {
		cmd, start := exec.Command(program, args...), time.Now()
		if err := cmd.Run(); err != nil {
			return 0, fmt.Errorf("%s: %w", cmd, err)
		}
		return time.Since(start), nil
	})
}

// writeKeyFiles writes the keys, and as many questions, of which a random half are among them.
func writeKeyFiles(keysPath, questionsPath string) error {
	var keys, questions []byte
	for i := range commandLines {
		keys = append(bloom.Random.AppendKey(keys, 0, i), '\n')
		if keys[len(keys)-2]%2 == 0 {
			questions = bloom.Random.AppendKey(questions, 0, i)
		} else {
			questions = bloom.Random.AppendAbsent(questions, 0, i)
		}
		questions = append(questions, '\n')
	}
	if err := os.WriteFile(keysPath, keys, 0o666); err != nil {
		return err
	}
	return os.WriteFile(questionsPath, questions, 0o666)
}

// checkBloomAnswers expects the very same lines from the peer's filter, and as many, give or take chance, from ours.
func checkBloomAnswers(oursOnOurs, oursOnTheirs, theirsOnTheirs *exec.Cmd) error {
	var answers [3][]byte
	for i, cmd := range []*exec.Cmd{oursOnOurs, oursOnTheirs, theirsOnTheirs} {
		var err error
		if answers[i], err = output(cmd); err != nil {
			return err
		}
	}
	ours, theirs := bytes.Count(answers[0], []byte("\n")), bytes.Count(answers[2], []byte("\n"))
	if !bytes.Equal(answers[1], answers[2]) || max(ours-theirs, theirs-ours) > commandLines/5000 {
		return fmt.Errorf("the answers differ: %d and %d keys pass", ours, theirs)
	}
	return nil
}
