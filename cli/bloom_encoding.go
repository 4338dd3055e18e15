package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
)

// keysFlag is --keys for a filter that exists.
type keysFlag struct {
	encoding bloom.Encoding
	cmd      *cobra.Command
}

func (f *keysFlag) register(cmd *cobra.Command) {
	f.registerAs(cmd, "how a line becomes the bytes to hash (default as the file records, else utf8)")
}

func (f *keysFlag) registerAs(cmd *cobra.Command, usage string) {
	f.cmd = cmd
	choiceFlag(cmd, &f.encoding, "keys", usage, bloom.Encodings()...)
	hideDefault(cmd, "keys")
}

func (f *keysFlag) given() bool { return f.cmd.Flags().Changed("keys") }

// encodingFor settles the encoding of a filter's keys. Where that is a guess it says so, and returns a check of it.
func (a *app) encodingFor(opened openedFile, keys *keysFlag) (bloom.Encoding, *bloom.EncodingCheck) {
	c := opened.filter.Config()
	switch {
	case keys.given():
		return keys.encoding, nil
	case !c.EncodingAssumed:
		return c.Encoding, nil
	}
	a.Notef("%s does not record how its keys became bytes, so %s is assumed. Say which with --keys.", opened.name, c.Encoding)
	return c.Encoding, bloom.NewEncodingCheck(opened.filter)
}

// checkEncoding fails once the lines show that an assumed encoding is wrong. The check may be nil.
func checkEncoding(check *bloom.EncodingCheck, lines [][]byte, present []bool) error {
	if check == nil {
		return nil
	}
	if trial, wrong := errors.AsType[*bloom.EncodingTrial](check.Observe(lines, present)); wrong {
		return fmt.Errorf("%w.\nRun it again with --keys %s", trial, trial.Encoding)
	}
	return nil
}

// checkSameKeys keeps a filter to one encoding. Hex can spell the keys of any.
func checkSameKeys(opened openedFile, keys *keysFlag) error {
	if c := opened.filter.Config(); keys.given() && !c.EncodingAssumed && keys.encoding != c.Encoding && keys.encoding != bloom.Hex {
		return otherKeysError(opened, keys)
	}
	return nil
}

func otherKeysError(opened openedFile, keys *keysFlag) error {
	return usagef("%s records that its keys are %s, not %s", opened.name, opened.filter.Config().Encoding, keys.encoding)
}
